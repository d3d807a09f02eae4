"""Periods or discovery over a family of games, on threads here or on any executor."""

import functools
import json
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Self

from . import _engine
from ._arguments import (
    FilePath,
    Game,
    Settings,
    Vary,
    budget,
    game_text,
    natural,
    open_game,
    optional_natural,
    refuse,
    varied,
)
from ._errors import BadInputError
from ._language import say
from ._rows import MisereRow, SurveyRow, SurveyRows

KILLED_WORKERS = "its workers kept dying, even with no other game under way: they may need more memory"


class Family:
    """The games of a survey, in a fixed order. Make one with the class methods."""

    def __init__(self, members: _engine.Family) -> None:
        self._members = members

    @classmethod
    def octal(cls, digits: int) -> Self:
        """The octal games with up to this many digits after `0.`, shortest first."""
        return cls(_engine.Family.octal(natural("digits", digits)))

    @classmethod
    def subtraction(cls, max: int) -> Self:
        """The subtraction games on every non-empty set of takes from 1 to `max`."""
        return cls(_engine.Family.subtraction(natural("max", max)))

    @classmethod
    def grid(cls, game: Game, vary: Vary, *, set: Settings | None = None) -> Self:
        """One game with every combination of values, such as `{"L": range(1, 4), "R": range(4, 9)}`."""
        return cls(_engine.Family.grid(open_game(game, set), varied(vary, set)))

    @classmethod
    def file(cls, path: FilePath) -> Self:
        """The games of a file that has one on each line, or of a CSV file with a column `game`."""
        return cls(_engine.Family.from_lines(Path(path).read_bytes()))


def survey(
    games: Family | Iterable[Game],
    *,
    output: FilePath | None = None,
    discover: bool = False,
    heaps: int | None = None,
    misere: bool = False,
    time_limit: float | None = None,
    memory_limit: float | str | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    in_flight: int = 1000,
    progress: Callable[[int, int], object] | None = None,
) -> SurveyRows:
    """Looks for a period in each game, and returns one row for each, in order.

    Args:
        games: A `Family`, or a list of games.
        output: A .csv or .jsonl file that gets each row at once. The survey resumes from the rows that it
            has, whether Python or `nimlab survey` wrote them.
        discover: Look for formulas and automata too.
        heaps: With `discover`, the number of heaps.
        misere: Let the last move lose in every game, and give its quotient in a `MisereRow`.
        time_limit: Seconds for each game. By default the work on a game stops within half a minute.
        memory_limit: For each game. The default is 1 GiB, or a share of a smaller machine.
        threads: Without an executor, the number of games at once. The default is one a core.
        executor: Where the games run, such as Dask's `client.get_executor()`. It is not shut down.
            Its workers need this version of nimlab, and no files.
        in_flight: The most games that are submitted and not yet recorded. Keep it well above the workers.
        progress: Called with the numbers of rows and of games, after each new row.
    """
    refuse("python-with-executor", threads=threads and executor is not None)
    refuse("python-without-discover", heaps=heaps is not None and not discover)
    if natural("in_flight", in_flight) == 0:
        raise BadInputError(say("python-none-in-flight"))
    each_game = budget({"time_limit": time_limit, "memory_limit": memory_limit, "threads": threads})
    whole = budget({"threads": threads})
    study = bool(discover), optional_natural("heaps", heaps), bool(misere)
    with ExitStack() as cleanup:
        record = _engine.Survey(_members(games), study, each_game, output, whole)
        cleanup.callback(record.close)
        run: Callable[[str], str] = run_job
        if executor is None:
            executor = cleanup.enter_context(ThreadPoolExecutor(threads or _engine.cores()))
            run = functools.partial(_engine.run_job, budget=whole)
            # This runs before the pool waits for its threads, so that Ctrl-C ends them at once.
            cleanup.callback(whole.cancel)
        rows = SurveyRows(map(_read_row, record.rows()))
        jobs = map(record.job, range(len(rows), record.games()))
        for row in cleanup.enter_context(closing(_in_order(executor, run, jobs, in_flight))):
            if row is None:
                row = record.give_up(KILLED_WORKERS)
            else:
                record.record(row)
            rows.append(_read_row(row))
            if progress is not None:
                progress(len(rows), record.games())
    return rows


def run_job(job: str) -> str:
    """What a worker does. It has no effects, so a scheduler may repeat it."""
    return _engine.run_job(job, budget({}))


def _members(games: Family | Iterable[Game]) -> _engine.Family:
    if isinstance(games, str | os.PathLike):
        raise TypeError(
            "games must be a Family or a list: for one game, write [game], and for a file, Family.file"
        )
    return games._members if isinstance(games, Family) else _engine.Family.of(list(map(game_text, games)))


def _read_row(text: str) -> SurveyRow:
    fields = json.loads(text)
    return (SurveyRow if fields["survey"].startswith("v1-") else MisereRow)(**fields)


def _in_order(
    executor: Executor, run: Callable[[str], str], jobs: Iterator[str], in_flight: int
) -> Generator[str | None, None, None]:
    """As `Executor.map`, which before Python 3.14 submits every job at once.

    None stands for a job that kills its workers.
    """
    waiting: deque[tuple[str, Future[str]]] = deque()

    def oldest() -> str | None:
        job, future = waiting.popleft()
        if (row := _unless_killed(future)) is not None:
            return row
        # Dask blames every job that a dying worker held, so this one is tried again with no other under way.
        wait([other for _, other in waiting])
        # Dask would answer the very same text with the failure that it remembers.
        return _unless_killed(executor.submit(run, job + " "))

    try:
        for job in jobs:
            waiting.append((job, executor.submit(run, job)))
            while waiting and (len(waiting) >= in_flight or waiting[0][1].done()):
                yield oldest()
        while waiting:
            yield oldest()
    finally:
        for _, future in waiting:
            future.cancel()


def _unless_killed(future: Future[str]) -> str | None:
    try:
        return future.result()
    except Exception as error:
        # It is known by its name, since Dask need not be installed.
        if type(error).__name__ == "KilledWorker":
            return None
        raise
