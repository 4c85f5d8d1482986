"""Counted loops over slices that overlap, and whose bounds are sometimes too small.

A statement has one index that can fail, so the panic and what was stored before it are specified.
"""

import random

CALLS = 10


def index(rng: random.Random) -> str:
    usual = ["i", "i", "i+1", "i-1", "i+p", "p", "i*q", "p+i*q", "n-1-i", "w.n-i", "p*w.step+i", "i*w.step", "2*i+1"]
    return rng.choice([*usual, "int(x)&7", "i/2"])


def statement(rng: random.Random) -> str:
    element = f"{rng.choice(['a', 'w.a', 'w.b', 'w.rows[0]', 'w.rows[q&1]'])}[{index(rng)}]"
    return rng.choice(
        [
            f"x += {element}",
            f"x = {element}",
            f"{element} = x + 1",
            f"{element} ^= x",
            f"{element}++",
            f"if i&3 == q {{\n{element} = x\n}}",
            f"if {element} == 77 {{\n{rng.choice(['break', 'continue', 'return 1'])}\n}}",
            "x += a[i : i+2][1]",
            "if x == 9 {\nw.a = w.b\n}",
        ]
    )


def header(rng: random.Random) -> str:
    limit = rng.choice(["n", "w.n", "len(a)", "len(w.a)", "len(w.b)-1"])
    return rng.choice(
        [
            f"i := range {limit}",
            f"i := {rng.choice(['0', '1', 'p'])}; i {rng.choice(['<', '<', '<='])} {limit}; i += {rng.randint(1, 3)}",
            f"i := {limit} - 1; i {rng.choice(['>', '>='])} {rng.choice(['0', 'p'])}; i--",
        ]
    )


def kernel(rng: random.Random, name: str) -> tuple[str, str]:
    """Gives a function, and the statement that calls it."""
    element = rng.choice(["int", "int32", "uint8"])
    body = "\n".join(statement(rng) for _ in range(rng.randint(1, 3)))
    signature = f"(w *window[{element}], a []{element}, n, p, q int) (x {element})"
    function = f"//go:noinline\nfunc {name}{signature} {{\nfor {header(rng)} {{\n_ = i\n{body}\n}}\nreturn x\n}}"

    def arguments() -> str:
        counts = [rng.choice([-1, 0, 1, 7, 12, 19, 20, 33, 40]) for _ in range(2)]
        offsets = [rng.choice([0, 0, 1, 1, 2, 3, -1, 1 << 62]) for _ in range(3)]
        lengths = [rng.choice([0, 19, 20, 40, 40, 41, 64, 64]) for _ in range(3)]
        return "{" + ", ".join(map(str, counts + offsets + lengths)) + "}"

    return function, f"sweep({name}, [][8]int{{{', '.join(arguments() for _ in range(CALLS))}}})"
