"""The tuner's decisions, with a program whose times are made up, and the command with a real one."""

import os
import random
import signal
import subprocess
import time
from pathlib import Path

import pytest
import yaml

from gomlir_tuner import verdict
from gomlir_tuner.program import Program, RejectedError
from gomlir_tuner.search import Result, Search, rank
from gomlir_tuner.space import Knob, format_settings

BUILD = Path(os.environ.get("GOMLIR_BUILD", Path(__file__).parents[2] / "build"))
GOMLIR = str(BUILD / "bin/gomlir")
LEVEL = ("packages", "main", "level")
UNROLL = ("packages", "main", "functions", "f", "loops", "for i := range a", "unroll")
TILE = (*UNROLL[:-1], "tile")
SOURCE = """package main

func main() {
	a := make([]uint32, 1000)
	for range 200000 {
		for i := range a {
			a[i] = a[i]*31 + uint32(i)
		}
	}
	println(a[999])
}
"""


class Model:
    seconds = 1.0

    def __init__(self, folder, cost):
        self.folder, self.cost, self.noise = folder, cost, random.Random(7)
        self.settings = {}
        self.untuned = self.build({})

    def find_hot_knobs(self):
        return [Knob(LEVEL, ("auto", 1, 3), 1), Knob(UNROLL, ("auto", 2, 4, 8), 0.9), Knob(TILE, ("auto", (8, 8)), 0.9)]

    def build(self, settings, seconds_left=None):
        path = self.folder / repr(sorted((keys[-1], value) for keys, value in settings.items()))
        path.touch()
        self.settings[path] = settings
        return path

    def time(self, built):
        return self.cost(self.settings[built]) * self.noise.uniform(0.95, 1.05)


def search(model, trials):
    found = Search(model, model.folder / "journal", "", 1)
    reported = []
    found.run(trials, time.monotonic() + 600, lambda result, _: reported.append(result.number))
    return found.get_results(), reported


def judge(model):
    return verdict.judge(model, search(model, 40)[0], time.monotonic() + 600)


def test_a_gain_is_found_and_what_harms_it_is_left_out(tmp_path):
    found = judge(Model(tmp_path, lambda s: (0.7 if s.get(UNROLL) == 4 else 1) * 1.2 ** len(s.keys() - {UNROLL})))
    assert found.holds
    assert found.settings == {UNROLL: 4}


def test_noise_is_no_gain(tmp_path):
    found = judge(Model(tmp_path, lambda _: 1))
    assert found is None or not found.holds


def test_a_rejected_trial_is_never_chosen(tmp_path):
    def cost(settings):
        if TILE in settings:
            raise RejectedError("its output differs")
        return 0.8 if LEVEL in settings else 1

    model = Model(tmp_path, cost)
    assert TILE not in judge(model).settings
    assert "its output differs" in {result.reason for result in search(model, 40)[0]}


def test_a_program_ranks_by_its_latest_runs_and_its_fewest_settings():
    lucky, good = Result(1, {LEVEL: 1}, 1.5, build="a"), Result(2, {UNROLL: 4}, 1.2, build="b")
    again = Result(3, {LEVEL: 1, UNROLL: 2}, 1.01, build="a")
    ranked = rank([lucky, good, again, Result(4, {}, None)])
    assert [(result.settings, result.speedup) for result in ranked] == [({UNROLL: 4}, 1.2), ({LEVEL: 1}, 1.01)]


def test_a_build_ends_with_the_search(module, tmp_path, monkeypatch):
    (tmp_path / "scratch").mkdir()
    program = Program(GOMLIR, [], ["."], None, tmp_path / "scratch")
    monkeypatch.setattr("gomlir_tuner.program.SHORTEST_LIMIT", 0)
    with pytest.raises(RejectedError, match="too long"):
        program.build({LEVEL: 3}, seconds_left=0)


def test_a_search_resumes(tmp_path):
    model = Model(tmp_path, lambda _: 1)
    first, _ = search(model, 5)
    second, reported = search(model, 8)
    assert second[:5] == first
    assert reported == [6, 7, 8]


def test_settings_nest_by_their_keys():
    loop = {"for i := range a": {"tile": [8, 8]}}
    assert yaml.safe_load(format_settings({TILE: (8, 8), LEVEL: 3}, "why")) == {
        "version": 1,
        "packages": {"main": {"level": 3, "functions": {"f": {"loops": loop}}}},
    }


@pytest.fixture
def module(tmp_path, monkeypatch):
    folder = tmp_path / "module"
    folder.mkdir()
    (folder / "go.mod").write_text("module example.com/work\n\ngo 1.26\n")
    (folder / "main.go").write_text(SOURCE)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("GOMLIRCACHE", os.environ.get("GOMLIRCACHE", str(BUILD / "cache")))
    return folder


@pytest.mark.parametrize(("script", "reason"), [("echo other", "output differs"), ("sleep 600", "takes too long")])
def test_a_trial_that_misbehaves_is_thrown_out(module, tmp_path, script, reason):
    (tmp_path / "scratch").mkdir()
    program = Program(GOMLIR, [], ["."], None, tmp_path / "scratch")
    impostor = tmp_path / "impostor"
    impostor.write_text(f"#!/bin/sh\n{script}\n")
    impostor.chmod(0o755)
    with pytest.raises(RejectedError, match=reason):
        program.time(impostor)


def test_the_command_is_interrupted_and_resumed(module):
    command = [GOMLIR, "tune", "-o", "best.yaml", "-run", "{} ignored", "-trials"]
    with subprocess.Popen([*command, "1000", "."], stderr=subprocess.PIPE, text=True) as first:
        assert any(line.startswith("trial 2/1000: ") for line in first.stderr)
        first.send_signal(signal.SIGINT)
        assert "the same command resumes" in first.stderr.read()
    assert not Path("best.yaml").exists()

    second = subprocess.run([*command, "4", "."], capture_output=True, text=True, check=True)
    assert "resuming after" in second.stderr
    assert "trial 1/" not in second.stderr
    assert "<svg" in Path("best.svg").read_text()
    tuned = subprocess.run([GOMLIR, "run", "-tuning=best.yaml", "."], capture_output=True, check=True)
    assert tuned.stderr == subprocess.run([GOMLIR, "run", "."], capture_output=True, check=True).stderr


@pytest.mark.parametrize(
    ("run", "message"),
    [("true", "did not start the program"), ("{}; date +%N", "differs from run to run"), ("exit 3", "status 3")],
)
def test_a_workload_that_cannot_be_tuned_is_an_error(module, run, message):
    outcome = subprocess.run([GOMLIR, "tune", "-o", "best.yaml", "-run", run], capture_output=True, text=True)
    assert outcome.returncode == 1
    assert message in outcome.stderr
