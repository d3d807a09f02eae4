"""What a check or a discovery reports."""

from dataclasses import dataclass, field
from typing import Any, Literal

from ._certificate import Certificate
from ._display import Result, optional
from ._engine import integer
from ._language import Voice
from ._solution import read_values

Numeration = Literal["base2", "base3", "zeckendorf", "pell", "tribonacci", "base", "ostrowski", "recurrence"]


@dataclass(frozen=True, repr=False)
class Range(Result):
    """The positions on which a claim was compared with exact values."""

    tables: dict[int, int]
    """The largest heap, for each number of heaps."""
    swept: dict[str, range]
    """The values of each parameter or memory that was swept."""
    undecided: int | None = optional()
    """How many of these positions are not decided, if any. Nothing is claimed of them."""


@dataclass(frozen=True, repr=False)
class Counterexample(Result):
    """A position on which a guess is wrong, with the values of what was swept."""

    heaps: tuple[int, ...]
    params: dict[str, int]
    memory: dict[str, int]
    mover: str | None = optional()


@dataclass(frozen=True, repr=False)
class _Claim(Result):
    verdict: Literal["proved", "checked", "refuted"]
    """Proved is for all sizes. Checked is on `range`, and no more is claimed."""
    range: Range | None
    certificate: Certificate | None = field(repr=False)
    """The evidence, if it is proved."""
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self._voice.translate(self.text).rstrip()


@dataclass(frozen=True, repr=False)
class Check(_Claim):
    """What `check` concluded."""

    counterexample: Counterexample | None
    """The one of smallest total, if the guess is refuted."""
    mover: str | None = optional()
    """The named player who starts."""

    def __bool__(self) -> bool:
        raise TypeError("a check is proved, checked or refuted: compare its verdict")


@dataclass(frozen=True, repr=False)
class Finding(_Claim):
    """Proved or checked: a `Period`, a `Formula`, a `Recurrence`, an `Automaton` or a `Quotient`."""

    kind: Literal["period", "formula", "recurrence", "automaton", "quotient"]
    heaps: int | None
    """The number of heaps that a formula or an automaton speaks of. None is any number."""


@dataclass(frozen=True, repr=False)
class Period(Finding):
    """From heap `preperiod` on, adding `period` to a heap adds `saltus` to its Grundy value, or to `of`."""

    preperiod: int
    period: int
    saltus: int
    of: Literal["length", "score", "outcome"] | None = optional()
    """What repeats, if that is not the Grundy value."""
    outcomes: str | None = optional()
    """For outcomes, a letter for each heap up to the end of one period: N, P, L, R, D, or - if left out."""
    mover: str | None = optional()
    """The named player who starts, if it speaks of only one."""


@dataclass(frozen=True, repr=False)
class Formula(Finding):
    """An expression of the rule language, which `check` accepts."""

    of: Literal["losing", "grundy", "length", "score"]
    formula: str
    mover: str | None = optional()
    """The named player who starts, if it speaks of only one."""


@dataclass(frozen=True, repr=False)
class Recurrence(Finding):
    """A heap that passes `test` has the Grundy value `value`, and any other that of the heap `smaller`."""

    of: Literal["grundy"]
    test: str
    value: str
    smaller: str


@dataclass(frozen=True, repr=False)
class Automaton(Finding):
    """It reads the digits of a position, lowest first, and accepts the losses. The certificate holds it."""

    numeration: Numeration
    states: int
    mover: str | None = optional()
    """The named player who starts, if it speaks of only one."""
    places: tuple[int, ...] | None = optional()
    """What the first places are worth, if the numeration is `base`, `ostrowski` or `recurrence`."""


@dataclass(frozen=True, repr=False)
class Quotient(Finding):
    """A misère quotient: a sum is lost just if the product of its heaps' elements is a losing one.

    It covers all heaps if it has a period, and otherwise those up to `max`.
    """

    of: Literal["losing"]
    order: int
    """The number of elements."""
    losing: int
    """The number of losing elements."""
    tame: bool
    """True if some Nim heaps have the same quotient."""
    presentation: str
    """Its generators and relations, such as `<a, b | a^2 = 1, b^3 = b>`."""
    losing_elements: tuple[str, ...]
    elements: tuple[str, ...] = field(repr=False)
    """That of each heap from 0, up to `max` or to the end of the first period."""
    growth: tuple[tuple[int, int, int], ...] = field(repr=False)
    """Each heap at which the partial quotient grows, with its order and number of losing elements there."""
    preperiod: int | None = optional()
    period: int | None = optional()
    max: int | None = optional()


@dataclass(frozen=True, repr=False)
class Discovery(Result):
    """What `discover` found. No finding is an honest answer: it claims nothing."""

    findings: tuple[Finding, ...]
    tried: tuple[str, ...]
    """What was tried without success."""
    shortfall: str | None = optional()
    """If only a misère quotient was asked for: the limit that it passed. The finding is exact so far."""

    def __str__(self) -> str:
        say, translate = self._voice.say, self._voice.translate
        found = [str(finding) for finding in self.findings] or [say("answer-no-finding")]
        return "\n".join(found + [say("answer-tried", line=translate(line)) for line in self.tried])


def read_check(fields: dict[str, Any]) -> Check:
    found = fields.get("counterexample")
    counterexample = found and Counterexample(
        tuple(map(integer, found["heaps"])),
        read_values(found["params"]),
        read_values(found["memory"]),
        found.get("mover"),
    )
    check = Check(**_read_claim(fields), counterexample=counterexample, mover=fields.get("mover"))
    return check._in(Voice.of(fields))


def read_discovery(fields: dict[str, Any]) -> Discovery:
    voice = Voice.of(fields)
    findings = tuple(_read_finding(finding)._in(voice) for finding in fields["findings"])
    return Discovery(findings, tuple(fields["tried"]), fields["shortfall"])._in(voice)


def _read_finding(fields: dict[str, Any]) -> Finding:
    kinds: dict[str, type[Finding]] = {
        "period": Period,
        "formula": Formula,
        "recurrence": Recurrence,
        "automaton": Automaton,
        "quotient": Quotient,
    }
    kind = kinds[fields["kind"]]
    own: dict[str, Any] = {name: _frozen(fields.get(name)) for name in kind.__dataclass_fields__}
    return kind(**own | _read_claim(fields))


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _read_claim(fields: dict[str, Any]) -> dict[str, Any]:
    return {
        "verdict": fields["verdict"],
        "range": _read_range(fields["range"]) if "range" in fields else None,
        "certificate": fields["certificate"] and Certificate(**fields["certificate"]),
        "text": fields["text"],
    }


def _read_range(fields: dict[str, Any]) -> Range:
    return Range(
        tables={table["heaps"]: integer(table["max"]) for table in fields["tables"]},
        swept={
            name: range(integer(first), integer(last) + 1) for name, (first, last) in fields["swept"].items()
        },
        undecided=fields.get("undecided"),
    )
