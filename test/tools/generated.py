"""The benchmark of large inputs: how long gc and gomlir take to build generated programs, and in how much memory."""

import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median
from typing import NamedTuple

MOST_TIMES_GC = 5
MOST_MEGABYTES = 4096
MOST_GROWTH = 15
# A build is given up after so many seconds, which then stand for its time.
PATIENCE = 60
TIMED_OUT = 124

# By their names. A generator gets a size, and a number that makes its program new to both caches.
Files = dict[str, str | bytes]
Generator = Callable[[int, int], Files]
CASES: dict[str, tuple[int, Generator]] = {}


def case(name: str, size: int) -> Callable[[Generator], Generator]:
    def register(generate: Generator) -> Generator:
        CASES[name] = size, generate
        return generate

    return register


def program(*parts: str | Iterable[str]) -> Files:
    lines = (line for part in parts for line in ([part] if isinstance(part, str) else part))
    return {"main.go": "\n".join(["package main", *lines, ""])}


def spread(index: int, salt: int) -> int:
    return (index * 2654435761 + salt) % 1_000_003


@case("literal of numbers", 1_000_000)
def numbers(size: int, salt: int) -> Files:
    elements = (f"{spread(i, salt)}," for i in range(size))
    main = "func main() { sum := 0; for _, x := range table { sum += x }; println(sum) }"
    return program("var table = []int{", elements, "}", main)


@case("literal of structs", 1_000_000)
def structs(size: int, salt: int) -> Files:
    elements = (f'{{"name{i}", {spread(i, salt)}}},' for i in range(size))
    main = "func main() { sum := 0; for _, x := range table { sum += len(x.name) + x.n }; println(sum) }"
    return program("var table = []struct{ name string; n int }{", elements, "}", main)


@case("literal of pointers", 100_000)
def pointers(size: int, salt: int) -> Files:
    elements = (f'{{"name{i}", []int{{{spread(i, salt)}, {i}}}}},' for i in range(size))
    main = "func main() { sum := 0; for _, x := range table { sum += len(x.name) + x.list[0] }; println(sum) }"
    return program("type T struct{ name string; list []int }", "var table = []*T{", elements, "}", main)


@case("literal of pointers, in a function", 20_000)
def local_pointers(size: int, salt: int) -> Files:
    text = str(pointers(size, salt)["main.go"])
    return {"main.go": text.replace("var table =", "var table = f(); func f() []*T { return").replace("\n}", "} }")}


@case("map", 100_000)
def plain_map(size: int, salt: int) -> Files:
    entries = (f'"key{i}": {spread(i, salt)},' for i in range(size))
    return program("var table = map[string]int{", entries, "}", 'func main() { println(len(table), table["key7"]) }')


@case("map of maps", 10_000)
def nested_map(size: int, salt: int) -> Files:
    entries = (f'"key{i}": {{"a": {spread(i, salt)}, "b": []string{{"x{i}"}}}},' for i in range(size))
    main = 'func main() { println(len(table), table["key7"]["a"].(int)) }'
    return program("var table = map[string]map[string]any{", entries, "}", main)


@case("switch on numbers", 20_000)
def number_switch(size: int, salt: int) -> Files:
    cases = (f"case {3 * i}: y = y*{spread(i, salt)} + {i}" for i in range(size))
    main = f"func main() {{ y := 1; for x := range {3 * size} {{ y = f(x, y) }}; println(y) }}"
    return program("func f(x, y int) int { switch x {", cases, "}; return y }", main)


@case("switch on strings", 20_000)
def string_switch(size: int, salt: int) -> Files:
    cases = (f'case "name{i}": return {spread(i, salt)}' for i in range(size))
    main = 'var names = []string{"name7", "name1234", ""}; func main() { for _, s := range names { println(f(s)) } }'
    return program("func f(s string) int { switch s {", cases, "}; return -1 }", main)


@case("function of arithmetic", 50_000)
def arithmetic(size: int, salt: int) -> Files:
    statements = (f"v{i % 7} = v{(i + 3) % 7}*{spread(i, salt)} + v{(i + 1) % 7}>>{i % 5}" for i in range(size))
    head = "func f(v0, v1, v2, v3, v4, v5, v6 int) int {"
    main = "var x = 1; func main() { println(f(x, x, x, x, x, x, x)) }"
    return program(head, statements, "return v0 + v1 + v2 + v3 + v4 + v5 + v6 }", main)


@case("function of calls", 50_000)
def plain_calls(size: int, salt: int) -> Files:
    statements = (f"x += g(x, {spread(i, salt)})" for i in range(size))
    head = "//go:noinline\nfunc g(a, b int) int { return a ^ b }\nfunc main() { x := 1"
    return program(head, statements, "println(x) }")


@case("function of calls and branches", 50_000)
def calls(size: int, salt: int) -> Files:
    forms = [
        'if err := w.put("field{i}", {n}); err != nil {{ return err }}',
        "list[{i} % 16] += list[({i} + 5) % 16] ^ {n}",
        'm["key{i}"] = w.total',
        "w.items = append(w.items, &item{{{n}, list}})",
        "if w.total&1 == 0 {{ w.total += {n} }}",
    ]
    declarations = """type item struct{ n int; list []int }
type writer struct{ total int; items []*item; err error }
func (w *writer) put(name string, n int) error { w.total += len(name) + n; return w.err }
func main() { w, m, list := &writer{}, map[string]int{}, make([]int, 16)
    f(w, m, list); println(w.total, len(w.items), len(m), list[1]) }
func f(w *writer, m map[string]int, list []int) error {"""
    statements = (forms[i % len(forms)].format(i=i, n=spread(i, salt)) for i in range(size))
    return program(declarations, statements, "return nil }")


