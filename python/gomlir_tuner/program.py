"""Builds, runs and profiles the program that is being tuned."""

import hashlib
import json
import os
import shlex
import signal
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gomlir_tuner.space import Knob, Settings, format_settings, read_hot_knobs

# A trial may take so many times as long as the untuned program, and a second more.
PATIENCE = 3
# A build, too, must end with the search, unless it is quicker than this.
SHORTEST_LIMIT = 10
LONGEST_BUILD = 300

# This joins package main for one build. Its names must clash with none of the program's.
PROFILER = """package main

import (
	gomlir_tuner_os "os"
	gomlir_tuner_pprof "runtime/pprof"
	_ "unsafe"
)

//go:linkname gomlir_tuner_atExit runtime.atExit
func gomlir_tuner_atExit(hook func())

func init() {
	file, err := gomlir_tuner_os.CreateTemp(%s, "*.pprof")
	if err == nil && gomlir_tuner_pprof.StartCPUProfile(file) == nil {
		gomlir_tuner_atExit(gomlir_tuner_pprof.StopCPUProfile)
	}
}
"""


class TuningError(Exception):
    """Ends the tuner."""


class RejectedError(Exception):
    """Ends a trial."""


@dataclass(frozen=True)
class Outcome:
    seconds: float
    status: int
    output: bytes
    errors: bytes


def execute(command: list[str], seconds: float | None, env: dict[str, str] | None = None) -> Outcome:
    start = time.perf_counter()
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, env=env, process_group=0
    ) as process:
        try:
            output, errors = process.communicate(timeout=seconds)
        except subprocess.TimeoutExpired:
            raise RejectedError("it takes too long") from None
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    return Outcome(time.perf_counter() - start, process.returncode, output, errors)


class Program:
    def __init__(self, gomlir: str, flags: list[str], inputs: list[str], command: str | None, scratch: Path) -> None:
        self._gomlir, self._flags, self._inputs, self._command, self._scratch = gomlir, flags, inputs, command, scratch
        (scratch / "current").mkdir()
        # The go command's rules name the program.
        self._build("-o", f"{scratch / 'current'}/", *inputs)
        built = list((scratch / "current").iterdir())
        if len(built) != 1:
            raise TuningError("name exactly one package main")
        self._current = built[0]
        self.untuned = self._keep(self._current)
        first, second = self._start(self.untuned, None), self._start(self.untuned, None)
        if first.status != 0:
            raise TuningError(
                f"the untuned program ends with status {first.status}\n{first.errors.decode(errors='replace')}"
            )
        if first.output != second.output:
            raise TuningError("the untuned program's output differs from run to run, so no trial could be checked")
        self._expected = second
        self._checks_errors = first.errors == second.errors

    @property
    def seconds(self) -> float:
        return self._expected.seconds

    def _build(self, *arguments: str, seconds: float | None = None) -> None:
        outcome = execute([self._gomlir, "build", *self._flags, *arguments], seconds)
        if outcome.status != 0:
            raise TuningError(outcome.errors.decode(errors="replace").strip())

    def _keep(self, built: Path) -> Path:
        """Settings that make no difference so share one file, and its times."""
        return built.replace(self._scratch / hashlib.sha256(built.read_bytes()).hexdigest())

    def build(self, settings: Settings, seconds_left: float = LONGEST_BUILD) -> Path:
        limit = min(max(seconds_left, SHORTEST_LIMIT), LONGEST_BUILD)
        tuning, built = self._scratch / "trial.yaml", self._scratch / "trial"
        tuning.write_text(format_settings(settings), encoding="utf-8")
        try:
            self._build(f"-tuning={tuning}", "-o", str(built), *self._inputs, seconds=limit)
        except TuningError as error:
            said = [line for line in str(error).splitlines() if not line.startswith("#")]
            raise RejectedError(f"it does not build: {said[0] if said else 'the compiler crashed'}") from None
        return self._keep(built)

    def _start(self, program: Path, seconds: float | None) -> Outcome:
        # Every build runs under one path, which the program may print.
        self._current.unlink(missing_ok=True)
        self._current.hardlink_to(program)
        if self._command is None:
            return execute([str(self._current)], seconds)
        path = shlex.quote(str(self._current))
        command = self._command
        if "{}" in command:
            command = command.replace("{}", path)
        elif command.split()[:1] == [f"./{self._current.name}"]:
            command = command.replace(f"./{self._current.name}", path, 1)
        env = {**os.environ, "PATH": f"{self._current.parent}{os.pathsep}{os.environ.get('PATH', '')}"}
        return execute(["/bin/sh", "-c", command], seconds, env)

    def time(self, program: Path) -> float:
        is_untuned = program == self.untuned
        outcome = self._start(program, None if is_untuned else PATIENCE * self.seconds + 1)
        expected = self._expected
        if (outcome.status, outcome.output) != (0, expected.output) or (
            self._checks_errors and outcome.errors != expected.errors
        ):
            if is_untuned:
                raise TuningError("the untuned program's output has changed")
            raise RejectedError("its output differs")
        return outcome.seconds

    def _build_profiled(self, profiles: Path) -> Path:
        inputs = self._inputs
        if inputs[0].endswith(".go"):
            added = Path(inputs[0]).with_name("gomlir_tuner.go")
            inputs = [*inputs, str(added)]
        else:
            tags = [flag for flag in self._flags if flag.lstrip("-").startswith(("tags=", "mod=", "modfile="))]
            folder = execute([self._gomlir, "list", *tags, "-f={{.Dir}}", *inputs], None).output
            added = Path(os.fsdecode(folder).strip(), "gomlir_tuner.go")
        source, overlay, built = (self._scratch / name for name in ("profiler.go", "overlay.json", "profiled"))
        source.write_text(PROFILER % json.dumps(str(profiles), ensure_ascii=False), encoding="utf-8")
        overlay.write_text(json.dumps({"Replace": {str(added.absolute()): str(source)}}))
        self._build(f"-overlay={overlay}", "-o", str(built), *inputs)
        return built

    def find_hot_knobs(self) -> list[Knob]:
        profiles, space = self._scratch / "profiles", self._scratch / "space.yaml"
        profiles.mkdir()
        self._start(self._build_profiled(profiles), None)
        profile = max(profiles.iterdir(), key=lambda path: path.stat().st_size, default=None)
        if profile is None:
            raise TuningError("-run did not start the program: write {} where its path belongs")
        self._build(f"-pgo={profile}", f"-tuning-space={space}", "-o", str(self._scratch / "unused"), *self._inputs)
        return read_hot_knobs(space)
