#!/usr/bin/env python3
"""Compares what random programs print when gc builds them, and when gomlir does at -O0 and -O2."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from randomgo.program import generate

BUILDS = {"gc": ["go", "build"], "-O0": ["gomlir", "build", "-O0"], "-O2": ["gomlir", "build", "-O2"]}
SEEDS_PER_PROGRAM = 10
TIME_LIMIT = 600


def run(command: list[str], folder: str) -> tuple[bool, list[str]]:
    outcome = subprocess.run(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=TIME_LIMIT, check=False
    )
    return outcome.returncode == 0, outcome.stdout.decode(errors="replace").splitlines()


def compare(seeds: range) -> list[str]:
    """Gives a complaint for each build that fails or differs from gc's."""
    complaints: list[str] = []
    wanted: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "main.go").write_text(generate(seeds))
        for name, build in BUILDS.items():
            succeeded, lines = run([*build, "-o", "main", "main.go"], folder)
            if succeeded:
                succeeded, lines = run(["./main"], folder)
            if not succeeded or len(lines) != len(seeds):
                return [f"seeds {seeds.start} to {seeds[-1]} fail with {name}:", *lines[-20:]]
            wanted = wanted or lines
            complaints += [
                f"{name}: {got}\n gc: {want}" for got, want in zip(lines, wanted, strict=True) if got != want
            ]
    return complaints


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("count", type=int, nargs="?", default=1, help="how many seeds")
    parser.add_argument("--print", action="store_true", help="print the program instead")
    args = parser.parse_args()
    seeds = range(args.first, args.first + args.count)
    if args.print:
        sys.stdout.write(generate(seeds))
        return 0

    failed = False
    for start in range(0, len(seeds), SEEDS_PER_PROGRAM):
        for complaint in compare(seeds[start : start + SEEDS_PER_PROGRAM]):
            print(complaint, flush=True)
            failed = True
    print(f"{len(seeds)} seeds: {'some differ' if failed else 'all agree'}")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
