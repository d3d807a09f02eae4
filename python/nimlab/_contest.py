"""Contest problems: answering their input, making cases for them, and testing a program."""

import dataclasses
import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, SupportsIndex, TypeAlias, Unpack

from . import _engine
from ._arguments import (
    FilePath,
    Game,
    Limits,
    Settings,
    budget,
    game_text,
    natural,
    open_game,
    optional_natural,
    unbounded_natural,
    whole,
)
from ._display import Result
from ._errors import BadInputError
from ._language import say as message

Extent: TypeAlias = SupportsIndex | range


class CaseFile(NamedTuple):
    """An input in a problem's layout, and what should be printed for it."""

    input: str
    answer: str


@dataclasses.dataclass(frozen=True, repr=False)
class StressFailure(Result):
    """The smallest input found on which a program fails."""

    kind: Literal["wrong answer", "crash", "hang", "stray output"]
    input: str
    expected: str
    """A right output. Where a move is printed there may be others."""
    got: str
    errors: str
    """The end of the program's standard error."""


@dataclasses.dataclass(frozen=True, repr=False)
class Stress(Result):
    """What a program passed, and how it failed if it did."""

    small: int
    """The cases passed among the smallest, which are taken in order."""
    large: int
    """The cases passed among those that were drawn."""
    losses: int
    skipped: int
    """How often cases were left out, because the engine did not decide them in a moment."""
    largest_heap: int
    most_heaps: int
    failure: StressFailure | None
    _words: str = dataclasses.field(default="", repr=False, compare=False)

    def __str__(self) -> str:
        if self.failure is None:
            return self._words
        return self._words + "\n" + self.failure.input.rstrip("\n")


def judge(
    game: Game,
    input: str | bytes | os.PathLike[str],
    *,
    layout: str | None = None,
    say: str | None = None,
    set: Settings | None = None,
    mover: str | None = None,
    **limits: Unpack[Limits],
) -> str:
    """What a contest problem prints for this input: a line for each case.

    Args:
        game: A name, a path or rule text; or, with no layout, a problem such as "abc297g".
        input: The text of the input, or the `Path` of a file.
        layout: The names of the input's numbers in order, as in "T * (n h[n])".
        say: The words for a win, a loss and a draw, as in "First,Second". The default is "win,loss,draw".
        set: Values of the parameters and memories that the layout does not read.
        mover: Which of the rule's named players moves first.
    """
    problem = open_problem(game, layout, say, set, mover)
    return problem.judge(
        Path(input).read_bytes() if isinstance(input, os.PathLike) else input, budget(limits)
    )


def cases(
    game: Game,
    max: SupportsIndex,
    *,
    layout: str | None = None,
    say: str | None = None,
    count: int = 10,
    per_file: int | None = 1,
    seed: int = 0,
    min: SupportsIndex = 0,
    heaps: Extent | None = None,
    ranges: Mapping[str, Extent] | None = None,
    set: Settings | None = None,
    mover: str | None = None,
    **limits: Unpack[Limits],
) -> list[CaseFile]:
    """Test cases with their answers. About half are losses. The other arguments are as in `judge`.

    Args:
        max: The largest heap.
        count: How many cases to make.
        per_file: The most cases in one input. None puts them all in one.
        seed: One seed gives the same cases on every machine.
        min: The least heap.
        heaps: The number of heaps, or a range, where the layout leaves it open. The default is 1 to 10.
        ranges: The values of the parameters, memories and counts that the layout reads.
    """
    files = open_problem(game, layout, say, set, mover).cases(
        _bounds(min, max, heaps, ranges),
        natural("count", count),
        optional_natural("per_file", per_file),
        natural("seed", seed),
        budget(limits),
    )
    return [CaseFile(*file) for file in files]


def stress(
    game: Game,
    program: FilePath | Sequence[FilePath],
    *,
    layout: str | None = None,
    say: str | None = None,
    min: SupportsIndex = 0,
    max: SupportsIndex = 10**9,
    heaps: Extent | None = None,
    ranges: Mapping[str, Extent] | None = None,
    seed: int = 0,
    rounds: int | None = None,
    run_limit: float = 3,
    batch: bool = False,
    set: Settings | None = None,
    mover: str | None = None,
    **limits: Unpack[Limits],
) -> Stress:
    """Runs a program on small cases and then on large ones, and shrinks what it fails.

    The time limit ends the run, and is no error. The other arguments are as in `judge` and `cases`.

    Args:
        program: Its path, or a list of that and its arguments. No shell is involved.
        rounds: Run so many rounds, however long they take. The default is 5, for up to 10 seconds.
        run_limit: A run that takes this many seconds on one case has hung.
        batch: Give one run many cases even if the layout does not count them.
    """
    words = [program] if isinstance(program, str | os.PathLike) else program
    most_rounds = 2**32 - 1
    rounds = optional_natural("rounds", rounds)
    keywords: dict[str, object] = {
        "seed": natural("seed", seed),
        "rounds": most_rounds if rounds and rounds > most_rounds else rounds,
        "run_limit": run_limit,
        "batch": bool(batch),
    }
    problem, bounds = open_problem(game, layout, say, set, mover), _bounds(min, max, heaps, ranges)
    found = json.loads(problem.stress([os.fspath(word) for word in words], bounds, keywords, budget(limits)))
    (small, large, losses, skipped), (largest, most_heaps) = found["counts"], found["extent"]
    failure = found["failure"] and StressFailure(**found["failure"])
    return Stress(
        small, large, losses, skipped, _engine.integer(largest), most_heaps, failure, found["words"]
    )


def open_problem(
    game: Game, layout: str | None, say: str | None, settings: Settings | None, mover: str | None
) -> _engine.Problem:
    if named := _engine.Problem.named(game_text(game)):
        if layout or say or settings or mover:
            raise BadInputError(message("judge-named-is-fixed", name=game_text(game)))
        return named
    opened = open_game(game, settings, mover)
    if layout is None:
        raise BadInputError(message("python-no-layout"))
    return _engine.Problem(opened, layout, say)


def _bounds(
    min: SupportsIndex, max: SupportsIndex, heaps: Extent | None, ranges: Mapping[str, Extent] | None
) -> dict[str, object]:
    return {
        "min": unbounded_natural("min", min),
        "max": unbounded_natural("max", max),
        "heaps": None if heaps is None else tuple(natural("heaps", end) for end in _ends("heaps", heaps)),
        "ranges": [(name, *_ends(name, extent)) for name, extent in (ranges or {}).items()],
    }


def _ends(name: str, extent: Extent) -> tuple[int, int]:
    if not isinstance(extent, range):
        return whole(name, extent), whole(name, extent)
    if not extent or extent.step != 1:
        raise BadInputError(message("python-bad-range", name=name))
    return extent.start, extent.stop - 1
