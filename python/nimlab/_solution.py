"""What solving a position gives."""

from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from ._display import Result, shown
from ._engine import integer

MoveT = TypeVar("MoveT", covariant=True)


@dataclass(frozen=True, repr=False)
class Change(Result):
    """What a move does to one heap."""

    heap: int
    """The heap's number before the move, from 1."""
    to: tuple[int, ...]
    """Its new size, or after a split its parts, largest first."""


@dataclass(frozen=True, repr=False)
class Move(Result):
    """One move of a rule."""

    text: str
    changes: tuple[Change, ...]
    """A pass has none."""
    memory: dict[str, int]
    """As the move leaves it."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class Solution(Result, Generic[MoveT]):
    """The answer for one position."""

    outcome: Literal["win", "loss"]
    """For the player to move."""
    grundy: int | None
    """Always given for a normal-play sum of independent parts, and never under misere or a veto."""
    method: Literal["theory", "proof", "table", "search"]
    """All are exact."""
    moves: tuple[MoveT, ...]
    """Moves that leave the opponent a loss. For a function, the positions that they leave."""
    truncated: bool = False
    """Winning moves that were asked for may be left out."""
    explanation: tuple[str, ...] = ()

    def __str__(self) -> str:
        lines = [f"{self.outcome} for the player to move"]
        if self.moves:
            lines.append("winning move:" if len(self.moves) == 1 else "winning moves:")
        lines += [f"  {move}" if isinstance(move, Move) else f"  to {shown(move)}" for move in self.moves]
        if self.truncated:
            lines.append("  … (the list is cut short)")
        if self.grundy is not None:
            lines.append(f"Grundy value: {shown(self.grundy)}")
        lines.append(f"method: {self.method}")
        if self.explanation:
            lines += ["", *self.explanation]
        return "\n".join(lines)


def read_solution(fields: dict[str, Any]) -> Solution[Move]:
    return Solution(
        outcome=fields["outcome"],
        grundy=None if fields["grundy"] is None else integer(fields["grundy"]),
        method=fields["method"],
        moves=tuple(map(_read_move, fields["moves"])),
        truncated=fields.get("truncated", False),
        explanation=tuple(fields.get("explanation", ())),
    )


def _read_move(fields: dict[str, Any]) -> Move:
    changes = (Change(change["heap"], tuple(map(integer, change["to"]))) for change in fields["changes"])
    return Move(fields["text"], tuple(changes), read_values(fields["memory"]))


def read_values(values: dict[str, str]) -> dict[str, int]:
    return {name: integer(value) for name, value in values.items()}
