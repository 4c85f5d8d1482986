"""The command line of `gomlir tune`."""

import argparse
import re
import signal
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from gomlir_tuner.program import Program, TuningError
from gomlir_tuner.space import format_settings

OWN_FLAGS = ("o", "run", "trials", "time", "seed", "h", "help")
# Of the time, for trimming the best settings.
TRIM_SHARE = 0.15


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


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def tune(gomlir: str, args: argparse.Namespace, flags: list[str], scratch: Path) -> None:
    # They take a second to load, which --help should not.
    from gomlir_tuner import chart, verdict
    from gomlir_tuner.search import Result, Search

    deadline = time.monotonic() + args.time
    say("building, running and profiling the untuned program")
    program = Program(gomlir, flags, args.inputs, args.run, scratch)
    search = Search(program, args.o.with_suffix(".journal"), repr((flags, args.run)), args.seed)
    say(f"it takes {program.seconds:.2f} s; its hot places have {len(search.knobs)} settings")
    if earlier := search.get_results():
        say(f"resuming after {len(earlier)} trials")

    def report(result: Result, best: Result) -> None:
        outcome = f"{result.speedup:.2f} times as fast" if result.speedup else f"thrown out: {result.reason}"
        count = f"{result.number}/{args.trials}" if args.trials else result.number
        say(f"trial {count}: {outcome}; best {best.speedup:.2f}")

    search.run(args.trials, deadline - verdict.RUNS * program.seconds - TRIM_SHARE * args.time, report)
    results = search.get_results()
    say("timing the best again")
    found = verdict.judge(program, results, deadline)
    if found and found.holds:
        args.o.write_text(format_settings(found.settings, f"Measured {found.describe()}."), encoding="utf-8")
        print(f"{args.o}: {found.describe()}")
    else:
        args.o.write_text(format_settings({}, "The tuner found no gain."), encoding="utf-8")
        print(f"{args.o}: found no gain in {len(results)} trials", end="")
        print(f"; the best was {found.describe()}" if found else "")
    chart.draw(results, median(found.speedups) if found else None, args.o.with_suffix(".svg"))


def main(gomlir: str, *arguments: str) -> int:
    args, flags = parse(list(arguments))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with tempfile.TemporaryDirectory(prefix="gomlir-tune-") as scratch:
            tune(gomlir, args, flags, Path(scratch))
    except (TuningError, OSError) as error:
        say(f"gomlir tune: {error}")
        return 1
    except KeyboardInterrupt:
        say("interrupted; the same command resumes the search")
        return 128 + signal.SIGINT
    return 0
