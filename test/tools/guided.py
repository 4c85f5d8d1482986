"""The benchmarks of profiles, schedules and the tuner. Builds take turns, and must give the same output."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import geometric_mean, median

ROOT = Path(__file__).resolve().parents[2]
Command = Sequence[str | Path]


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        yield Path(name)


def run(command: Command, folder: Path, **env: str) -> bytes:
    return subprocess.check_output(command, cwd=folder, env={**os.environ, "CGO_ENABLED": "0", **env})


def take_turns(commands: Sequence[Command], runs: int, folder: Path) -> list[list[float]]:
    """Gives each command's times. The output includes the file `out.o`, if there is one."""
    times: list[list[float]] = [[] for _ in commands]
    outputs = set()
    product = folder / "out.o"
    for _ in range(runs):
        for command, seconds in zip(commands, times, strict=True):
            product.unlink(missing_ok=True)
            start = time.perf_counter()
            output = run(command, folder)
            seconds.append(time.perf_counter() - start)
            outputs.add(output + (product.read_bytes() if product.exists() else b""))
    if len(outputs) != 1:
        sys.exit(f"the outputs of {commands[0]} and its rivals differ")
    return times


def get_ratio(old: list[float], new: list[float]) -> float:
    return median(before / after for before, after in zip(old, new, strict=True))


def time_schedules(runs: int) -> None:
    print("| Example | gc, ms | `-O2`, ms | `-O3`, ms | Its schedule, ms | gc over the schedule |")
    print("|---|--:|--:|--:|--:|--:|")
    with scratch_folder() as scratch:
        for name in ("convolution", "inference", "matmul"):
            builds = [
                ["go", "build"],
                *(["gomlir", "build", flag] for flag in ("-O2", "-O3", "-schedule=schedule.mlir")),
            ]
            for number, build in enumerate(builds):
                run([*build, "-o", scratch / str(number)], ROOT / "examples" / name, GOAMD64="v3")
            programs: list[Command] = [["env", "GOMAXPROCS=1", f"./{number}"] for number in range(len(builds))]
            times = take_turns(programs, runs, scratch)
            cells = " | ".join(f"{1000 * median(seconds):.0f}" for seconds in times)
            print(f"| {name} | {cells} | {get_ratio(times[0], times[-1]):.1f} |", flush=True)

        source = ROOT / "test/benchmarks/blas/matmul.c"
        run(["clang-22", "-O2", "-march=x86-64-v3", "-static", "-o", "blas", source, "-lopenblas", "-lm"], scratch)
        blas = ["OPENBLAS_NUM_THREADS=1", "./blas"]
        rivals = [["env", "OPENBLAS_CORETYPE=Haswell", *blas], ["env", *blas], programs[-1]]
        narrow, best, ours = take_turns(rivals, 4 * runs, scratch)
    print(f"\nmatmul has {get_ratio(narrow, ours):.0%} of OpenBLAS's speed with AVX2,", end=" ")
    print(f"and {get_ratio(best, ours):.0%} of its speed with all that the processor has.\n")


def time_profiles(runs: int) -> None:
    print("| Program | gc with `-pgo`, s | gomlir with `-pgo -flto`, s | Ratio |\n|---|--:|--:|--:|")
    with scratch_folder() as scratch:
        source = Path(run(["go", "env", "GOROOT"], scratch).decode().strip(), "src")
        entry = "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}"
        (scratch / "imports").write_bytes(run(["go", "list", "-export", "-deps", "-f", entry, "go/types"], scratch))
        files = run(["go", "list", "-f", "{{range .GoFiles}}{{$.Dir}}/{{.}}\n{{end}}", "go/types"], scratch).decode()
        # Neither profile is of the work that is timed.
        run(["go", "build", "-o", "trainer", "cmd/gofmt"], scratch)
        lessons = [source / name for name in ("cmd/compile/internal/ssa", "crypto", "encoding", "os")]
        run(["./trainer", "-cpuprofile=gofmt.pprof", *lessons], scratch)
        jobs: dict[str, tuple[Path, Command]] = {
            "gofmt": (scratch / "gofmt.pprof", [source / name for name in ("net", "go/types", "syscall")]),
            "compile": (
                source / "cmd/compile/default.pgo",
                ["-p=go/types", "-std", "-c=2", "-importcfg=imports", "-o", "out.o", *files.split()],
            ),
        }
        ratios = []
        for name, (profile, arguments) in jobs.items():
            run(["go", "build", f"-pgo={profile}", "-o", "gc", f"cmd/{name}"], scratch)
            run(["gomlir", "build", f"-pgo={profile}", "-flto", "-o", "ours", f"cmd/{name}"], scratch)
            gc, ours = take_turns([["./gc", *arguments], ["./ours", *arguments]], runs, scratch)
            ratios.append(get_ratio(gc, ours))
            print(f"| cmd/{name} | {median(gc):.2f} | {median(ours):.2f} | {ratios[-1]:.2f} |", flush=True)
    print(f"| Geometric mean | | | {geometric_mean(ratios):.2f} |\n")


def time_tuner(sources: list[Path], limit: str) -> None:
    print("| Benchmark | Tuning, s | Over `-O2`, in 15 paired runs | In 15 more |\n|---|--:|--:|--:|")
    for source in sources:
        with scratch_folder() as scratch:
            start = time.perf_counter()
            verdict = run(["gomlir", "tune", "-o", "best.yaml", "-time", limit, source], scratch).decode()
            seconds = time.perf_counter() - start
            print(verdict + (scratch / "best.yaml").read_text(), file=sys.stderr)
            run(["gomlir", "build", "-o", "plain", source], scratch)
            run(["gomlir", "build", "-tuning=best.yaml", "-o", "tuned", source], scratch)
            first, second = (get_ratio(*take_turns([["./plain"], ["./tuned"]], 15, scratch)) for _ in range(2))
        print(f"| {source.stem} | {seconds:.0f} | {first:.2f} | {second:.2f} |", flush=True)
