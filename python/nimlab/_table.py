"""Tables of every opening position up to a size."""

import enum
import itertools
import math
from collections.abc import Hashable, Iterable, Iterator
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._arguments import (
    FilePath,
    Game,
    Limits,
    Method,
    Settings,
    Vary,
    budget,
    natural,
    one_of,
    open_game,
    optional_natural,
    refuse,
    unbounded_natural,
    varied,
)
from ._errors import BadInputError
from ._function import FunctionGame, MoveFunction, refuse_rule_arguments
from ._language import say

# As for a rule.
MOST_HEAPS = 1000


class Code(enum.IntEnum):
    """What a table holds where `bool` cannot say it, or in place of a number that an opening lacks."""

    LOSS = 1
    WIN = 0
    DRAW = -1
    """Among outcomes or lengths."""
    UNDECIDED = -2
    """Heaps can grow for ever, and a finite search did not settle it."""
    LEFT_OUT = -3
    """It does not meet the rule's `assume`."""
    LEFT_OUT_SCORE = -(2**63)
    """The same among scores, where -3 is a score."""


def table(
    game: Game | MoveFunction,
    max: int,
    *,
    min: int = 0,
    heaps: int | None = None,
    grundy: bool = False,
    value: bool = False,
    genus: bool = False,
    length: bool = False,
    classes: bool = False,
    losing: bool = False,
    sorted: bool = False,
    set: Settings | None = None,
    mover: str | None = None,
    vary: Vary | None = None,
    method: Method = "auto",
    checkpoint: FilePath | None = None,
    misere: bool = False,
    **limits: Unpack[Limits],
) -> NDArray[Any]:
    """Tabulates every opening position with heaps from `min` to `max`.

    The array has one axis for each heap and then for each varied name, and is True for a loss.
    A rule with scores gives those, as int64. One with draws or an `assume` gives `Code`s, as int8.

    Args:
        game: A name, a path or rule text; or a function from a position to those that one move leaves.
        max: The largest heap.
        min: The smallest heap, which has index 0.
        heaps: The number of heaps, by default the rule's own or else 1. A function gets tuples of this
            length, or by default plain integers.
        grundy: Give Grundy values instead, as int64.
        value: Give what adds in a sum instead, as `str` objects, with "" where an opening is left out.
        genus: Give Conway's genus in the same way. With `value`, there are the fields "value" and "genus".
        length: Give the lengths of best play instead, as int64.
        classes: Between named players, give letters instead: "L" or "R" where the first- or second-named
            wins, "N" or "P" where whoever starts wins or loses, "D" where a start is a draw, "?" where one is
            not decided, and "" where the opening is left out.
        losing: Give the losing positions instead, one a row, as int64.
        sorted: With `losing`, keep only positions whose heaps never decrease.
        set: Values of parameters, or of memories in mid-game.
        mover: Which of the rule's named players moves first.
        vary: Parameters or memories that become further axes, such as `{"limit": range(1, 31)}`.
        method: Use only this method.
        checkpoint: A file that keeps a long one-heap sequence between runs.
        misere: For a function: a player with no move wins. A rule takes the twist `+misere`.
    """
    texts = {"value": value} if value else {"genus": genus}
    wanted = one_of(grundy=grundy, length=length, classes=classes, losing=losing, **texts) or "outcomes"
    refuse("python-without-losing", sorted=sorted and not losing)
    if callable(game):
        refuse_rule_arguments(method, set=set, mover=mover, vary=vary, classes=classes, checkpoint=checkpoint)
        refuse_rule_arguments(method, **texts)
        openings = _Openings(FunctionGame(game, misere, grundy, budget(limits)), min, max, heaps, sorted)
        if length:
            return openings.lengths()
        return openings.losses() if losing else openings.values() if grundy else openings.values() == 0
    refuse("python-misere-with-rule", misere=misere)
    extent = _extent(min, max, heaps, sorted, varied(vary, set), method, checkpoint)
    if value or genus:
        found = _engine.value_table(
            open_game(game, set, mover), extent, bool(value), bool(genus), budget(limits)
        )
        return _spelled_out(
            *found, fields=[name for name, asked in [("value", value), ("genus", genus)] if asked]
        )
    return _engine.table(open_game(game, set, mover), extent, wanted, budget(limits))


def _spelled_out(
    places: NDArray[np.uint32], entries: list[tuple[str, str]], fields: list[str]
) -> NDArray[Any]:
    """Each opening has a place in `entries`, so that equal texts are one object."""
    records = np.array(entries, dtype=[("value", object), ("genus", object)])
    return (records if len(fields) > 1 else records[fields[0]])[places]


def count_losses(
    game: Game | MoveFunction,
    max: int,
    *,
    min: int = 0,
    heaps: int | None = None,
    sorted: bool = False,
    set: Settings | None = None,
    mover: str | None = None,
    vary: Vary | None = None,
    method: Method = "auto",
    checkpoint: FilePath | None = None,
    misere: bool = False,
    **limits: Unpack[Limits],
) -> int:
    """Counts the losses of a `table`. For a rule that needs less memory, and a proof reaches any size."""
    if callable(game):
        refuse_rule_arguments(method, set=set, mover=mover, vary=vary, checkpoint=checkpoint)
        function = FunctionGame(game, misere, False, budget(limits))
        return len(_Openings(function, min, max, heaps, sorted).losses())
    refuse("python-misere-with-rule", misere=misere)
    extent = _extent(min, max, heaps, sorted, varied(vary, set), method, checkpoint)
    return _engine.count_losses(open_game(game, set, mover), extent, budget(limits))


def _extent(
    min: int,
    max: int,
    heaps: int | None,
    sorted: bool,
    vary: object,
    method: Method,
    checkpoint: FilePath | None,
) -> dict[str, object]:
    return {
        "max": _engine.decimal(unbounded_natural("max", max)),
        "min": natural("min", min),
        "heaps": optional_natural("heaps", heaps),
        "sorted": bool(sorted),
        "vary": vary,
        "method": method,
        "checkpoint": checkpoint,
    }


class _Openings:
    """The table of a function."""

    def __init__(self, game: FunctionGame, min: int, max: int, heaps: int | None, sorted: bool) -> None:
        self._game = game
        self._sizes = range(natural("min", min), natural("max", max) + 1)
        self._side = self._sizes.stop - self._sizes.start
        self._is_plain = heaps is None
        self._heaps = 1 if heaps is None else natural("heaps", heaps)
        self._sorted = sorted
        if not 1 <= self._heaps <= MOST_HEAPS:
            raise BadInputError(say("python-heap-count", most=MOST_HEAPS))
        if self._side < 1:
            raise BadInputError(say("tabulate-min-above-max", min=str(min), max=str(max)))
        count = math.comb(self._side + self._heaps - 1, self._heaps) if sorted else self._side**self._heaps
        game.admit(count)

    def values(self) -> NDArray[np.int64]:
        return self._game.values(self._asked()).reshape([self._side] * self._heaps)

    def lengths(self) -> NDArray[np.int64]:
        return self._game.lengths(self._asked()).reshape([self._side] * self._heaps)

    def losses(self) -> NDArray[np.int64]:
        losses = list(itertools.compress(self._positions(), self._game.values(self._asked()) == 0))
        return np.array(losses, np.int64).reshape(-1, self._heaps)

    def _asked(self) -> Iterable[Hashable]:
        return self._sizes if self._is_plain else self._positions()

    def _positions(self) -> Iterator[tuple[int, ...]]:
        if self._sorted:
            return itertools.combinations_with_replacement(self._sizes, self._heaps)
        return itertools.product(self._sizes, repeat=self._heaps)
