"""Solve and tabulate Nim-like games, exactly and fast, from a rule of a few lines.

>>> import nimlab
>>> nimlab.solve("nim+veto", [2, 4]).outcome
'loss'

A game is a catalogue name or a path to a `.rules` file, either with `+twists`, or rule text.
`solve`, `table` and `count_losses` also take a function from a position to its moves.
"""

from . import _engine
from ._arguments import Limits
from ._certificate import Certificate, Verification, verify
from ._contest import CaseFile, Stress, StressFailure, cases, judge, stress
from ._count import count
from ._errors import (
    BadInputError,
    NimlabError,
    NoAnswerError,
    OutOfMemoryError,
    OutOfReachError,
    OutOfTimeError,
    RuleFailedError,
)
from ._export import Export, export
from ._findings import (
    Automaton,
    Check,
    Counterexample,
    Discovery,
    Finding,
    Formula,
    Period,
    Quotient,
    Range,
    Recurrence,
)
from ._language import set_language
from ._patterns import check, discover
from ._plot import Plot, plot
from ._rows import MisereRow, SurveyRow, SurveyRows
from ._solution import Change, Move, Solution
from ._solve import solve
from ._survey import Family, survey
from ._table import Code, count_losses, table

__version__ = _engine.VERSION

__all__ = [
    "Automaton",
    "BadInputError",
    "CaseFile",
    "Certificate",
    "Change",
    "Check",
    "Code",
    "Counterexample",
    "Discovery",
    "Export",
    "Family",
    "Finding",
    "Formula",
    "Limits",
    "MisereRow",
    "Move",
    "NimlabError",
    "NoAnswerError",
    "OutOfMemoryError",
    "OutOfReachError",
    "OutOfTimeError",
    "Period",
    "Plot",
    "Quotient",
    "Range",
    "Recurrence",
    "RuleFailedError",
    "Solution",
    "Stress",
    "StressFailure",
    "SurveyRow",
    "SurveyRows",
    "Verification",
    "cases",
    "check",
    "count",
    "count_losses",
    "discover",
    "export",
    "judge",
    "plot",
    "set_language",
    "solve",
    "stress",
    "survey",
    "table",
    "verify",
]

# Tracebacks and pickles then name the public place, which will not move.
for _name in __all__:
    globals()[_name].__module__ = __name__
