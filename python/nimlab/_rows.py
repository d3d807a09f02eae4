"""What a survey gives."""

import html
from collections import Counter
from dataclasses import dataclass, fields
from typing import Literal

from ._findings import Numeration
from ._language import say

MOST_SHOWN = 20


@dataclass(frozen=True, slots=True)
class SurveyRow:
    """One game's row, with the columns of the survey's file. The verdict holds for every pattern in it."""

    game: str
    verdict: Literal["proved", "checked", "unknown", "error"]
    preperiod: int | None
    period: int | None
    saltus: int | None
    heaps: int | None
    """The number of heaps that the formulas and the automaton speak of. None is any number."""
    losing: str | None
    grundy: str | None
    numeration: Numeration | None
    states: int | None
    notes: str
    """Findings that the columns do not state in full, what was tried, or the error."""
    survey: str
    """The version of the format, and a checksum of the survey."""


@dataclass(frozen=True, slots=True)
class MisereRow(SurveyRow):
    """A row of a misère survey. Its period is that of the quotient."""

    order: int | None = None
    """The number of elements of the quotient."""
    losing_elements: int | None = None
    tame: bool | None = None
    max_heap: int | None = None
    """The largest heap of a partial quotient. A settled one has a period instead."""


class SurveyRows(list[SurveyRow]):
    """A list that a notebook shows as a table. `pandas.DataFrame` takes it as it is."""

    def _repr_html_(self) -> str:
        shown = self[:MOST_SHOWN]
        names = [field.name for field in fields(self[0] if self else SurveyRow) if field.name != "survey"]
        names = [name for name in names if any(getattr(row, name) not in (None, "") for row in shown)]
        lines = [
            _line("th", [*names]),
            *(_line("td", [getattr(row, name) for name in names]) for row in shown),
        ]
        verdicts = Counter(row.verdict for row in self).most_common()
        each = (say("python-rows-with", n=count, verdict=verdict) for verdict, count in verdicts)
        counts = say("join-clauses").join(each)
        if len(shown) < len(self):
            caption = say("python-first-rows", shown=len(shown), n=len(self), counts=counts)
        else:
            caption = say("python-all-rows", n=len(self), counts=counts)
        return f"<table>{''.join(lines)}</table><p>{html.escape(caption)}</p>"


def _line(tag: str, cells: list[object]) -> str:
    texts = ("" if cell is None else html.escape(str(cell)) for cell in cells)
    return "<tr>" + "".join(f"<{tag}>{text}</{tag}>" for text in texts) + "</tr>"
