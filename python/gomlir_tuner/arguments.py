"""The command line of `gomlir tune`. It needs none of the tuner's libraries, so --help works without them."""

import argparse
import re
from pathlib import Path

OWN_FLAGS = ("o", "run", "trials", "time", "seed", "h", "help")


def parse_duration(text: str) -> float:
    if not (match := re.fullmatch(r"(\d+(?:\.\d+)?)([smh])", text)):
        raise argparse.ArgumentTypeError("expected a number and a unit, as in 90s or 15m")
    return float(match[1]) * {"s": 1, "m": 60, "h": 3600}[match[2]]


def parse_count(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError("expected a positive number")
    return int(text)


def parse(arguments: list[str]) -> tuple[argparse.Namespace, list[str]]:
    """Also gives the flags for `gomlir build`."""
    parser = argparse.ArgumentParser(
        prog="gomlir tune",
        description="Profiles a program, searches its hot places, and writes the best settings for -tuning.",
        epilog="Other flags go to `gomlir build`, and take their values after `=`. The search is drawn in FILE.svg, "
        "and kept in FILE.journal, from which the same command resumes it.",
    )
    parser.add_argument("-o", type=Path, required=True, metavar="FILE.yaml", help="the tuning file to write")
    parser.add_argument("-run", metavar="COMMAND", help="a line for the shell, with {} for the program's path")
    parser.add_argument("-trials", type=parse_count, metavar="N", help="stop searching after so many")
    parser.add_argument("-time", type=parse_duration, default="14m", help="how long it may take; 14m by default")
    parser.add_argument("-seed", type=parse_count, default=1, metavar="N", help="for the search")
    parser.add_argument("inputs", nargs="*", default=["."], metavar="PACKAGE | FILE.go")
    own: list[str] = []
    flags: list[str] = []
    words = iter(arguments)
    for word in words:
        name, equals, value = word.lstrip("-").partition("=")
        if not word.startswith("-"):
            own.append(word)
        elif name in ("h", "help"):
            own.append("-h")
        elif name in OWN_FLAGS:
            own += [f"-{name}", value if equals else next(words, "")]
        elif name in ("tuning", "tuning-space", "overlay", "C"):
            parser.error(f"-{name} cannot be used here")
        else:
            flags.append(word)
    return parser.parse_intermixed_args(own), flags
