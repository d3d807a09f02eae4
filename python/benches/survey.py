"""Times the survey of all octal codes of up to three digits, on one worker and on two.

It needs release builds of the command and the package, as `pip install '.[dask]'` gives. Most of the time
goes to games that use up their limit, so the number proved shows whether a second worker slows the first.
"""

import argparse
import json
import subprocess
import sys
import time

from distributed import Client, LocalCluster

import nimlab

Periods = dict[str, tuple[int | None, int | None]]

KNOWN: Periods = {"0.77": (71, 12), "0.137": (52, 34), "0.07": (53, 34), "0.156": (3479, 349)}


def by_command(program: str, workers: int, limit: float) -> tuple[float, Periods]:
    line = [program, "survey", "--octal=3", f"--threads={workers}", f"--time-limit={limit}", "--json"]
    start = time.perf_counter()
    rows = [json.loads(row) for row in subprocess.check_output(line).splitlines()]
    seconds = time.perf_counter() - start
    return seconds, {
        row["game"]: (row["preperiod"], row["period"]) for row in rows if row["verdict"] == "proved"
    }


def on_dask(workers: int, limit: float) -> tuple[float, Periods]:
    """The cluster's start is not counted."""
    on_loopback = {"dashboard_address": "127.0.0.1:0"}
    cluster = LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs=on_loopback,
    )
    with cluster, Client(cluster) as client:
        start = time.perf_counter()
        rows = nimlab.survey(nimlab.Family.octal(3), time_limit=limit, executor=client.get_executor())
        seconds = time.perf_counter() - start
    return seconds, {row.game: (row.preperiod, row.period) for row in rows if row.verdict == "proved"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--command", default="nimlab", help="the program to time")
    parser.add_argument("--time-limit", type=float, default=0.2, help="seconds for each game")
    arguments = parser.parse_args()
    print("| Run by | Workers | Time | Speed-up | Proved, of 511 |\n|---|--:|--:|--:|--:|")
    agreed = dict(KNOWN)
    for runner in ("the command", "Dask"):
        times = []
        for workers in (1, 2):
            if runner == "Dask":
                seconds, periods = on_dask(workers, arguments.time_limit)
            else:
                seconds, periods = by_command(arguments.command, workers, arguments.time_limit)
            if any(agreed.setdefault(game, period) != period for game, period in periods.items()):
                sys.exit("a period differs from the published one, or from an earlier run")
            times.append(seconds)
            print(
                f"| {runner} | {workers} | {seconds:.1f} s | {times[0] / seconds:.2f} | {len(periods)} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
