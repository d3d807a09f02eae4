import os
from typing import Any, Self, TypeAlias, final

from numpy.typing import NDArray

_Vary: TypeAlias = list[tuple[str, int, int]]

__all__ = [
    "VERSION",
    "Budget",
    "Family",
    "Game",
    "Survey",
    "check",
    "cores",
    "count_losses",
    "decimal",
    "discover",
    "integer",
    "plot",
    "run_job",
    "solve",
    "table",
    "verify",
]

VERSION: str

@final
class Budget:
    def __new__(cls, time_limit: float | None, memory_limit: str | None, threads: int | None) -> Self: ...
    @property
    def memory_limit(self) -> int | None: ...
    def check(self) -> None: ...
    def cancel(self) -> None: ...

@final
class Game:
    def __new__(cls, text: str, values: list[tuple[str, str]]) -> Self: ...

@final
class Family:
    @staticmethod
    def octal(digits: int) -> Family: ...
    @staticmethod
    def subtraction(max: int) -> Family: ...
    @staticmethod
    def grid(game: Game, vary: _Vary) -> Family: ...
    @staticmethod
    def of(games: list[str]) -> Family: ...
    @staticmethod
    def from_lines(text: bytes) -> Family: ...

@final
class Survey:
    def __new__(
        cls,
        family: Family,
        discover: bool,
        heaps: int | None,
        each_game: Budget,
        output: str | os.PathLike[str] | None,
        budget: Budget,
    ) -> Self: ...
    def games(self) -> int: ...
    def rows(self) -> list[str]: ...
    def job(self, index: int) -> str: ...
    def record(self, row: str) -> None: ...
    def close(self) -> None: ...

def cores() -> int: ...
def decimal(number: int) -> str: ...
def integer(decimal: str) -> int: ...
def solve(game: Game, heaps: list[int], options: dict[str, object], budget: Budget) -> str: ...
def table(
    game: Game, extent: dict[str, object], grundy: bool, losing: bool, budget: Budget
) -> NDArray[Any]: ...
def count_losses(game: Game, extent: dict[str, object], budget: Budget) -> int: ...
def plot(game: Game, picture: dict[str, object], budget: Budget) -> tuple[bytes, str, str]: ...
def check(
    game: Game,
    claim: tuple[str, bool] | Game,
    heaps: int | None,
    max: int | None,
    vary: _Vary,
    budget: Budget,
) -> str: ...
def discover(game: Game, heaps: int | None, periods_only: bool, budget: Budget) -> str: ...
def verify(certificate: bytes, budget: Budget) -> str: ...
def run_job(job: str, budget: Budget) -> str: ...
