"""Runs the programs that the package carries."""

import os
import re
import signal
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

from gomlir._diagnostics import CrashError, Diagnostic, DiagnosticError, Position

StrPath = str | os.PathLike[str]

_FOLDER = Path(__file__).parent / "bin"
_LOCATED = re.compile(r"(\s*)(.+?):(\d+)(?::(\d+))?: (?:(error|warning|remark|note): )?(.*)")


def _parse_diagnostics(text: str, folder: Path) -> list[Diagnostic]:
    """Read what a tool that ran in `folder` wrote to standard error."""
    found: list[Diagnostic] = []
    for line in text.splitlines():
        if match := _LOCATED.fullmatch(line):
            indent, file, row, column, stated, message = match.groups()
            position = Position(os.path.normpath(folder / file), int(row), int(column or 0))
            severity: Any = stated or "error"
            if found and (indent or severity == "note"):
                found[-1] = replace(found[-1], notes=(*found[-1].notes, Diagnostic(message, position, "note")))
            else:
                found.append(Diagnostic(message, position, severity))
        elif found and line[:1].isspace():
            found[-1] = replace(found[-1], message=f"{found[-1].message}\n{line}")
        elif line and not line.startswith("# "):
            found.append(Diagnostic(line))
    return found


def run_tool(name: str, arguments: Sequence[StrPath], folder: Path, arch: str | None) -> bytes:
    """Return the tool's standard output, or raise what it reports. `arch` takes the place of GOARCH."""
    result = subprocess.run(
        [_FOLDER / name, *arguments],
        cwd=folder,
        env={**os.environ, "GOARCH": arch} if arch else os.environ,
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    errors = result.stderr.decode(errors="replace")
    if result.returncode < 0:
        raise CrashError(f"{name} ended with signal {-result.returncode}\n{errors}")
    if result.returncode > 0:
        raise DiagnosticError(_parse_diagnostics(errors, folder))
    sys.stderr.write(errors)
    return result.stdout


def _become(name: str) -> NoReturn:
    os.environ.setdefault("GOMLIR_PYTHON", sys.executable)
    # Python ignores these, and so would the tool and the programs that it starts.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    os.execv(_FOLDER / name, [str(_FOLDER / name), *sys.argv[1:]])


def run_gomlir() -> NoReturn:
    _become("gomlir")


def run_go_opt() -> NoReturn:
    _become("go-opt")


def run_go_translate() -> NoReturn:
    _become("go-translate")


def run_go_reduce() -> NoReturn:
    _become("go-reduce")


def run_go_lsp_server() -> NoReturn:
    _become("go-lsp-server")
