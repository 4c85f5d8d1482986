"""The types of one generated program, and the functions that hash their values."""

import random
from dataclasses import dataclass, field

INTEGER_BITS = {
    "int": 64,
    "uint": 64,
    "uintptr": 64,
    **{f"{sign}int{bits}": bits for sign in ("", "u") for bits in (8, 16, 32, 64)},
}


@dataclass(eq=False)
class Type:
    name: str
    # One of integer, float, complex, bool, string, array, struct, slice, map, pointer, func and interface.
    kind: str
    # The elements, fields, key and element, parameter and result, or implementations.
    parts: list["Type"] = field(default_factory=list)
    # The width of an integer, or the length of an array.
    size: int = 0
    signed: bool = False
    hasher: str = ""

    def holds(self, *kinds: str) -> bool:
        return self.kind in kinds or (self.kind in ("array", "struct") and any(p.holds(*kinds) for p in self.parts))

    @property
    def comparable(self) -> bool:
        return not self.holds("slice", "map", "func")

    @property
    def weight(self) -> int:
        """Roughly how many scalars a literal of the type spells out."""
        return max(1, sum(part.weight for part in self.parts)) * (self.size if self.kind == "array" else 1)


class Universe:
    """Each type is built from earlier ones, so no value is cyclic."""

    def __init__(self, rng: random.Random, prefix: str) -> None:
        self.rng = rng
        self.prefix = prefix
        self.types: list[Type] = []
        self.declarations: list[str] = []
        self.implementations: list[Type] = []

        self.int = self.add_integer("int")
        self.bool = self.add(Type("bool", "bool"), "return flag(v)")
        self.string = self.add(Type("string", "string"), "return text(v)")
        for name in rng.sample(sorted(INTEGER_BITS.keys() - {"int"}), 3):
            self.add_integer(name)
        for name in rng.sample(["float32", "float64"], rng.randint(1, 2)):
            self.add(Type(name, "float"), "return bits(float64(v))")
        if rng.random() < 0.2:
            self.add(Type("complex128", "complex"), "return mix(bits(real(v)), bits(imag(v)))")

        makers = [self.add_array, self.add_struct, self.add_struct, self.add_pair, self.add_slice, self.add_map]
        for make in rng.choices([*makers, self.add_pointer, self.add_named_integer], k=5):
            make()
        if self.implementations:
            self.add(Type("hasher", "interface", list(self.implementations)), "if v == nil { return 0 }; return v.H()")
        parameter, result = self.pick_small(), self.pick_small()
        self.add(Type(f"func({parameter.name}) {result.name}", "func", [parameter, result]), "return flag(v == nil)")
        rng.choice(makers)()

    def of_kind(self, *kinds: str) -> list[Type]:
        return [t for t in self.types if t.kind in kinds]

    def pick(self, *kinds: str) -> Type:
        return self.rng.choice(self.of_kind(*kinds) if kinds else self.types)

    def pick_small(self) -> Type:
        return self.rng.choice([t for t in self.types if t.weight <= 4])

    def add(self, new: Type, hash_body: str) -> Type:
        for known in self.types:
            if known.name == new.name:
                return known
        new.hasher = f"{self.prefix}hash{len(self.types)}"
        self.types.append(new)
        self.declarations.append(f"func {new.hasher}(v {new.name}) (h uint64) {{ {hash_body} }}")
        return new

    def declare(self, new: Type, hash_body: str) -> None:
        underlying, new.name = new.name, f"{self.prefix}T{len(self.types)}"
        self.declarations.append(f"type {new.name} {underlying}")
        self.add(new, hash_body)
        if not self.of_kind("interface"):
            self.implementations.append(new)
            self.declarations.append(f"func (v {new.name}) H() uint64 {{ return {new.hasher}(v) }}")

    def add_integer(self, name: str) -> Type:
        return self.add(Type(name, "integer", size=INTEGER_BITS[name], signed=name[0] == "i"), "return uint64(v)")

    def add_named_integer(self) -> None:
        base = self.pick("integer")
        self.declare(Type(base.name, "integer", size=base.size, signed=base.signed), "return uint64(v)")

    @staticmethod
    def hash_elements(element: Type) -> str:
        return f"for _, e := range v {{ h = mix(h, {element.hasher}(e)) }}; return"

    @staticmethod
    def hash_fields(fields: list[Type]) -> str:
        return "".join(f"h = mix(h, {t.hasher}(v.F{i})); " for i, t in enumerate(fields)) + "return"

    def add_array(self) -> None:
        element, length = self.pick_small(), self.rng.choice([1, 2, 3, 5])
        self.add(Type(f"[{length}]{element.name}", "array", [element], length), self.hash_elements(element))

    def add_struct(self) -> None:
        fields = [self.pick_small() for _ in range(self.rng.randint(1, 5))]
        name = "struct { " + "; ".join(f"F{i} {t.name}" for i, t in enumerate(fields)) + " }"
        self.declare(Type(name, "struct", fields), self.hash_fields(fields))

    def add_pair(self) -> None:
        fields = [self.pick_small(), self.pick_small()]
        self.add(Type(f"pair[{fields[0].name}, {fields[1].name}]", "struct", fields), self.hash_fields(fields))

    def add_slice(self) -> None:
        element = self.pick_small()
        self.add(Type(f"[]{element.name}", "slice", [element]), self.hash_elements(element))

    def add_map(self) -> None:
        # Which of two equal floats stays as the key is not specified.
        keys = [t for t in self.types if t.comparable and not t.holds("float", "complex", "interface")]
        key, element = self.rng.choice(keys), self.pick_small()
        body = f"for k, e := range v {{ h += mix({key.hasher}(k), {element.hasher}(e)) }}; return"
        self.add(Type(f"map[{key.name}]{element.name}", "map", [key, element]), body)

    def add_pointer(self) -> None:
        element = self.pick()
        self.add(Type(f"*{element.name}", "pointer", [element]), f"if v != nil {{ h = {element.hasher}(*v) }}; return")
