"""What the tests of the package share."""

from functools import cache
from pathlib import Path

import gomlir

ROOT = Path(__file__).resolve().parents[2]
SQUARES = Path(__file__).resolve().parent / "Inputs/squares.go"


@cache
def _import_squares() -> gomlir.Module:
    return gomlir.import_go(SQUARES)


def squares() -> gomlir.Module:
    """A module that the caller may change. Its program prints `total 28`."""
    return _import_squares().copy()


def import_source(folder: Path, source: str) -> gomlir.Module:
    (folder / "main.go").write_text(source)
    return gomlir.import_go(folder / "main.go")


def only(scope: gomlir.Operation | gomlir.Module, name: str) -> gomlir.Operation:
    (op,) = scope.walk(name)
    return op


def line_of(text: str) -> int:
    """The line of squares.go that has this text."""
    (number,) = (n for n, line in enumerate(SQUARES.read_text().splitlines(), 1) if text in line)
    return number
