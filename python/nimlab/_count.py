"""Counts of the openings that lose, or win."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import SupportsIndex, Unpack

from . import _engine
from ._arguments import Game, Limits, Method, Settings, budget, natural, open_game, unbounded_natural
from ._errors import BadInputError
from ._language import say


def count(
    game: Game,
    max: SupportsIndex | Iterable[SupportsIndex] | None = None,
    *,
    min: int = 0,
    heaps: int | range | None = None,
    sizes: Iterable[SupportsIndex] | os.PathLike[str] | None = None,
    total: int | None = None,
    sorted: bool = False,
    where: str | None = None,
    wins: bool = False,
    sum: str | None = None,
    mod: int | None = None,
    set: Settings | None = None,
    mover: str | None = None,
    method: Method = "auto",
    **limits: Unpack[Limits],
) -> int:
    """Counts the losing openings, exactly, and without listing them where a theorem or a proof allows.

    Args:
        game: A name, a path or rule text.
        max: The largest heap, or one for each heap. It may be left out with `sizes` or `total`.
        min: The smallest heap.
        heaps: The number of heaps, or a range of them such as `range(1, 101)`.
        sizes: The only sizes that a heap may have, or the `Path` of a file that lists them.
        total: What the heaps add up to.
        sorted: Count only the openings whose heaps never decrease.
        where: A formula that an opening must meet, such as `"h[2] == 2 * h[1]"`.
        wins: Count the wins instead. A draw is neither a win nor a loss.
        sum: A formula to add up over the openings, in place of counting them.
        mod: Give the remainder by this number, which need not be prime.
        set: Values of parameters, or of memories in mid-game.
        mover: Which of the rule's named players moves first.
        method: Use only this method.
    """
    question: dict[str, object] = {
        "heaps": _heap_counts(heaps),
        "min": unbounded_natural("min", min),
        "max": [] if max is None else _naturals("max", max if isinstance(max, Iterable) else [max]),
        "sizes": None if sizes is None or isinstance(sizes, os.PathLike) else _naturals("sizes", sizes),
        "sizes_file": Path(sizes).read_bytes() if isinstance(sizes, os.PathLike) else None,
        "total": None if total is None else unbounded_natural("total", total),
        "sorted": bool(sorted),
        "condition": _formula("where", where),
        "wins": bool(wins),
        "sum": _formula("sum", sum),
        "modulus": None if mod is None else unbounded_natural("mod", mod),
        "method": method,
    }
    return _engine.count(open_game(game, set, mover), question, budget(limits))


def _naturals(name: str, numbers: Iterable[SupportsIndex]) -> list[int]:
    return [unbounded_natural(name, number) for number in numbers]


def _heap_counts(heaps: int | range | None) -> tuple[int, int] | None:
    if not isinstance(heaps, range):
        return None if heaps is None else (natural("heaps", heaps),) * 2
    if not heaps or heaps.step != 1:
        raise BadInputError(say("python-bad-range", name="heaps"))
    return natural("heaps", heaps[0]), natural("heaps", heaps[-1])


def _formula(name: str, formula: str | None) -> str | None:
    if not isinstance(formula, str | None):
        raise TypeError(f"{name} must be a formula as text, not {type(formula).__name__}")
    return formula