@case("concatenation of constants", 10_000)
def constant_strings(size: int, salt: int) -> Files:
    pieces = (f'"{spread(i, salt):070}" +' for i in range(size))
    return program("var text = ", pieces, '""', "func main() { println(len(text), text[len(text)-9:]) }")


@case("concatenation of variables", 10_000)
def variable_strings(size: int, salt: int) -> Files:
    pieces = (f'"{spread(i, salt)}" + {"ab"[i % 2]} +' for i in range(size // 2))
    main = 'var a, b = "a", "bb"; func main() { text := f(a, b); println(len(text), text[len(text)-9:]) }'
    return program("func f(a, b string) string { return (", pieces, '"") }', main)


@case("embedded file", 100_000_000)
def embedded(size: int, salt: int) -> Files:
    main = "func main() { println(len(data), data[len(data)/2]) }"
    files = program('import _ "embed"', "//go:embed data.bin", "var data []byte", main)
    return files | {"data.bin": random.Random(salt).randbytes(size)}


@case("array", 1 << 30)
def array(size: int, salt: int) -> Files:
    main = f"func main() {{ var local [{size}]byte; local[n] = 1; data[n] = 2; println(local[n], data[n]) }}"
    return program(f"var data [{size}]byte", f"var n = {salt % 1000}", main)


@case("array with a few values", 1 << 30)
def sparse_array(size: int, salt: int) -> Files:
    length = size // 8
    main = f"var n = {length - 1}; func main() {{ println(data[1], data[n]) }}"
    return program(f"var data = [{length}]int{{1: {salt}, {length - 1}: 2}}", main)


@case("packages", 1_000)
def packages(size: int, salt: int) -> Files:
    files = program(f'import "large/p{size - 1}"', f"func main() {{ println(p{size - 1}.New().Sum()) }}")
    for n in range(size):
        below = sorted({n - 1, n // 2} if n else ())
        files[f"p{n}/p.go"] = "\n".join(
            [
                f"package p{n}",
                *(f'import "large/p{other}"' for other in below),
                "type T struct{ list []int }",
                "var Value = New().Sum()",
                f"func New() *T {{ return &T{{[]int{{{salt + n}, {', '.join(f'p{i}.Value' for i in below)}}}}} }}",
                "func (t *T) Sum() (sum int) { for _, x := range t.list { sum += x % 1000 }; return }\n",
            ]
        )
    return files


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def build(compiler: str, flags: list[str], folder: Path) -> tuple[Cost, bytes | None]:
    """Also gives what the program prints, if it was built. Memory is the peak of the largest process."""
    command = ["/usr/bin/time", "-o", "cost", "-f", "%e %M", compiler, "build", *flags, "-o", "program"]
    env = {**os.environ, "CGO_ENABLED": "0", "TMPDIR": str(folder.parent)}
    status = subprocess.call(["timeout", str(PATIENCE), *command], cwd=folder, env=env)
    if status == TIMED_OUT:
        return Cost(PATIENCE, 0), None
    if status:
        sys.exit(f"{compiler} failed")
    seconds, kilobytes = map(float, (folder / "cost").read_text().split())
    return Cost(seconds, kilobytes / 1024), subprocess.check_output([folder / "program"], stderr=subprocess.STDOUT)


def compare(generate: Generator, size: int, flags: list[str]) -> tuple[Cost, Cost]:
    with tempfile.TemporaryDirectory() as scratch:
        files = generate(size, random.randrange(1 << 30)) | {"go.mod": "module large\n\ngo 1.26\n"}
        module = Path(scratch, "module")
        for name, text in files.items():
            (module / name).parent.mkdir(parents=True, exist_ok=True)
            (module / name).write_bytes(text.encode() if isinstance(text, str) else text)
        gc, wanted = build("go", [], module)
        ours, got = build("gomlir", flags, module)
    if got is None or wanted not in (got, None):
        sys.exit(f"{generate.__name__} prints {got!r} rather than {wanted!r}")
    return gc, ours


def time_builds(names: list[str], runs: int, flags: list[str]) -> bool:
    """Returns whether each input is within the bounds."""
    compare(embedded, 1, flags)
    print("| Input | Size | gc, s | gomlir, s | gomlir, MB | A tenth: gc, s | gomlir, s | gomlir, MB |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    misses = []
    for name in names:
        size, generate = CASES[name]
        costs = []
        for each in (size, size // 10):
            rounds = [compare(generate, each, flags) for _ in range(runs)]
            costs += [Cost(*map(median, zip(*side, strict=True))) for side in zip(*rounds, strict=True)]
        gc, ours, small_gc, small = costs
        cells = (f"{a.seconds:.2f} | {b.seconds:.2f} | {b.megabytes:,.0f}" for a, b in ((gc, ours), (small_gc, small)))
        print(f"| {name} | {size:,} | {' | '.join(cells)} |", flush=True)
        bounds = {
            "gc's time": ours.seconds <= MOST_TIMES_GC * gc.seconds,
            "memory": ours.megabytes <= MOST_MEGABYTES,
            "growth": all(whole <= MOST_GROWTH * tenth for whole, tenth in zip(ours, small, strict=True)),
        }
        misses += [f"{name} ({bound})" for bound, holds in bounds.items() if not holds]
    print(f"\nOut of bounds: {', '.join(misses) or 'none'}.\n")
    return not misses
