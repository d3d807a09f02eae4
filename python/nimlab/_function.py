"""Games given as a Python function, solved by a memoised search with an explicit stack.

The engine's search packs positions as integers of a compiled rule. These are any hashable value, and the
time goes into the function, so the search is in Python too.
"""

import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, TypeAlias

from . import _engine
from ._arguments import refuse
from ._display import shown
from ._errors import BadInputError, OutOfMemoryError, RuleFailedError
from ._solution import Solution

MoveFunction: TypeAlias = Callable[[Any], Iterable[Any]]

DEFAULT_MEMORY = 4 << 30
# Rough costs for a short tuple of small integers: once it is known, and while it is on the stack.
BYTES_A_POSITION = 200
BYTES_A_VISIT = 800
ON_STACK = -1


def refuse_rule_arguments(method: str, **arguments: object) -> None:
    refuse("with a function, only with a rule", method=method not in ("auto", "search"), **arguments)


class Search:
    """Keeps the value of each position that it meets: its Grundy value, or under misere 1 for a win."""

    def __init__(
        self, function: MoveFunction, misere: bool, needs_grundy: bool, budget: _engine.Budget
    ) -> None:
        if misere and needs_grundy:
            raise BadInputError("under misere Grundy values do not add, so none are given: ask for outcomes")
        self._function = function
        self._misere = misere
        self._budget = budget
        self._bytes_left = budget.memory_limit or DEFAULT_MEMORY
        self._values: dict[Hashable, int] = {}

    def solve(self, position: Any, listed: int) -> Solution[Any]:
        position = _hashable(position)
        value = self.value(position)
        results = dict.fromkeys(self._results(position))
        winning = itertools.islice((result for result in results if self.value(result) == 0), listed)
        return Solution("win" if value else "loss", None if self._misere else value, "search", tuple(winning))

    def value(self, root: Hashable) -> int:
        """0 is a loss. Every move is followed, even after a winning one, so that any cycle is found."""
        values = self._values
        if root in values:
            return values[root]
        stack = [self._enter(root)]
        while stack:
            position, results, seen = stack[-1]
            for result in results:
                value = values.get(result)
                if value is None:
                    stack.append(self._enter(result))
                    break
                if value == ON_STACK:
                    raise _cycle([visit[0] for visit in stack], result)
                seen.add(value)
            else:
                stack.pop()
                self._bytes_left += BYTES_A_VISIT
                values[position] = self._judge(seen)
                if stack:
                    stack[-1][2].add(values[position])
        return values[root]

    def admit(self, positions: int) -> None:
        """Fails unless this many more positions fit."""
        if positions * BYTES_A_POSITION > self._bytes_left:
            raise OutOfMemoryError("the positions do not fit in the memory limit: the answer is unknown")

    def _enter(self, position: Hashable) -> tuple[Hashable, Iterator[Hashable], set[int]]:
        self.admit(1)
        self._bytes_left -= BYTES_A_POSITION + BYTES_A_VISIT
        self._values[position] = ON_STACK
        return position, self._results(position), set()

    def _judge(self, seen: set[int]) -> int:
        if self._misere:
            return int(not seen or 0 in seen)
        return next(value for value in itertools.count() if value not in seen)

    def _results(self, position: Hashable) -> Iterator[Hashable]:
        self._budget.check()
        results: object = self._function(position)
        if not isinstance(results, Iterable):
            raise TypeError(
                f"the game must return or yield positions, but gave {shown(results)} for {shown(position)}"
            )
        for result in results:
            # The moves themselves may never end.
            self._budget.check()
            yield _hashable(result)


def _hashable(position: Any) -> Any:
    return tuple(position) if type(position) is list else position


def _cycle(line: list[Hashable], repeated: Hashable) -> RuleFailedError:
    cycle = [*line[line.index(repeated) :], repeated]
    steps = map(shown, cycle) if len(cycle) <= 12 else [*map(shown, cycle[:6]), "…", *map(shown, cycle[-3:])]
    return RuleFailedError(f"the game has a cycle, so play may never end: {' -> '.join(steps)}")
