"""Prints a short program that would take exponential time or room, or one that nests to a depth."""

import sys


def chain(count: int, first: str, step: str, last: str) -> str:
    return "\n".join([first, *(step.format(n=n + 1, m=n) for n in range(count)), last.format(n=count)])


def main(kind: str, size: str) -> None:
    n = int(size)
    boxes = "type A[T any] struct{}; type B[T any] struct{}\n"
    programs = {
        "aliases": chain(n, "type T0 = int", "type T{n} = struct{{ a, b *T{m} }}", "var V any = T{n}{{}}"),
        "inference": chain(
            n,
            "func pair[T any](T) (_ struct{ a, b *T }) { return }; var v0 = 0",
            "var v{n} = pair(v{m})",
            "var V any = v{n}",
        ),
        "arguments": chain(
            n,
            "func f0[T any]() any { return new(T) }",
            "func f{n}[T any]() any {{ return f{m}[struct{{ a, b *T }}]() }}",
            "var V = f{n}[int]()",
        ),
        "functions": chain(
            n,
            boxes + "func f0[T any]() {}",
            "func f{n}[T any]() {{ f{m}[A[T]](); f{m}[B[T]]() }}",
            "var V = f{n}[int]",
        ),
        "fields": chain(
            n,
            boxes + "type T0[T any] int",
            "type T{n}[T any] struct{{ a T{m}[A[T]]; b T{m}[B[T]] }}",
            "var V map[T{n}[int]]int",
        ),
        "pointers": chain(
            n,
            boxes + "type T0[T any] int",
            "type T{n}[T any] struct{{ a *T{m}[A[T]]; b *T{m}[B[T]] }}",
            "var V T{n}[int]",
        ),
        "methods": chain(
            n,
            boxes + "type T0[T any] int",
            "type T{n}[T any] int; func (T{n}[T]) M(*T{m}[A[T]], *T{m}[B[T]]) {{}}",
            "var V any = T{n}[int](0)",
        ),
        "sizes": chain(n, "type T0[T any] [1]T", "type T{n}[T any] [1000]T{m}[T]", "var V *T{n}[int]"),
        "strings": chain(n, 'const s0 = "ab"', "const s{n} = s{m} + s{m}", "const V = len(s{n})"),
        "integers": chain(n, "const c0 = 3", "const c{n} = c{m} * c{m}", "const V = c{n} > 0"),
        "floats": chain(n, "const c0 = 3.5", "const c{n} = c{m} * c{m}", "const V = c{n} > 0"),
        "slices": f"var V any = {'[]' * n}int{{}}",
        "closures": f"func F(x int) {{ {'func() { x++; ' * n}{'}()' * n} }}",
        "loops": f"func F(x int) {{ {'for range x { ' * n}x++{'}' * n} }}",
    }
    print(f"package p\n{programs[kind]}")


main(*sys.argv[1:])
