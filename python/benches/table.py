"""Times large tables from Python against `nimlab table --format npy`, and fails past 10% more.

It needs release builds of both, as `pip install .` gives. The command writes to the null device, so it pays
for no disk and holds no array. Python's time is that of the call, and includes the array's memory.
"""

import argparse
import io
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

import nimlab

MOST_RATIO = 1.10
REPEATS = 5
TABLES: list[tuple[str, int, int, str | None]] = [
    ("nim+veto", 3, 511, None),
    ("wythoff", 2, 4095, "grundy"),
    ("nim+pass", 3, 1023, "losing"),
    ("0.6", 1, 2**20, "grundy"),
]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def measure(program: str, game: str, heaps: int, largest: int, contents: str | None) -> tuple[float, float]:
    """The best times of the command and of Python, which take turns."""
    line = [program, "table", game, f"--heaps={heaps}", f"--max={largest}", "--format=npy"]
    line += [f"--{contents}"] if contents else []

    def in_python() -> Any:
        return nimlab.table(
            game, largest, heaps=heaps, grundy=contents == "grundy", losing=contents == "losing"
        )

    def by_command() -> None:
        subprocess.run(line, stdout=subprocess.DEVNULL, check=True)

    if not np.array_equal(in_python(), np.load(io.BytesIO(subprocess.check_output(line)))):
        sys.exit(f"the tables of {game} differ")
    command, python = zip(*((seconds(by_command), seconds(in_python)) for _ in range(REPEATS)), strict=True)
    return min(command), min(python)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--command", default="nimlab", help="the program to compare with")
    program = parser.parse_args().command
    print("| Table | Command | Python | Ratio |\n|---|--:|--:|--:|")
    ratios = []
    for game, heaps, largest, contents in TABLES:
        command, python = measure(program, game, heaps, largest, contents)
        ratios.append(python / command)
        name = f"`{game} --heaps {heaps} --max {largest}`, {contents or 'outcomes'}"
        print(f"| {name} | {command:.2f} s | {python:.2f} s | {ratios[-1]:.2f} |", flush=True)
    if max(ratios) > MOST_RATIO:
        sys.exit(f"Python takes more than {MOST_RATIO} times as long")


if __name__ == "__main__":
    main()
