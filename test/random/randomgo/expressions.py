"""Expressions. They may panic but have no effects, so their order of evaluation does not show."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from randomgo.types import Type, Universe

FLOATS = ["0", "1", "-1", "0.1", "2.5", "-7.75", "1e10", "-3e30", "1e-30", "16777217"]
STRINGS = ['""', '"a"', '"ab"', '"héllo"', '"\\xff\\x00"', '"世界"', '"the quick brown fox jumps over the lazy dog"']
COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]


@dataclass
class Variable:
    name: str
    type: Type
    writable: bool = True


class Expressions:
    def __init__(self, rng: random.Random, universe: Universe) -> None:
        self.rng = rng
        self.universe = universe
        self.variables: list[Variable] = []
        self.names = 0
        # A function literal calls no function value, which could be itself.
        self.in_literal = False

    def fresh(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def constant(self, t: Type) -> str:
        if t.kind == "string":
            return self.rng.choice(STRINGS)
        if t.kind == "bool":
            return self.rng.choice(["true", "false"])
        if t.kind != "integer":
            return f"{t.name}({self.rng.choice(FLOATS)})"
        low = -(1 << (t.size - 1)) if t.signed else 0
        high = low + (1 << t.size) - 1
        values = [low, high, max(low, -1), self.rng.randint(low, high), *self.rng.choices(range(10), k=3)]
        return f"{t.name}({self.rng.choice(values)})"

    def index(self, length: str, depth: int) -> str:
        """Usually in range."""
        value = self.variable_part(self.universe.pick("integer"), depth)
        return f"wrap({value}, {length})" if self.rng.random() < 0.97 else f"({value} % 4)"

    def place(self, depth: int, writable: bool) -> tuple[str, Type] | None:
        """A variable, or something that is reached from one."""
        choices = [v for v in self.variables if v.writable or not writable]
        if not choices:
            return None
        variable = self.rng.choice(choices)
        text, t = variable.name, variable.type
        while self.rng.random() < 0.7:
            if t.kind == "struct":
                i = self.rng.randrange(len(t.parts))
                text, t = f"{text}.F{i}", t.parts[i]
            elif t.kind in ("array", "slice") and depth > 0:
                text, t = f"{text}[{self.index(f'len({text})', 0)}]", t.parts[0]
            elif t.kind == "pointer":
                text, t = f"(*{text})", t.parts[0]
            elif t.kind == "map" and depth > 0:
                return f"{text}[{self.any(t.parts[0], 0)}]", t.parts[1]
        return text, t

    def read(self, t: Type, depth: int) -> str | None:
        for _ in range(12):
            found = self.place(depth, writable=False)
            if found and found[1] is t:
                return found[0]
        return None

    def any(self, t: Type, depth: int) -> str:
        if not t.parts and self.rng.random() < 0.2:
            return self.constant(t)
        return self.variable_part(t, depth)

    def variable_part(self, t: Type, depth: int) -> str:
        """Not a constant expression, which could overflow at compile time."""
        chance = self.rng.random()
        if depth <= 0 or chance < 0.25:
            return self.read(t, depth) or (self.composite(t, 0) if t.parts else f"same({self.constant(t)})")
        depth -= 1
        if chance < 0.3:
            return f"pick[{t.name}]({self.any(self.universe.bool, depth)}, {self.any(t, depth)}, {self.any(t, 0)})"
        if chance < 0.4 and (call := self.call(t, depth)):
            return call
        builders: dict[str, Callable[[Type, int], str]] = {
            "integer": self.integer,
            "float": self.real,
            "complex": self.complex_number,
            "bool": self.condition,
            "string": self.text,
        }
        return builders.get(t.kind, self.composite)(t, depth)

    def call(self, t: Type, depth: int) -> str | None:
        for other in self.universe.types:
            if other.kind == "func" and other.parts[1] is t and not self.in_literal:
                return f"({self.any(other, depth)})({self.any(other.parts[0], depth)})"
            if other.kind == "interface" and t in other.parts and self.rng.random() < 0.5:
                return f"as[{t.name}]({self.any(other, depth)})"
        return None

    def integer(self, t: Type, depth: int) -> str:
        universe, rng = self.universe, self.rng
        form = rng.randrange(12)
        if form == 0:
            return f"{t.name}({self.variable_part(universe.pick('integer'), depth)})"
        if form == 1:
            return f"{t.name}(whole({self.any(universe.pick('float'), depth)}))"
        if form == 2:
            return f"{t.name}(len({self.variable_part(universe.pick('slice', 'map', 'string'), depth)}))"
        if form == 3:
            other = universe.pick()
            return f"{t.name}({other.hasher}({self.any(other, depth)}))"
        left = self.variable_part(t, depth)
        if form == 4:
            return f"({rng.choice('-^')}{left})"
        if form == 5:
            count = rng.choice(
                [str(rng.randrange(70)), f"({self.variable_part(universe.pick('integer'), depth)} & 79)"]
            )
            return f"({left} {rng.choice(['<<', '>>'])} {count})"
        right = self.any(t, depth)
        if form == 6:
            return f"({left} {rng.choice('/%')} ({right} | {rng.choice(['1'] * 9 + [f'same({t.name}(0))'])}))"
        if form == 7:
            return f"{rng.choice(['min', 'max', 'total'])}({left}, {right})"
        return f"({left} {rng.choice(['+', '-', '*', '&', '|', '^', '&^'])} {right})"

    def real(self, t: Type, depth: int) -> str:
        form = self.rng.randrange(6)
        if form == 0:
            return f"{t.name}({self.variable_part(self.universe.pick('integer', 'float'), depth)})"
        left = self.variable_part(t, depth)
        if form == 1:
            return f"(-{left})"
        right = self.variable_part(t, depth)
        if form == 2:
            return f"{self.rng.choice(['min', 'max', 'total'])}({left}, {right})"
        # The conversion forbids fusing.
        return f"{t.name}({left} {self.rng.choice('+-*/')} {right})"

    def complex_number(self, t: Type, depth: int) -> str:
        if self.rng.random() < 0.5:
            return f"({self.variable_part(t, depth)} {self.rng.choice('+-')} {self.any(t, depth)})"
        real, imaginary = (self.variable_part(self.universe.pick("float"), depth) for _ in range(2))
        return f"complex(float64({real}), float64({imaginary}))"

    def condition(self, t: Type, depth: int) -> str:
        form = self.rng.randrange(6)
        if form == 0:
            return f"({self.variable_part(t, depth)} {self.rng.choice(['&&', '||', '!='])} !{self.any(t, depth)})"
        if form == 1:
            other = self.rng.choice([o for o in self.universe.types if o.comparable and o.kind != "interface"])
            left, right = self.variable_part(other, depth), self.any(other, depth)
            return self.rng.choice([f"({left} == {right})", f"(any({left}) != any({right}))"])
        other = self.universe.pick("integer", "float", "string")
        return f"({self.variable_part(other, depth)} {self.rng.choice(COMPARISONS)} {self.any(other, depth)})"

    def text(self, t: Type, depth: int) -> str:
        form = self.rng.randrange(5)
        if form == 0:
            return f"string(rune({self.variable_part(self.universe.pick('integer'), depth)}))"
        inner = self.variable_part(t, depth)
        if form == 1:
            return f"string([]{self.rng.choice(['byte', 'rune'])}(tail({inner})))"
        return f"tail({inner} + {self.any(t, depth)})"

    def composite(self, t: Type, depth: int) -> str:
        rng, first = self.rng, t.parts[0]
        if t.kind == "struct":
            fields = [f"F{i}: {self.any(part, depth)}" for i, part in enumerate(t.parts) if rng.random() < 0.95]
            return f"({t.name}{{{', '.join(fields)}}})"
        if t.kind == "slice" and depth > 0 and rng.random() < 0.5:
            # Capacities differ between compilers, so no slice keeps spare room.
            inner, element = self.any(t, depth), self.any(first, depth)
            return rng.choice([f"clip(append({inner}, {element}))", f"rest({inner})"])
        if t.kind in ("array", "slice"):
            count = t.size or rng.randint(1, 3)
            return f"({t.name}{{{', '.join(self.any(first, depth - 1) for _ in range(count))}}})"
        if t.kind == "map":
            return f"({t.name}{{{self.variable_part(first, depth - 1)}: {self.any(t.parts[1], depth - 1)}}})"
        if t.kind == "pointer":
            owners = [v.name for v in self.variables if v.type is first and v.writable]
            return f"(&{rng.choice(owners)})" if owners and rng.random() < 0.6 else f"new({self.any(first, depth)})"
        if t.kind == "interface":
            return f"hasher({self.any(rng.choice(t.parts), depth)})"
        return self.literal(t, depth)

    def literal(self, t: Type, depth: int) -> str:
        parameter = Variable(self.fresh("p"), t.parts[0])
        self.variables.append(parameter)
        was_in_literal, self.in_literal = self.in_literal, True
        result = self.any(t.parts[1], depth)
        self.in_literal = was_in_literal
        self.variables.pop()
        return f"(func({parameter.name} {parameter.type.name}) {t.parts[1].name} {{ return {result} }})"
