"""Solving one position."""

import json
from collections.abc import Callable, Iterable, Mapping, Set
from typing import Any, Literal, SupportsIndex, TypeVar, Unpack, overload

from . import _engine
from ._arguments import (
    LARGEST,
    FilePath,
    Game,
    Limits,
    Method,
    Settings,
    budget,
    natural,
    open_game,
    refuse,
    whole,
)
from ._function import FunctionGame, refuse_rule_arguments
from ._solution import Move, Solution, read_solution

Position = TypeVar("Position")


@overload
def solve(
    game: Game,
    position: SupportsIndex | Iterable[SupportsIndex] | str,
    *,
    set: Settings | None = None,
    mover: str | None = None,
    moves: int | Literal["all", "legal"] | None = None,
    grundy: bool = False,
    value: bool = False,
    genus: bool = False,
    length: bool = False,
    explain: bool = False,
    method: Method = "auto",
    checkpoint: FilePath | None = None,
    **limits: Unpack[Limits],
) -> Solution[Move]: ...
@overload
def solve(
    game: Callable[[Position], Iterable[Position]],
    position: object,
    *,
    moves: int | Literal["all"] | None = None,
    grundy: bool = False,
    length: bool = False,
    misere: bool = False,
    **limits: Unpack[Limits],
) -> Solution[Position]: ...
def solve(
    game: Game | Callable[[Any], Iterable[Any]],
    position: Any,
    *,
    set: Settings | None = None,
    mover: str | None = None,
    moves: int | Literal["all", "legal"] | None = None,
    grundy: bool = False,
    value: bool = False,
    genus: bool = False,
    length: bool = False,
    explain: bool = False,
    method: Method = "auto",
    checkpoint: FilePath | None = None,
    misere: bool = False,
    **limits: Unpack[Limits],
) -> Solution[Any]:
    """Says who wins a position, how, and by what method.

    Args:
        game: A name, a path or rule text; or a function from a position to those that one move leaves.
        position: The heaps, of any size, or text as the command takes it, such as "abcab". For a function,
            any hashable value.
        set: Values of parameters, or of memories in mid-game. A `Path` is a file that holds a list.
        mover: Which of the rule's named players moves first.
        moves: How many winning moves to list. The default is 1, or K+1 under a veto. "legal" lists every
            move, each with what it leaves.
        grundy: Work out the Grundy value of a coupled game too, whatever it costs.
        value: Give what adds in a sum, as text: a Grundy value, a Smith value, a canonical form or an element
            of the misère quotient.
        genus: Give Conway's genus, and whether the position is tame.
        length: Count the moves when the winner hurries and the loser stalls, and list the best moves first.
        explain: Say why the answer holds.
        method: Use only this method.
        checkpoint: A file that keeps a long one-heap sequence between runs.
        misere: For a function: a player with no move wins. A rule takes the twist `+misere`.
    """
    listed = (
        None if moves is None or moves == "legal" else LARGEST if moves == "all" else natural("moves", moves)
    )
    if callable(game):
        refuse_rule_arguments(method, set=set, mover=mover, explain=explain, checkpoint=checkpoint)
        refuse_rule_arguments(method, value=value, genus=genus, **{'moves="legal"': moves == "legal"})
        function = FunctionGame(game, misere, grundy, budget(limits))
        return (function.solve_for_length if length else function.solve)(
            position, 1 if listed is None else listed
        )
    refuse("python-misere-with-rule", misere=misere)
    options: dict[str, object] = {
        "moves": listed,
        "legal": moves == "legal",
        "length": bool(length),
        "method": method,
        "grundy": bool(grundy),
        "value": bool(value),
        "genus": bool(genus),
        "explain": bool(explain),
        "checkpoint": checkpoint,
    }
    answer = _engine.solve(open_game(game, set, mover), _heaps(position), options, budget(limits))
    return read_solution(json.loads(answer))


def _heaps(position: SupportsIndex | Iterable[SupportsIndex] | str) -> list[int] | str:
    if isinstance(position, str):
        return position
    if isinstance(position, bytes | Set | Mapping):
        raise TypeError(f"a position is a list of integers, such as [3, 4, 5], not {type(position).__name__}")
    return [whole("a heap", heap) for heap in (position if isinstance(position, Iterable) else [position])]
