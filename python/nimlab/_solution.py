"""What solving a position gives."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from ._display import Result, optional, shown
from ._engine import integer
from ._language import Voice

MoveT = TypeVar("MoveT", covariant=True)


@dataclass(frozen=True, repr=False)
class Change(Result):
    """What a move does to one heap."""

    heap: int
    """The heap's number before the move, from 1."""
    to: tuple[int, ...]
    """The heaps that take its place: its new size, the parts of a split, or none if it is removed."""


@dataclass(frozen=True, repr=False)
class Move(Result):
    """One move of a rule."""

    text: str
    changes: tuple[Change, ...]
    """A pass has none."""
    memory: dict[str, int]
    """As the move leaves it."""
    gain: int | None = optional()
    """In a game with scores, what the mover earns."""
    outcome: Literal["win", "loss", "draw", "unknown"] | None = optional()
    """With `moves="legal"`, how the game goes for the opponent."""
    length: int | None = optional()
    """Likewise. It does not count this move."""
    score: int | None = optional()
    """Likewise. It does not count this move's gain."""
    value: str | None = optional()
    """Likewise."""

    def __str__(self) -> str:
        say, played = self._voice.say, self._voice.translate(self.text)
        if self.outcome is None:
            return played
        sequel = [say(f"answer-{self.outcome}"), *_measures(self._voice, self.score, self.length)]
        if self.value is not None:
            sequel.append(say("answer-value", value=self.value))
        return say("answer-move-and-sequel", played=played, sequel=say("join-clauses").join(sequel))


@dataclass(frozen=True, repr=False)
class Solution(Result, Generic[MoveT]):
    """The answer for one position."""

    outcome: Literal["win", "loss", "draw"]
    """For the player to move. A draw needs a rule with `draws`, `draw if` or scores."""
    grundy: int | None
    """Always given for a normal-play sum of independent parts, and never under misere or a veto."""
    method: Literal["theory", "proof", "table", "search"]
    """All are exact."""
    moves: tuple[MoveT, ...]
    """Moves that leave the opponent a loss. For a function, the positions that they leave.

    With a length or a score: the moves that keep the outcome, in losses and draws too, with the best first.
    """
    truncated: bool = False
    """Winning moves that were asked for may be left out."""
    explanation: tuple[str, ...] = ()
    length: int | None = optional()
    """If asked for: the number of moves when the winner hurries and the loser stalls. None in a draw."""
    score: int | None = optional()
    """In a game with scores, the lead of the player to move."""
    winner: str | None = optional()
    """If the players have names. None in a draw."""
    value: str | None = optional()
    """If asked for: what adds in a sum, such as "3", "inf(0,2)", "{1|0}" or "ab"."""
    mean: str | None = optional()
    """Of a canonical form, as `fractions.Fraction` reads it."""
    temperature: str | None = optional()
    """Likewise."""
    quotient: str | None = optional()
    """The presentation of the misère quotient of which the value is an element."""
    genus: str | None = optional()
    """If asked for: Conway's genus, such as "4^146"."""
    tame: bool | None = optional()
    """With the genus: whether the position is tame."""

    def __str__(self) -> str:
        say = self._voice.say
        lines = [say("answer-outcome", outcome=say(f"answer-{self.outcome}"))]
        if self.winner is not None:
            lines.append(say("answer-winner", winner=self.winner))
        lines += _measures(self._voice, self.score, self.length)
        if self.moves:
            lines.append(say(self._heading_of_moves(), n=len(self.moves)))
        for move in self.moves:
            words = move if isinstance(move, Move) else say("python-move-to", position=shown(move))
            lines.append(f"  {words}")
        if self.truncated:
            lines.append("  " + say("answer-cut-short"))
        if self.grundy is not None:
            lines.append(say("answer-grundy", value=shown(self.grundy)))
        lines += self._values()
        lines.append(say("answer-method", method=say("answer-method-name", name=self.method)))
        if self.explanation:
            lines += ["", *map(self._voice.translate, self.explanation)]
        return "\n".join(lines)

    def _values(self) -> Iterator[str]:
        say = self._voice.say
        if self.value is not None:
            yield say("answer-value", value=self.value)
        if self.mean is not None and self.temperature is not None:
            yield say("answer-mean", mean=self.mean)
            yield say("answer-temperature", temperature=self.temperature)
        if self.quotient is not None:
            yield say("answer-quotient", quotient=self.quotient)
        if self.genus is not None:
            yield say("answer-genus-tame" if self.tame else "answer-genus-wild", genus=self.genus)

    def _heading_of_moves(self) -> str:
        if isinstance(first := self.moves[0], Move) and first.outcome:
            return "answer-legal-moves"
        is_ranked = self.outcome == "draw" or (self.length, self.score) != (None, None)
        return "answer-best-moves" if is_ranked else "answer-moves"


def _measures(voice: Voice, score: int | None, length: int | None) -> Iterator[str]:
    if score is not None:
        yield voice.say("answer-score", score=shown(score))
    if length is not None:
        yield voice.say("answer-length", length=shown(length))


def read_solution(fields: dict[str, Any]) -> Solution[Move]:
    voice = Voice.of(fields)
    return Solution(
        outcome=fields["outcome"],
        grundy=_number(fields, "grundy"),
        method=fields["method"],
        moves=tuple(_read_move(move)._in(voice) for move in fields["moves"]),
        truncated=fields.get("truncated", False),
        explanation=tuple(fields.get("explanation", ())),
        length=_number(fields, "length"),
        score=_number(fields, "score"),
        winner=fields.get("winner"),
        value=fields.get("value"),
        mean=fields.get("mean"),
        temperature=fields.get("temperature"),
        quotient=fields.get("quotient"),
        genus=fields.get("genus"),
        tame=fields.get("tame"),
    )._in(voice)


def _read_move(fields: dict[str, Any]) -> Move:
    changes = (Change(change["heap"], tuple(map(integer, change["to"]))) for change in fields["changes"])
    return Move(
        text=fields["text"],
        changes=tuple(changes),
        memory=read_values(fields["memory"]),
        gain=_number(fields, "gain"),
        outcome=(fields["outcome"] or "unknown") if "outcome" in fields else None,
        length=_number(fields, "length"),
        score=_number(fields, "score"),
        value=fields.get("value"),
    )


def _number(fields: dict[str, Any], name: str) -> int | None:
    return None if fields.get(name) is None else integer(fields[name])


def read_values(values: dict[str, str]) -> dict[str, int]:
    return {name: integer(value) for name, value in values.items()}
