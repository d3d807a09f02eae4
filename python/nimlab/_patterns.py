"""Testing a guess, and finding patterns."""

import json
from typing import Unpack

from . import _engine
from ._arguments import Game, Limits, Settings, Vary, budget, open_game, optional_natural, varied
from ._findings import Check, Discovery, read_check, read_discovery


def check(
    game: Game,
    *,
    losing: str | None = None,
    grundy: str | None = None,
    same_as: Game | None = None,
    heaps: int | None = None,
    max: int | None = None,
    set: Settings | None = None,
    vary: Vary | None = None,
    **limits: Unpack[Limits],
) -> Check:
    """Refutes a guess, proves it, or says how far it holds.

    In a formula `h` is the list of heaps, `n` is the heap if there is one, and the rule's own names work too.

    Args:
        game, set: As for `solve`.
        losing: A formula that is guessed to be true exactly on the losses.
        grundy: A formula that is guessed to be the Grundy value.
        same_as: A game that is guessed to have the same Grundy values, or outcomes where either has none.
        heaps: The number of heaps. The default is the rule's own, or else several.
        max: The largest heap to compare. The default takes about a second.
        vary: Parameters or memories to sweep. Any other parameter without a value is swept from 0 to 12.
    """
    claim: tuple[str, bool] | _engine.Game
    match losing, grundy, same_as:
        case str(formula), None, None:
            claim = formula, False
        case None, str(formula), None:
            claim = formula, True
        case None, None, other if other is not None:
            claim = open_game(other, None)
        case _:
            raise TypeError("give exactly one of losing, grundy and same_as, as text")
    extent = optional_natural("heaps", heaps), optional_natural("max", max), varied(vary, set)
    return read_check(json.loads(_engine.check(open_game(game, set), claim, *extent, budget(limits))))


def discover(
    game: Game,
    *,
    heaps: int | None = None,
    periods_only: bool = False,
    set: Settings | None = None,
    **limits: Unpack[Limits],
) -> Discovery:
    """Finds periods, formulas and automata, and proves them where it can. Unset parameters are swept.

    It stops by itself within half a minute. With a `time_limit`, it returns what it has found by then.

    Args:
        game, set: As for `solve`.
        heaps: The number of heaps. The default is the rule's own, or else any.
        periods_only: Look for a period and nothing else.
    """
    heaps = optional_natural("heaps", heaps)
    return read_discovery(
        json.loads(_engine.discover(open_game(game, set), heaps, bool(periods_only), budget(limits)))
    )
