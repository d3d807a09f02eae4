"""Proofs that can be stored, and checked again from nothing."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

from . import _engine
from ._arguments import FilePath, Limits, budget
from ._display import Result
from ._language import Voice


@dataclass(frozen=True, repr=False)
class Certificate:
    """A claim about a game, with the rule and the evidence that prove it."""

    json: str
    """The text to store, which `verify` and `nimlab verify` check."""
    graphviz: str | None
    """Its automaton in the DOT language, if the evidence is one."""
    walnut: str | None
    """Its automaton for the theorem prover Walnut, if the evidence is one."""
    walnut_commands: str | None = None
    """The commands that prove the claim in Walnut, given `walnut` as `Automata Library/claimed.txt`."""

    def save(self, path: FilePath) -> None:
        """Replaces the file atomically."""
        _engine.replace_file(path, self.json.encode())

    def __repr__(self) -> str:
        return f"<Certificate of {len(self.json)} characters>"


@dataclass(frozen=True, repr=False)
class Verification(Result):
    """What `verify` concluded. It is true if the certificate is valid."""

    valid: bool
    rule: str
    """The rule text that the claim is about."""
    other_rule: str | None
    """The second rule, if the claim is that two games are the same."""
    claim: str
    fault: str | None
    """Why the evidence does not prove the claim."""

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        say, translate = self._voice.say, self._voice.translate
        claim = _plain(translate(self.claim))
        if self.valid:
            lines = [say("answer-valid", claim=claim)]
        else:
            lines = [say("answer-invalid", fault=_plain(translate(self.fault or "")), claim=claim)]
        for heading, rule in ("answer-in-game", self.rule), ("answer-in-other-game", self.other_rule):
            if rule:
                lines += [say(heading), *(f"  {_plain(line)}" for line in rule.splitlines() if line)]
        return "\n".join(lines)


def _plain(line: str) -> str:
    """A stranger's file must not drive the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", line)


def verify(certificate: Certificate | FilePath, **limits: Unpack[Limits]) -> Verification:
    """Checks a certificate, its JSON text or its file from nothing.

    Text that is no certificate raises `BadInputError`. A false proof does not: it is not `valid`.
    """
    match certificate:
        case Certificate():
            stored = certificate.json.encode()
        case str() if certificate.lstrip().startswith("{"):
            stored = certificate.encode()
        case None:
            raise TypeError("there is no certificate: only a proved claim has one")
        case _:
            stored = Path(certificate).read_bytes()
    fields = json.loads(_engine.verify(stored, budget(limits)))
    return Verification(
        fields["valid"], fields["rule"], fields.get("other_rule"), fields["claim"], fields.get("fault")
    )._in(Voice.of(fields))
