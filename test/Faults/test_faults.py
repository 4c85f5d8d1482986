"""Whatever happens to a build or to its cache, the next build is right or fails with the cause."""

import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest

BUILD = Path(os.environ.get("GOMLIR_BUILD", Path(__file__).resolve().parents[2] / "build"))
GOMLIR = BUILD / "bin/gomlir"
PACKAGES = 6
ANSWER = f"{sum(range(PACKAGES))}\n"
DAY = 24 * 3600


class Project:
    """A module with a cache and a folder for temporary files, all its own."""

    def __init__(self, root):
        self.folder, self.cache, self.scratch = root / "module", root / "cache", root / "tmp"
        self.scratch.mkdir()
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("GOMLIR")}
        self.env.update(GOMLIRCACHE=str(self.cache), TMPDIR=str(self.scratch), GOMLIRFLAGS="-O0", CGO_ENABLED="0")
        self.env.update(GOFLAGS="-buildvcs=false", GOTOOLCHAIN="local", GOWORK="off")
        self.write("go.mod", "module example\n\ngo 1.26\n")
        for n in range(PACKAGES):
            below = (f'import "example/p{n - 1}"', f"p{n - 1}.Sum()") if n else ("", "0")
            self.write(f"p{n}/p.go", f"package p{n}\n{below[0]}\nfunc Sum() int {{ return {n} + {below[1]} }}\n")
        last = f"p{PACKAGES - 1}"
        self.write("main.go", f'package main\nimport "example/{last}"\nfunc main() {{ println({last}.Sum()) }}\n')

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def start(self, *command, **env):
        return subprocess.Popen(
            ["env", "--default-signal", *command],
            cwd=self.folder,
            env={**self.env, **env},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            process_group=0,
        )

    def run(self, *command, **env):
        with self.start(*command, **env) as process:
            said = process.communicate()[0]
        return process.returncode, said

    def build(self, *flags, answer=ANSWER, **env):
        """Checks the program, and gives the packages that were compiled."""
        (self.folder / "app").unlink(missing_ok=True)
        status, said = self.run(GOMLIR, "build", "-v", "-o", "app", *flags, **env)
        assert status == 0, said
        assert self.run("./app") == (0, answer)
        return said.split()

    def entries(self):
        return set(self.cache.glob("??/*"))

    def leftovers(self):
        return [*self.scratch.iterdir(), *self.cache.rglob("*.tmp"), *self.folder.rglob("*.tmp")]


@pytest.fixture(scope="module")
def runtime_cache(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("runtime"))
    project.write("main.go", "package main\nfunc main() {}\n")
    project.build(answer="")
    return project.cache


@pytest.fixture
def project(tmp_path, runtime_cache):
    project = Project(tmp_path)
    shutil.copytree(runtime_cache, project.cache)
    return project


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.001)


def test_a_build_killed_at_any_moment(project):
    before = project.entries()
    project.build()
    made = project.entries() - before
    # Each round dies once so many more files have appeared in the cache.
    for count in range(0, len(made) + 1, 3):
        for path in project.entries() - before:
            path.unlink()
        with project.start(GOMLIR, "build", "-o", "app") as process:
            wait_for(lambda count=count: len(project.entries() - before) >= count or process.poll() is not None)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        assert project.run("./app") == (0, ANSWER)
        project.build()


def test_eight_builds_on_one_cache(project):
    processes = [project.start(GOMLIR, "build", "-v", "-o", f"app{n}") for n in range(8)]
    compiled = [name for process in processes for name in process.communicate()[0].split()]
    assert [process.returncode for process in processes] == [0] * 8
    assert sorted(compiled) == ["example", *(f"example/p{n}" for n in range(PACKAGES))]
    assert len({(project.folder / f"app{n}").read_bytes() for n in range(8)}) == 1
    assert project.run("./app0") == (0, ANSWER)


def flip(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 4]) + data[middle + 1 :]


