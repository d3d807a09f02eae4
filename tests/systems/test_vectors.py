"""The vector kernels against naive answers. Under QEMU, its log shows that NEON did the work."""

import re
from collections.abc import Iterable
from itertools import count
from pathlib import Path

import pytest

from command import RUNNER, output

IS_ARM = RUNNER[:1] == ["qemu-aarch64"]

# An instruction that each operation of src/support/neon.rs has, and that unoptimised code has nowhere else.
IS_FULL = r"uminv +s"
UNFILLED = r"addv +h"
SHIFTED = r"ushl +v\d+\.2d"
PACKED = r"ushl +v\d+\.16b"
SINGLE_BITS = r"ushl +v\d+\.4s"
LOOK_UP = r"tbl +v"


@pytest.fixture(autouse=True)
def log(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """Has QEMU list the code that it translates, which is the code that runs."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("QEMU_LOG", "in_asm")
    monkeypatch.setenv("QEMU_LOG_FILENAME", "translated")


def table(game: str, largest: int, *options: str, using: list[str]) -> list[list[int]]:
    rows = output("table", game, "--max", str(largest), "--format", "csv", *options).splitlines()[1:]
    if IS_ARM:
        # Only the command's own code has names. The C library has vector instructions too.
        own = "".join(block for block in Path("translated").read_text().split("IN: ") if block[:1] == "_")
        assert [pattern for pattern in using if not re.search(pattern, own)] == []
    return [[int(cell) for cell in row.split(",")] for row in rows]


def mex(values: Iterable[int]) -> int:
    seen = set(values)
    return next(value for value in count() if value not in seen)


def octal(digits: str, largest: int) -> list[list[int]]:
    known: list[int] = []
    for heap in range(largest + 1):
        options = set()
        for take, digit in enumerate(map(int, digits[:heap]), start=1):
            left = heap - take
            if digit & (2 if left else 1):
                options.add(known[left])
            if digit & 4:
                options |= {known[part] ^ known[left - part] for part in range(1, left // 2 + 1)}
        known.append(mex(options))
    return [[heap, value] for heap, value in enumerate(known)]


def test_losses_along_rays() -> None:
    golden = (1 + 5**0.5) / 2
    pairs = [[int(k * golden), int(k * golden) + k] for k in range(600)]
    options = ("--method", "table", "--losing", "--sorted")
    losses = table("wythoff", 1200, *options, using=[SHIFTED, UNFILLED])
    assert losses == [pair for pair in pairs if pair[1] <= 1200]


def test_values_along_rays() -> None:
    rule = "heaps x, y; move x -= k for k >= 1; move y -= k for k >= 1; move x -= k, y -= k for k >= 1"
    known: dict[tuple[int, int], int] = {}
    for x in range(101):
        for y in range(101):
            straight = [known[x, less] for less in range(y)] + [known[less, y] for less in range(x)]
            known[x, y] = mex(straight + [known[x - k, y - k] for k in range(1, min(x, y) + 1)])
    values = table(rule, 100, "--method", "table", "--grundy", using=[IS_FULL, UNFILLED])
    assert {(x, y): value for x, y, value in values} == known


def test_a_sparse_sequence() -> None:
    assert table("0.354", 4000, "--grundy", using=[SHIFTED, IS_FULL, SINGLE_BITS]) == octal("354", 4000)


def test_a_dense_sequence_with_values_of_two_bytes() -> None:
    # Lasker's Nim swaps each multiple of 4 with the heap below.
    known = [[heap, heap + {3: 1, 0: -1}.get(heap % 4, 0) if heap else 0] for heap in range(401)]
    assert table("lasker", 400, "--method", "table", "--grundy", using=[LOOK_UP, PACKED]) == known
