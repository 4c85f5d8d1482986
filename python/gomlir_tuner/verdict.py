"""Decides whether a gain is real. The best of many noisy trials always looks like one, so it is timed afresh."""

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from gomlir_tuner.program import Program, RejectedError
from gomlir_tuner.search import Result, rank
from gomlir_tuner.space import Settings

FINALISTS = 3
FINAL_PAIRS = 5
TRIM_PAIRS = 3
PAIRS = 15
# By chance, so many of those pairs are won less than one time in fifty.
LEAST_WINS = 12
LEAST_SPEEDUP = 1.02
# How many runs of the program all of this takes, apart from trimming.
RUNS = 2 * (FINALISTS * FINAL_PAIRS + PAIRS)


@dataclass(frozen=True)
class Verdict:
    settings: Settings
    speedups: list[float]

    @property
    def wins(self) -> int:
        return sum(speedup > 1 for speedup in self.speedups)

    @property
    def holds(self) -> bool:
        return self.wins >= LEAST_WINS and median(self.speedups) >= LEAST_SPEEDUP

    def describe(self) -> str:
        return f"{median(self.speedups):.2f} times as fast as untuned, and faster in {self.wins} of {PAIRS} paired runs"


def compare(program: Program, old: Path, new: Path, pairs: int) -> list[float]:
    """Gives the speedup in each pair of runs. The two take turns at going first."""
    speedups = []
    for pair in range(pairs):
        times = [program.time(built) for built in ((old, new) if pair % 2 else (new, old))]
        speedups.append(times[0] / times[1] if pair % 2 else times[1] / times[0])
    return speedups


def _choose(program: Program, results: list[Result]) -> Settings | None:
    finalists: list[tuple[float, Settings]] = []
    for result in rank(results)[:FINALISTS]:
        if (result.speedup or 0) >= LEAST_SPEEDUP:
            with suppress(RejectedError):
                speedups = compare(program, program.untuned, program.build(result.settings), FINAL_PAIRS)
                finalists.append((median(speedups), result.settings))
    return max(finalists, key=lambda finalist: finalist[0])[1] if finalists else None


def _keeps_up(program: Program, old: Path, new: Path) -> bool:
    """Noise only adds time, so among a few runs the shortest says the most."""
    old_times, new_times = zip(*((program.time(old), program.time(new)) for _ in range(TRIM_PAIRS)), strict=True)
    return bool(min(new_times) < LEAST_SPEEDUP * min(old_times))


def _trim(program: Program, settings: Settings, deadline: float) -> Settings:
    """Leaves out the settings that do nothing, so that people can read the file."""
    built = program.build(settings)
    for keys in reversed(list(settings)):
        if time.monotonic() > deadline:
            break
        fewer = {other: value for other, value in settings.items() if other != keys}
        with suppress(RejectedError):
            simpler = program.build(fewer)
            if simpler == built or _keeps_up(program, built, simpler):
                settings, built = fewer, simpler
    return settings


def judge(program: Program, results: list[Result], deadline: float) -> Verdict | None:
    """Gives None if no trial is worth timing again."""
    with suppress(RejectedError):
        if chosen := _choose(program, results):
            settings = _trim(program, chosen, deadline - 2 * PAIRS * program.seconds)
            return Verdict(settings, compare(program, program.untuned, program.build(settings), PAIRS))
    return None
