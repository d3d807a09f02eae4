"""The exceptions: one for each kind of the engine's errors."""


class NimlabError(Exception):
    """The base of nimlab's exceptions. After any of them, nothing is claimed about the game."""

    location: tuple[int, int] | None
    """The line and column in the rule text, both from 1, if the error points there."""

    def __init__(self, message: str, location: tuple[int, int] | None = None) -> None:
        super().__init__(message)
        self.location = location


class BadInputError(NimlabError, ValueError):
    """The game, position or request is wrong, or past a stated limit."""


class RuleFailedError(NimlabError):
    """The rule failed on some position, or can return to one."""


class NoAnswerError(NimlabError):
    """The question is good, and its answer is unknown."""


class OutOfReachError(NoAnswerError):
    """No exact method reaches this size."""


class OutOfTimeError(NoAnswerError):
    """The time limit passed."""


class OutOfMemoryError(NoAnswerError):
    """The work does not fit in the memory limit."""
