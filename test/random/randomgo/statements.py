"""Statements and functions. Loops are bounded, and a function calls only earlier ones."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from randomgo.expressions import Expressions, Variable
from randomgo.types import Type, Universe


@dataclass
class Function:
    name: str
    parameters: list[Type]
    results: list[Type]


class Statements(Expressions):
    def __init__(self, rng: random.Random, universe: Universe) -> None:
        super().__init__(rng, universe)
        self.functions: list[Function] = []
        self.results: list[Type] = []
        self.loops: list[str] = []
        self.used_labels: set[str] = set()
        self.budget = 0

    def value(self, t: Type) -> str:
        return self.any(t, self.rng.randint(0, 2))

    def test(self) -> str:
        return self.condition(self.universe.bool, 1)

    def block(self, *declared: Variable) -> str:
        """Notes the value of each of its variables at the end."""
        outer = len(self.variables)
        self.variables += declared
        lines = [self.statement() for _ in range(self.rng.randint(1, 4))]
        lines += [f"note({v.type.hasher}({v.name}))" for v in self.variables[outer:]]
        del self.variables[outer:]
        return "{\n" + "\n".join(lines) + "\n}"

    def closure(self) -> str:
        saved, self.results, self.loops = (self.results, self.loops), [], []
        body = self.block()
        self.results, self.loops = saved
        return f"func() {body}"

    def statement(self) -> str:
        self.budget -= 1
        forms: list[Callable[[], str]] = [self.declare, self.assign, self.assign, self.update, self.leave, self.invoke]
        if self.budget > 0:
            forms += [self.branch, self.loop, self.loop, self.switch, self.type_switch, self.jump, self.defer]
            forms.append(self.communicate)
        return self.rng.choice(forms)()

    def declare(self) -> str:
        variable = Variable(self.fresh("v"), self.universe.pick())
        text = f"var {variable.name} {variable.type.name} = {self.value(variable.type)}"
        self.variables.append(variable)
        return text

    def assign(self) -> str:
        found = self.place(1, writable=True)
        if not found:
            return self.declare()
        target, t = found
        operators = {"integer": ["+", "-", "*", "^", "&^"], "float": ["+", "-"]}.get(t.kind, [])
        return f"{target} {self.rng.choice(['', *operators])}= {self.value(t)}"

    def update(self) -> str:
        variable = self.rng.choice([v for v in self.variables if v.writable])
        name, t = variable.name, variable.type
        if t.kind == "map":
            return self.rng.choice([f"delete({name}, {self.value(t.parts[0])})", f"clear({name})"])
        if t.kind == "slice":
            grown = (
                f"var s {t.name}\nfor range {self.rng.randint(1, 9)} {{\ns = append(s, {self.value(t.parts[0])})\n}}"
            )
            return self.rng.choice([f"copy({name}, {self.value(t)})", f"{{\n{grown}\n{name} = clip(s)\n}}"])
        other = self.rng.choice([v.name for v in self.variables if v.type is t and v.writable])
        if other != name:
            return f"{name}, {other} = {other}, {name}"
        return f"{name} = relay({self.value(t)})"

    def leave(self) -> str:
        exits = ["return " + ", ".join(self.value(t) for t in self.results), f"panic({self.value(self.universe.int)})"]
        if not self.loops or self.rng.random() < 0.2:
            return f"if {self.test()} && {self.test()} {{\n{self.rng.choice(exits)}\n}}"
        label = self.rng.choice(self.loops)
        self.used_labels.add(label)
        return f"if {self.test()} {{\n{self.rng.choice(['break', 'continue'])} {label}\n}}"

    def invoke(self) -> str:
        if not self.functions or len(self.loops) > 1:
            return self.assign()
        function = self.rng.choice(self.functions)
        arguments = ", ".join(self.value(t) for t in function.parameters)
        results = [Variable(self.fresh("v"), t) for t in function.results]
        self.variables += results
        return f"{', '.join(v.name for v in results)} := {function.name}({arguments})"

    def branch(self) -> str:
        text = f"if {self.test()} {self.block()}"
        return f"{text} else {self.block()}" if self.rng.random() < 0.5 else text

    def loop(self) -> str:
        counter = Variable(self.fresh("i"), self.universe.int, writable=False)
        i, count, declared = counter.name, self.rng.randint(1, 5), [counter]
        header = self.rng.choice(
            [f"{i} := 0; {i} < {count}; {i}++", f"{i} := range {count}", f"{i} := range upTo({count})"]
        )
        sequences = self.universe.of_kind("array", "slice")
        form = self.rng.random()
        if form < 0.3 and sequences:
            t = self.rng.choice(sequences)
            declared.append(Variable(self.fresh("e"), t.parts[0]))
            header = f"{i}, {declared[1].name} := range {self.value(t)}"
        elif form < 0.4:
            header = f"{i} := range {self.value(self.universe.string)}"
        self.loops.append(self.fresh("L"))
        body = self.block(*declared)
        label = self.loops.pop()
        return f"{label + ':' if label in self.used_labels else ''}\nfor {header} {body}"

    def switch(self) -> str:
        selector = self.variable_part(self.universe.pick("integer"), 1)
        clauses = [f"case {value}" for value in self.rng.sample(range(6), 2)]
        clauses.insert(self.rng.randint(0, 2), "default")
        ends = [*self.rng.choices(["", "fallthrough"], k=2), ""]
        body = "".join(f"{clause}:\n{self.block()}\n{end}\n" for clause, end in zip(clauses, ends, strict=True))
        return f"switch {selector} & 7 {{\n{body}}}"

    def type_switch(self) -> str:
        types = self.rng.sample(self.universe.types, self.rng.choice([2, 8]))
        name, operand = self.fresh("x"), self.value(self.rng.choice([*types, self.universe.pick()]))
        body = "".join(f"case {t.name}:\n{self.block(Variable(name, t))}\n" for t in types[:2])
        body += "".join(f"case {t.name}:\nnote({number})\n" for number, t in enumerate(types[2:]))
        return f"switch {name} := any({operand}).(type) {{\n{body}}}"

    def jump(self) -> str:
        label = self.fresh("G")
        if self.rng.random() < 0.5:
            return f"{{\nif {self.test()} {{\ngoto {label}\n}}\n{self.block()}\n{label}:\n}}"
        return f"{{\nn := 0\n{label}:\n{self.block()}\nif n++; n < 2 {{\ngoto {label}\n}}\n}}"

    def communicate(self) -> str:
        """At most one case of a select is ready, and one goroutine runs at a time."""
        t, channel = self.universe.pick(), self.fresh("c")
        received = Variable(self.fresh("x"), t)
        start = f"{channel} := make(chan {t.name}, 1)\nif {self.test()} {{\n{channel} <- {self.value(t)}\n}}"
        receive = f"select {{\ncase {received.name} := <-{channel}:"
        forms: list[Callable[[], str]] = [
            lambda: f"{receive}\n{self.block(received)}\ndefault:\n{self.block()}\n}}",
            lambda: f"{receive}\n{self.block(received)}\ncase {channel} <- {self.value(t)}:\n{self.block()}\n}}",
            lambda: f"close({channel})\nfor {received.name} := range {channel} {self.block(received)}",
            lambda: f"done := make(chan bool)\ngo func() {{\ntry({self.closure()})\nclose(done)\n}}()\n<-done",
        ]
        return f"{{\n{start}\n{self.rng.choice(forms)()}\n}}"

    def defer(self) -> str:
        t = self.universe.pick()
        forms: list[Callable[[], str]] = [
            lambda: f"defer {self.closure()}()",
            lambda: f"defer note({t.hasher}({self.value(t)}))",
            lambda: "defer catch()",
            lambda: f"try({self.closure()})",
            lambda: f"{self.closure()}()",
        ]
        return self.rng.choice(forms)()

    def function(self, name: str) -> str:
        def declare_all(stem: str, count: int) -> list[Variable]:
            return [Variable(self.fresh(stem), self.universe.pick()) for _ in range(count)]

        def spell(variables: list[Variable]) -> str:
            return ", ".join(f"{v.name} {v.type.name}" for v in variables)

        parameters = declare_all("a", self.rng.choice([1, 2, 3, 9]))
        results = declare_all("r", self.rng.randint(1, 3))
        outer = len(self.variables)
        self.results = [v.type for v in results]
        self.budget = 8
        self.variables += parameters
        start = "".join(f"{v.name} = {self.value(v.type)}\n" for v in results)
        self.variables += results
        guard = "defer catch()\n" if self.rng.random() < 0.4 else ""
        body = self.block()
        del self.variables[outer:]
        self.functions.append(Function(name, [v.type for v in parameters], self.results))
        return f"func {name}({spell(parameters)}) ({spell(results)}) {{\n{guard}{start}{body}\nreturn\n}}"
