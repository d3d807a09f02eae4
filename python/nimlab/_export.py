"""A game as a program in C++ or Python."""

import json
from typing import Literal, Unpack

from . import _engine
from ._arguments import Game, Limits, Settings, budget, open_game, optional_natural


class Export(str):
    """The text of a program, with what is known of it."""

    verdict: Literal["proved", "checked"] | None
    """How sure its closed form or pattern is. The brute force rests on none."""
    cases_tried: int
    """On how many cases it was run and agreed with the engine. It is 0 if it was not run."""
    note: str
    """What it rests on and how it was tried, for people."""


def export(
    game: Game,
    to: Literal["cpp", "python"],
    *,
    layout: str | None = None,
    say: str | None = None,
    heaps: int | None = None,
    move: bool = False,
    length: bool = False,
    method: Literal["auto", "theory", "proof", "table", "search"] = "auto",
    run: bool = True,
    set: Settings | None = None,
    mover: str | None = None,
    **limits: Unpack[Limits],
) -> Export:
    """Writes a standalone program from the best that is known: a closed form, a pattern, or the brute force.

    Args:
        game, set, mover: As for `solve`.
        to: The language.
        layout, say: As for `judge`. Without a layout there are only functions, such as `wins(h)`.
        heaps: It need serve only this many heaps.
        move, length: Among the functions, write `best_move(h)` or `length(h)` too.
        method: "theory" is a closed form, "proof" a proved pattern, and "table" and "search" the brute force.
        run: Run it against the engine first, with the compiler or the Python that is on the path.
    """
    if (say is not None and layout is None) or ((move or length) and layout is not None):
        raise TypeError("say goes with a layout, and move and length without one")
    options: dict[str, object] = {
        "to": to,
        "layout": layout,
        "say": say,
        "heaps": optional_natural("heaps", heaps),
        "with_move": bool(move),
        "length": bool(length),
        "method": method,
        "run": bool(run),
    }
    source, *facts = json.loads(_engine.export(open_game(game, set, mover), options, budget(limits)))
    program = Export(source)
    program.verdict, program.cases_tried, program.note = facts
    return program