@pytest.mark.parametrize("damage", [flip, lambda data: data[:-1], lambda data: data[: len(data) // 2], lambda _: b""])
def test_a_damaged_entry_is_made_again(project, damage):
    before = project.entries()
    project.build()
    made = project.entries() - before
    program = (project.folder / "app").read_bytes()
    kinds = {path.suffix for path in made}
    assert kinds >= {".o", ".sum", ".export", ".manifest", ".ref"}
    for kind in kinds:
        for path in made:
            if path.suffix == kind:
                path.write_bytes(damage(path.read_bytes()))
        project.build()
        assert (project.folder / "app").read_bytes() == program
        assert project.build() == []


def test_a_damaged_list_of_standard_packages(project):
    (project.folder / "go.mod").unlink()
    project.write("script.go", "package main\nfunc main() { println(7) }\n")
    project.build("script.go", answer="7\n")
    lists = list(project.cache.glob("??/*.list"))
    assert lists
    for path in lists:
        path.write_bytes(path.read_bytes().replace(b'"GoFiles"', b'"GoFilez"'))
    project.build("script.go", answer="7\n")


def run_with_mounts(project, script):
    launcher = ["unshare", "--map-root-user", "--mount"]
    if project.run(*launcher, "mount", "-t", "tmpfs", "none", project.scratch)[0] != 0:
        pytest.skip("the kernel allows no mounts")
    return project.run(*launcher, "sh", "-ec", script, GOMLIR=str(GOMLIR))[1]


@pytest.mark.parametrize("room", ["4k", "40k"])
def test_a_full_disk_under_the_cache(project, room):
    said = run_with_mounts(
        project,
        f"""mkdir small && mount -t tmpfs -o size=200m none small && cp -r $GOMLIRCACHE small/cache
        export GOMLIRCACHE=$PWD/small/cache
        head -c {room} /dev/zero > small/room && ! cat /dev/zero > small/filler 2> /dev/null && rm small/room
        $GOMLIR build -o app || echo status $?
        find small -name '*.tmp' -printf 'left %p\n'
        rm small/filler && $GOMLIR build -o app && ./app""",
    )
    assert re.search(r"write .*/small/cache/.*: no space left on device\n(.*\n)*status 1\n" + ANSWER + "$", said), said


def test_a_full_disk_under_the_output(project):
    said = run_with_mounts(
        project,
        """mkdir small && mount -t tmpfs -o size=16k none small
        $GOMLIR build -o small/app || echo status $?
        ls small""",
    )
    assert re.search("(?i)small/app.*no space left on device\nstatus 1\n$", said), said


def test_a_limit_on_the_size_of_files(project):
    project.write("p0/table.go", 'package p0\nvar Table = "' + "x" * 100_000 + '"\n')
    status, said = project.run("sh", "-c", f"ulimit -f 64 && exec {GOMLIR} build -o app")
    assert (status, "file too large" in said, project.leftovers()) == (1, True, [])
    project.build()


def test_a_cache_that_cannot_be_written(project):
    read_only = "mount --bind -o ro $GOMLIRCACHE $GOMLIRCACHE && $GOMLIR build -o app && ./app"
    assert re.search(r"/cache/.*: read-only file system", run_with_mounts(project, read_only))
    project.build()
    (project.folder / "app").unlink()
    assert run_with_mounts(project, read_only) == ANSWER


def test_a_cache_that_cannot_be_made(project):
    said = project.run(GOMLIR, "build", GOMLIRCACHE="/dev/null/cache")
    assert said == (1, "gomlir: cannot create /dev/null/cache for the build cache: not a directory\n")


def test_a_change_of_gomlir(project):
    project.build()
    assert "example/p0" in project.build(GOMLIR_COMPILER_ID="another")


def test_a_change_of_a_flag(project):
    project.write("main.go", 'package main\nvar word = "a"\nfunc main() { println(word) }\n')
    project.write("tagged.go", '//go:build tagged\npackage main\nfunc init() { word = "tagged" }\n')
    project.build(answer="a\n")
    assert project.build("-ldflags=-X main.word=b", answer="b\n") == ["example"]
    assert project.build("-tags=tagged", answer="tagged\n") == ["example"]
    assert project.build(answer="a\n") == []


def test_a_change_of_go(project, tmp_path):
    old = Path(project.run(GOMLIR, "env", "GOROOT")[1].strip()).resolve()
    new = tmp_path / "go"
    subprocess.run(["cp", "--recursive", "--symbolic-link", "--no-preserve=mode", old, new], check=True)
    project.write("main.go", 'package main\nimport "unicode/utf16"\nfunc main() { println(utf16.RuneLen(1)) }\n')
    project.build(answer="1\n", GOROOT=str(new))
    source = new / "src/unicode/utf16/utf16.go"
    source.unlink()
    source.write_text("package utf16\nfunc RuneLen(r rune) int { return 9 }\n")
    project.build(answer="9\n", GOROOT=str(new))
    project.build(answer="1\n")

    (new / "VERSION").unlink()
    (new / "VERSION").write_text("go1.27.0\n")
    assert project.run(GOMLIR, "build", GOROOT=str(new)) == (
        1,
        "gomlir: Go 1.26 is required, but the go command is go1.27.0\n",
    )


def test_a_change_of_a_plugin(project):
    plugin = Path(shutil.copy(BUILD / "plugins/Shake.so", project.folder))
    flags = ["-load-pass-plugin=Shake.so", "-pass=shake"]
    assert len(project.build(*flags)) == PACKAGES + 1
    assert project.build(*flags) == []
    plugin.write_bytes(plugin.read_bytes() + b"\0")
    assert len(project.build(*flags)) == PACKAGES + 1


@pytest.mark.parametrize(
    ("send", "number"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGINT), (os.kill, signal.SIGTERM)]
)
def test_an_interrupt_leaves_nothing(project, send, number):
    # This linker has a file, and a child of its own, and never ends.
    pids = project.folder / "pids"
    script = f"#!/bin/sh\nenv --default-signal sleep 600 &\necho $$ $! > {pids}.new && mv {pids}.new {pids}\nwait\n"
    project.write("cc", script).chmod(0o755)
    with project.start(GOMLIR, "run", "-ldflags=-linkmode=external", ".", CC=str(project.folder / "cc")) as process:
        wait_for(pids.exists)
        assert project.leftovers()
        send(process.pid, number)
        assert (process.communicate()[0], process.returncode) == ("", -number)
    if send is os.killpg:
        # The terminal's signal may orphan the child before gomlir hears of it.
        wait_for(lambda: not any(is_running(pid) for pid in pids.read_text().split()))
    assert not any(is_running(pid) for pid in pids.read_text().split())
    assert project.leftovers() == []
    project.build()


def is_running(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path("/proc", pid, "stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


def test_a_program_ends_with_gomlir_run(project):
    project.write("main.go", 'package main\nfunc main() { println("started"); for {} }\n')
    with project.start(GOMLIR, "run", ".") as process:
        assert process.stdout.readline() == "started\n"
        process.terminate()
        # The program holds the pipe open while it lives.
        assert (process.communicate()[0], process.returncode) == ("", -signal.SIGTERM)
    assert project.leftovers() == []


def test_the_cache_trims_itself(project):
    project.build()
    stale = project.entries()
    project.write("p0/p.go", "package p0\nfunc Sum() int { return 100 }\n")
    killed = next(iter(stale)).with_suffix(".o.0123abcd.tmp")
    killed.touch()
    then = time.time() - 6 * DAY
    for path in [*stale, killed, project.cache / "trimmed"]:
        os.utime(path, (then, then))
    answer = f"{100 + int(ANSWER)}\n"
    assert "runtime" not in project.build(answer=answer)
    assert stale - project.entries() and not killed.exists()
    assert project.build(answer=answer) == []


def test_a_crash_names_its_place_and_leaves_a_reproducer(project):
    project.write("p2/send.go", "package p2\nfunc Put(c chan int) { c <- 1 }\n")
    plugin = f"-load-pass-plugin={BUILD}/plugins/Faults.so"
    quick = {"LLVM_DISABLE_SYMBOLIZATION": "1"}
    status, said = project.run(GOMLIR, "build", plugin, "-pass=crash-on-send", ".", **quick)
    place = "running crash-on-send in function example/p2.Put"
    assert status == -signal.SIGABRT and "optimising package example/p2\n" in said and place in said, said

    script = re.search(r"run: sh (.*)", said)[1]
    for path in list(project.folder.iterdir()):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    status, said = project.run("sh", script, PATH=f"{GOMLIR.parent}:{project.env['PATH']}", **quick)
    assert status != 0 and place in said, said
