import sys
from pathlib import Path

import pytest

import nimlab

LISTS = "T * (n h[n])"
PLAIN_NIM = """
import functools, operator
for _ in range(int(input())):
    input()
    print("win" if functools.reduce(operator.xor, map(int, input().split())) else "loss")
"""


def test_judge_reads_text_and_files(tmp_path: Path) -> None:
    assert nimlab.judge("nim", "2 2 5 5 1 7", layout=LISTS, say="First,Second") == "Second\nFirst\n"
    (tmp_path / "in.txt").write_text("3 1 2\r\n2 3 3\r\n", encoding="utf-16")
    assert nimlab.judge("abc297g", tmp_path / "in.txt") == "First\n"
    with pytest.raises(nimlab.BadInputError, match="case 2"):
        nimlab.judge("nim", "2 1 5 2 5", layout=LISTS)
    with pytest.raises(nimlab.BadInputError, match="layout"):
        nimlab.judge("nim", "1")


def test_cases_keep_to_their_bounds_and_half_are_losses() -> None:
    files = nimlab.cases("range", 10**30, layout="L R n h[n]", heaps=range(2, 4), ranges={"L": 2}, count=8)
    for text, answer in files:
        least, most, count, *heaps = map(int, text.split())
        assert (least, len(heaps)) == (2, count)
        assert count in (2, 3)
        assert nimlab.solve(f"range:{least},{most}", heaps).outcome + "\n" == answer
    assert [file.answer for file in files].count("loss\n") in (4, 5)


def test_stress_passes_a_right_program_and_fails_a_wrong_one() -> None:
    program = [sys.executable, "-c", PLAIN_NIM]
    passed = nimlab.stress("nim", program, layout=LISTS, max=10**20, rounds=1)
    assert (passed.failure, passed.largest_heap) == (None, 10**20)
    assert str(passed).startswith("passed")
    failure = nimlab.stress("nim+misere", program, layout=LISTS, min=1).failure
    assert failure == nimlab.StressFailure("wrong answer", "1\n1\n1\n", "loss\n", "win\n", "")
