"""Positions, diagnostics and exceptions."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Position:
    """A place in a file. Lines and columns count from 1, and columns count bytes."""

    file: str
    line: int
    column: int
    inlined_at: Position | None = None
    """The call whose inlining brought the code to where it is."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """What the compiler has to say about a place."""

    message: str
    position: Position | None = None
    severity: Literal["error", "warning", "remark", "note"] = "error"
    notes: tuple[Diagnostic, ...] = ()
    """Related places."""

    def __str__(self) -> str:
        place = f"{self.position}: " if self.position else ""
        severity = "" if self.severity == "error" else f"{self.severity}: "
        return "\n".join([place + severity + self.message, *map(str, self.notes)])


class Error(Exception):
    """The base of gomlir's exceptions."""


class DiagnosticError(Error):
    """Go source or IR is wrong, or a pass or a build failed."""

    # Tracebacks show this.
    __module__ = "gomlir"

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    @property
    def position(self) -> Position | None:
        """Where the first error is."""
        return next((each.position for each in self.diagnostics if each.severity == "error"), None)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics)) or "failed without a diagnostic"


class StaleHandleError(Error, ReferenceError):
    """An op, a value, a block or a region was used after it had been erased."""

    __module__ = "gomlir"


class CrashError(Error):
    """The compiler crashed, which is a bug in it. The module that it was working on is lost."""

    __module__ = "gomlir"
