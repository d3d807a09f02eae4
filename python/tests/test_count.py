import itertools
from pathlib import Path

import pytest

import nimlab


def test_the_contest_samples() -> None:
    assert nimlab.count("nim", heaps=range(1, 101), sizes=[3, 5, 7], wins=True, mod=998244353) == 112184936
    assert nimlab.count("nim", [2, 3, 4], total=6, wins=True) == 4


def test_a_sum_over_some_losses() -> None:
    losses = [h for h in itertools.combinations_with_replacement(range(1, 12), 3) if h[0] ^ h[1] == h[2]]
    due = sum(h[0] * h[2] for h in losses if h[1] % 2)
    assert nimlab.count("nim", 11, min=1, heaps=3, sorted=True, where="h[2] % 2", sum="h[1] * h[3]") == due


def test_numbers_of_any_size() -> None:
    assert nimlab.count("nim", 2**100 - 1, heaps=200) == 2 ** (100 * 199)


def test_sizes_from_a_file(tmp_path: Path) -> None:
    (path := tmp_path / "sizes.txt").write_text("3\n5\n7\n", encoding="utf-16")
    assert nimlab.count("nim", heaps=2, sizes=path) == 3


def test_bad_input() -> None:
    with pytest.raises(nimlab.BadInputError, match="largest heap"):
        nimlab.count("nim", heaps=3)
    with pytest.raises(nimlab.BadInputError, match="step by 1"):
        nimlab.count("nim", 3, heaps=range(1, 9, 2))
    with pytest.raises(TypeError, match="float"):
        nimlab.count("nim", 1e18)  # type: ignore[arg-type]
