"""Whole programs. One program holds several seeds, and prints a line for each."""

import random
from collections.abc import Iterable
from pathlib import Path

from randomgo.expressions import Variable
from randomgo.kernels import kernel
from randomgo.statements import Statements
from randomgo.types import Universe


def generate_seed(seed: int) -> str:
    rng, prefix = random.Random(seed), f"s{seed}_"
    universe = Universe(rng, prefix)
    code = Statements(rng, universe)
    parts = list(universe.declarations)
    # Their values read no variable, so initialisation cannot panic.
    variables = [Variable(code.fresh(f"{prefix}g"), universe.pick()) for _ in range(4)]
    parts += [f"var {v.name} {v.type.name} = {code.any(v.type, 0)}" for v in variables]
    code.variables += variables
    parts += [code.function(f"{prefix}f{i}") for i in range(3)]

    calls = []
    for function in code.functions * 2:
        names = [f"r{i}" for i in range(len(function.results))]
        arguments = ", ".join(code.any(t, 0) for t in function.parameters)
        notes = "".join(f"note({t.hasher}({name}))\n" for name, t in zip(names, function.results, strict=True))
        calls.append(f"try(func() {{\n{', '.join(names)} := {function.name}({arguments})\n{notes}}})")
    calls += [f"note({v.type.hasher}({v.name}))" for v in code.variables]
    for i in range(3):
        text, call = kernel(rng, f"{prefix}k{i}")
        parts.append(text)
        calls.append(call)
    parts.append(f"func {prefix}main() {{\n" + "\n".join(calls) + "\n}")
    return "\n\n".join(parts)


def generate(seeds: Iterable[int]) -> str:
    parts = [(Path(__file__).parent.parent / "Inputs/prelude.go").read_text()]
    calls = ""
    for seed in seeds:
        parts.append(generate_seed(seed))
        calls += f"report({seed}, s{seed}_main)\n"
    return "\n".join([*parts, f"func main() {{\n{calls}}}\n"])
