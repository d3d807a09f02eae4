"""Testing a guess, and finding patterns."""

import json
from typing import Unpack

from . import _engine
from ._arguments import (
    FilePath,
    Game,
    Limits,
    Settings,
    Vary,
    budget,
    natural,
    one_of,
    open_game,
    optional_natural,
    varied,
)
from ._findings import Check, Discovery, read_check, read_discovery


def check(
    game: Game,
    *,
    losing: str | None = None,
    grundy: str | None = None,
    length: str | None = None,
    score: str | None = None,
    holds: str | None = None,
    same_as: Game | None = None,
    outcomes: bool = False,
    other: Game | None = None,
    where: str | None = None,
    heaps: int | None = None,
    min: int = 0,
    max: int | None = None,
    set: Settings | None = None,
    mover: str | None = None,
    vary: Vary | None = None,
    **limits: Unpack[Limits],
) -> Check:
    """Refutes a guess, proves it, or says how far it holds.

    In a formula `h` is the list of heaps, `n` is the heap if there is one, and the rule's own names work too.

    Args:
        game, set, mover: As for `solve`.
        losing: A formula that is guessed to be true exactly on the losses.
        grundy: A formula that is guessed to be the Grundy value.
        length: A formula that is guessed to be the length of best play, wherever that is no draw.
        score: A formula that is guessed to be the lead of the player to move.
        holds: A formula that is guessed to be true everywhere. In it `loss`, `win`, `draw`, `grundy`,
            `length` and `score` are the position's own, and `grundy(a, b)` and the like another's.
        other: The game that `other_loss`, `other_grundy` and the like are about, in `holds`.
        where: A formula. The guess is only about the openings where it is true.
        outcomes: With `same_as`, compare outcomes alone.
        same_as: A game that is guessed to have the same Grundy values or scores, or else outcomes.
        heaps: The number of heaps. The default is the rule's own, or else several.
        min: Leave out the openings with a smaller heap.
        max: The largest heap to compare. The default takes about a second.
        vary: Parameters or memories to sweep. Any other parameter without a value is swept from 0 to 12.
    """
    formulas = {"losing": losing, "grundy": grundy, "length": length, "score": score, "holds": holds}
    claim: tuple[str, str] | tuple[_engine.Game, bool]
    match [(name, formula) for name, formula in formulas.items() if formula is not None], same_as:
        case [(name, str(formula))], None:
            claim = name, formula
        case [], rival if rival is not None:
            claim = open_game(rival, None), bool(outcomes)
        case _:
            raise TypeError("give exactly one of losing, grundy, length, score, holds and same_as, as text")
    if (outcomes and same_as is None) or (other is not None and holds is None):
        raise TypeError("outcomes goes with same_as, and other with holds")
    if not isinstance(where, str | None):
        raise TypeError("give where as text")
    extent: dict[str, object] = {
        "heaps": optional_natural("heaps", heaps),
        "min": natural("min", min),
        "max": optional_natural("max", max),
        "vary": varied(vary, set),
        "region": where,
        "other": None if other is None else open_game(other, None),
    }
    return read_check(json.loads(_engine.check(open_game(game, set, mover), claim, extent, budget(limits))))


def discover(
    game: Game,
    *,
    heaps: int | None = None,
    min: int = 0,
    max: int | None = None,
    length: bool = False,
    score: bool = False,
    periods_only: bool = False,
    checkpoint: FilePath | None = None,
    set: Settings | None = None,
    mover: str | None = None,
    **limits: Unpack[Limits],
) -> Discovery:
    """Finds periods, formulas, automata and misère quotients, and proves them where it can.

    Unset parameters are swept. It stops by itself within half a minute. With a `time_limit`, it returns what
    it has found by then.

    Args:
        game, set: As for `solve`.
        heaps: The number of heaps. The default is the rule's own, or else any.
        min: Leave out the openings with a smaller heap.
        length, score: Study that. The default is the score if the rule has one, and otherwise who wins.
        mover: The named player who starts. By default each is studied.
        periods_only: Look for a period and nothing else. In misère play on independent heaps, that is the
            quotient.
        max: Look only for the partial misère quotient of the heaps up to this size.
        checkpoint: Look only for the misère quotient, and keep it in this file between runs.
    """
    of = one_of(length=length, score=score)
    if of and (max is not None or checkpoint is not None):
        raise TypeError("max and checkpoint are for a misère quotient, and not for length or score")
    wish: dict[str, object] = {
        "heaps": optional_natural("heaps", heaps),
        "min": natural("min", min),
        "max": optional_natural("max", max),
        "of": of,
        "periods_only": bool(periods_only),
        "checkpoint": checkpoint,
    }
    found = _engine.discover(open_game(game, set, mover), wish, budget(limits))
    return read_discovery(json.loads(found))
