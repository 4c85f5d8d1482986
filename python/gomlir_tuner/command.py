"""The steps of `gomlir tune`."""

import argparse
import signal
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from gomlir_tuner import chart, verdict
from gomlir_tuner.program import Program, TuningError
from gomlir_tuner.search import Result, Search
from gomlir_tuner.space import format_settings

# Of the time, for trimming the best settings.
TRIM_SHARE = 0.15


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def tune(gomlir: str, args: argparse.Namespace, flags: list[str], scratch: Path) -> None:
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


def main(gomlir: str, args: argparse.Namespace, flags: list[str]) -> int:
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
