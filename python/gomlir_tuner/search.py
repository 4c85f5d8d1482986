"""The search, whose trials are kept in a journal so that it can be resumed."""

import hashlib
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

import optuna
from optuna.storages.journal import JournalFileBackend, JournalFileOpenLock, JournalStorage
from optuna.trial import FrozenTrial, TrialState

from gomlir_tuner.program import Program, RejectedError
from gomlir_tuner.space import AUTO, Knob, Settings

# A trial within this factor of the best is timed so many times.
CLOSE = 0.97
REPEATS = 4
# After the settings of whole packages, so many trials change a few knobs of the best at random.
WARM_UP = 24


@dataclass(frozen=True)
class Result:
    number: int
    settings: Settings
    # Over the untuned program; None if the trial was thrown out.
    speedup: float | None
    reason: str = ""
    # Many settings give the same program. Its latest speedup rests on the runs of all its trials.
    build: str = ""


def rank(results: list[Result]) -> list[Result]:
    """Gives each program once, with its fewest settings, and the fastest first."""
    programs: dict[str, Result] = {}
    for result in results:
        if result.speedup:
            simplest = min(programs.get(result.build, result), result, key=lambda each: len(each.settings))
            programs[result.build] = replace(simplest, speedup=result.speedup)
    return sorted(programs.values(), key=lambda result: -(result.speedup or 0))


class Search:
    def __init__(self, program: Program, journal: Path, identity: str, seed: int) -> None:
        self._program = program
        self._speedups: dict[Path, list[float]] = defaultdict(list)
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        # A tuner that was killed leaves its lock behind.
        lock = JournalFileOpenLock(str(journal), grace_period=3)
        self._study = optuna.create_study(
            storage=JournalStorage(JournalFileBackend(str(journal), lock)),
            study_name=hashlib.sha256(f"{program.untuned.name} {identity}".encode()).hexdigest(),
            direction="maximize",
            load_if_exists=True,
        )
        # A resumed search must not draw its first trials again.
        seed += len(self._study.trials)
        self._study.sampler = optuna.samplers.TPESampler(seed=seed, n_startup_trials=0)
        self._random = random.Random(seed)
        if "knobs" not in self._study.user_attrs:
            knobs = program.find_hot_knobs()
            self._study.set_user_attr("knobs", [(knob.keys, knob.values, knob.share) for knob in knobs])
        self.knobs = [
            Knob(tuple(keys), tuple(tuple(value) if isinstance(value, list) else value for value in values), share)
            for keys, values, share in self._study.user_attrs["knobs"]
        ]

    def _get_settings(self, choices: dict[str, int]) -> Settings:
        chosen = {knob.keys: knob.values[choices[knob.name]] for knob in self.knobs}
        return {keys: value for keys, value in chosen.items() if value != AUTO}

    def _describe(self, number: int, trial: FrozenTrial) -> Result:
        reason, build = (trial.user_attrs.get(key, "") for key in ("reason", "build"))
        return Result(number, self._get_settings(trial.params), trial.value, reason, build)

    def get_results(self) -> list[Result]:
        ended = self._study.get_trials(deepcopy=False, states=[TrialState.COMPLETE, TrialState.PRUNED])
        return [self._describe(number, trial) for number, trial in enumerate(ended, start=1)]

    def _get_best(self) -> Result:
        return rank([Result(0, {}, 1.0, build=self._program.untuned.name), *self.get_results()])[0]

    def _list_openings(self) -> Iterator[Settings]:
        """The highest value of each coarse knob, alone."""
        for knob in self.knobs:
            if len(knob.keys) == 3 or knob.keys[-1] == "tile":
                yield {knob.keys: knob.values[-1]}

    def _propose(self, number: int) -> Settings | None:
        """Most settings are best left alone, which a sampler takes long to learn. Gives None for the sampler's turn."""
        openings = list(self._list_openings())
        if number < len(openings):
            return openings[number]
        if number >= len(openings) + WARM_UP and number % 2:
            return None
        changed = self._random.choices(self.knobs, [knob.share for knob in self.knobs], k=self._random.randint(1, 3))
        return self._get_best().settings | {knob.keys: self._random.choice(knob.values) for knob in changed}

    def _measure(self, built: Path) -> float:
        """A program that is met again gets another pair of runs, so that one lucky run does not lead for ever."""
        if built == self._program.untuned:
            return 1.0
        speedups, best = self._speedups[built], self._get_best().speedup or 1
        before = len(speedups)
        while len(speedups) == before or (len(speedups) < REPEATS and median(speedups) > CLOSE * best):
            speedups.append(self._program.time(self._program.untuned) / self._program.time(built))
        built.unlink()
        return median(speedups)

    def run(self, trials: int | None, deadline: float, report: Callable[[Result, Result], None]) -> None:
        """Goes on until the journal has `trials`. `report` gets each result, and the best so far."""
        number = len(self.get_results())
        while self.knobs and (trials is None or number < trials) and time.monotonic() < deadline:
            if (proposal := self._propose(number)) is not None:
                self._study.enqueue_trial(
                    {knob.name: knob.values.index(proposal.get(knob.keys, AUTO)) for knob in self.knobs}
                )
            trial = self._study.ask()
            choices = {knob.name: trial.suggest_categorical(knob.name, range(len(knob.values))) for knob in self.knobs}
            try:
                built = self._program.build(self._get_settings(choices), deadline - time.monotonic())
                trial.set_user_attr("build", built.name)
                ended = self._study.tell(trial, self._measure(built))
            except RejectedError as rejection:
                trial.set_user_attr("reason", str(rejection))
                ended = self._study.tell(trial, state=TrialState.PRUNED)
            number += 1
            report(self._describe(number, ended), self._get_best())
