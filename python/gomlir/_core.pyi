"""The compiled part of package gomlir."""

from collections.abc import Iterator, Sequence
from typing import Any

import gomlir._attributes
import gomlir._diagnostics
import gomlir._facts

version: str = "0.1.0"

class Type:
    """The type of a value. Identical Go types are equal."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __str__(self) -> str: ...
    def __repr__(self) -> str: ...
    @property
    def kind(self) -> str:
        """Such as `go.chan`, `go.named` or `builtin.integer`."""

    @property
    def name(self) -> str | None:
        """The symbol of a named type, such as `sync.Mutex`."""

    @property
    def underlying(self) -> Type:
        """What a named type is declared as. Other types are their own."""

    @property
    def element(self) -> Type | None:
        """The type of the elements, if it has any."""

    @property
    def key(self) -> Type | None:
        """The type of a map's keys."""

class Attribute:
    """An attribute that no Python value stands for."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __str__(self) -> str: ...
    def __repr__(self) -> str: ...

class Operation:
    """An op of a module. A `Builder` makes new ones."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    @property
    def is_valid(self) -> bool:
        """False once it is erased, after which using it raises StaleHandleError."""

    @property
    def name(self) -> str:
        """Such as `go.chan.send`."""

    @property
    def symbol(self) -> str | None:
        """The name that it declares, such as `main.main`."""

    @property
    def position(self) -> gomlir._diagnostics.Position | None:
        """Where its Go source is."""

    @property
    def operands(self) -> list[Value]:
        """The values that it uses. `set_operand` changes one."""

    @property
    def results(self) -> list[Value]:
        """The values that it defines."""

    @property
    def result(self) -> Value:
        """Its only result."""

    @property
    def attributes(self) -> gomlir._attributes.Attributes:
        """Its attributes, as a mapping that can be changed."""

    @property
    def regions(self) -> list[Region]:
        """Its bodies, such as the two branches of a `go.if`."""

    @property
    def successors(self) -> list[Block]:
        """The blocks that it may branch to."""

    @property
    def block(self) -> Block | None:
        """The block that it is in."""

    @property
    def parent(self) -> Operation | None:
        """The op that it is in."""

    @property
    def function(self) -> Operation | None:
        """The function that it is in."""

    @property
    def previous(self) -> Operation | None:
        """The op before it in its block."""

    @property
    def next(self) -> Operation | None:
        """The op after it in its block."""

    def walk(self, *names: str) -> Iterator[Operation]:
        """
        Yield the ops within it, or those with these names, in the order of their text.

        The IR may change meanwhile: ops that are erased are skipped, and new ones are not visited.
        """

    def erase(self) -> None:
        """Remove it and all within it. Nothing may still use its results."""

    def replace_with(self, replacement: Operation | Value | Sequence[Value]) -> None:
        """
        Make its users use these values, or the results of this op, and erase it.
        """

    def move_before(self, other: Operation) -> None:
        """Move it to just before another op."""

    def move_after(self, other: Operation) -> None:
        """Move it to just after another op."""

    def set_operand(self, index: int, value: Value) -> None:
        """Change one operand."""

    def _get_attribute(self, arg: str, /) -> Any: ...
    def _set_attribute(self, name: str, value: object | None) -> None: ...
    def _remove_attribute(self, arg: str, /) -> None: ...
    def _list_attributes(self) -> list[str]: ...
    def error(self, message: str) -> gomlir._diagnostics.DiagnosticError:
        """Make an error at its position, for a pass to raise."""

    def __str__(self) -> str: ...
    def __repr__(self) -> str: ...

class Value:
    """A result of an op, or an argument of a block."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    @property
    def is_valid(self) -> bool:
        """False once it is erased, after which using it raises StaleHandleError."""

    @property
    def type(self) -> Type:
        """Its type."""

    @property
    def definition(self) -> Operation | None:
        """The op whose result it is."""

    @property
    def block(self) -> Block:
        """The block in which it is defined."""

    @property
    def index(self) -> int:
        """Its place among the results or the arguments."""

    @property
    def position(self) -> gomlir._diagnostics.Position | None:
        """Where its Go source is."""

    @property
    def users(self) -> list[Operation]:
        """The ops that use it, in no particular order."""

    def replace_uses(self, replacement: Value) -> None:
        """Make its users use another value, but for the op that defines that."""

    def __str__(self) -> str: ...
    def __repr__(self) -> str: ...

class Block:
    """Ops that run one after another."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    @property
    def is_valid(self) -> bool:
        """False once it is erased, after which using it raises StaleHandleError."""

    @property
    def operations(self) -> list[Operation]:
        """Its ops, in order."""

    @property
    def arguments(self) -> list[Value]:
        """Those of a function's first block are its parameters."""

    @property
    def parent(self) -> Operation:
        """The op that it is in."""

    @property
    def predecessors(self) -> list[Block]:
        """The blocks that may branch to it."""

    def add_argument(self, type: Type | str) -> Value:
        """Add a last argument."""

    def __repr__(self) -> str: ...

class Region:
    """The blocks of one body of an op."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    @property
    def is_valid(self) -> bool:
        """False once it is erased, after which using it raises StaleHandleError."""

    @property
    def blocks(self) -> list[Block]:
        """Control enters at the first."""

    def add_block(self) -> Block:
        """Add an empty last block."""

    def __repr__(self) -> str: ...

class Module:
    """The base of `gomlir.Module`."""

    def __init__(self, source: str | bytes, name: str) -> None: ...
    @property
    def op(self) -> Operation:
        """The `builtin.module` that holds all other ops."""

    def lookup(self, symbol: str) -> Operation | None:
        """The function, variable or type with this symbol, if there is one."""

    def type(self, text: str) -> Type:
        """Parse a type, such as `!go<chan int>`."""

    def attribute(self, text: str) -> Attribute:
        """Parse an attribute, such as `#go.zero` or `7 : i8`."""

    def verify(self) -> None:
        """Raise DiagnosticError unless the IR is valid."""

    def to_text(self, *, positions: bool = True, generic: bool = False) -> str:
        """Print the IR. `generic` shows each op as `Builder.create` takes it."""

    def to_bytecode(self) -> bytes:
        """Verify the IR, and encode it as MLIR's bytecode."""

    def _run(self, pipeline: str) -> list[gomlir._diagnostics.Diagnostic]: ...

def check_pipeline(pipeline: str) -> None:
    """Raise ValueError unless this is a pipeline of compiled passes."""

class Builder:
    """
    Makes ops at one place, each after the one before.

    They have the Go position of the op that marks the place. An invalid op raises
    DiagnosticError and is not made; but terminators, empty regions and symbols are
    checked only with the whole module.
    """

    @staticmethod
    def before(op: Operation) -> Builder:
        """Build just before an op."""

    @staticmethod
    def after(op: Operation) -> Builder:
        """Build just after an op."""

    @staticmethod
    def at_start(block: Block) -> Builder:
        """Build before all ops of a block."""

    @staticmethod
    def at_end(block: Block) -> Builder:
        """Build after all ops of a block."""

    def create(
        self,
        name: str,
        operands: Sequence[Value] = (),
        results: Sequence[Type | str] = (),
        *,
        attributes: dict[str, Any] | None = None,
        successors: Sequence[Block] = (),
        regions: int = 0,
    ) -> Operation:
        """
        Make any op from its parts. `results` are types or their text, and regions start empty.
        """

    def parse(self, text: str, /, **values: Value) -> Operation:
        """
        Make the ops of a text, in which `%x` is the keyword argument `x`, and return the last.
        """

    def clone(self, op: Operation) -> Operation:
        """Make a copy of an op and of all within it."""

    def constant(self, value: bool | int | float | str | bytes, type: Type | str | None = None) -> Value:
        """
        Make a `go.constant`, by default a bool, an int, a float64 or a string.
        """

    def call(self, function: Operation, /, *arguments: Value) -> Operation:
        """Make a `go.call` of a `go.func`."""

class Analyses:
    """
    What is known of a module of the go dialect.

    Each analysis runs when it is first asked, and again after the module has changed.
    """

    def __init__(self, module: Module) -> None: ...
    def calls(self, function: Operation) -> list[Operation]:
        """The calls in a function, with its go and defer statements."""

    def callees(self, call: Operation) -> gomlir._facts.Targets:
        """
        The functions that a call may reach, through interfaces and closures too.
        """

    def callers(self, function: Operation) -> gomlir._facts.Targets:
        """The calls that may reach a function."""

    def goroutines(self, function: Operation) -> list[Operation | None]:
        """
        The ops that start the goroutines which may run a function. None is the main one, or any other.
        """

    def referents(self, value: Value) -> gomlir._facts.Targets:
        """The ops that make the objects which a value may refer to."""

    def may_alias(self, first: Value, second: Value) -> bool:
        """Whether two values may refer to the same storage."""

    def escapes(self, op: Operation) -> bool:
        """Whether an op makes storage that must be on the heap."""

    def leaks_to_heap(self, parameter: Value) -> bool:
        """Whether what a parameter refers to may reach the heap."""

    def may_panic(self, op: Operation) -> bool:
        """Whether a panic may start while an op or a function runs."""

    def panic_cause(self, op: Operation) -> Operation | None:
        """The op itself, or the first within it, that may panic."""

    def may_block(self, op: Operation) -> bool:
        """Whether an op or a function may wait."""

    def block_cause(self, op: Operation) -> Operation | None:
        """The op itself, or the first within it, that may wait."""

    def channels(self) -> list[gomlir._facts.Channel]:
        """For each `go.chan.make`, who sends, receives and closes."""

    def sync_call(self, op: Operation) -> gomlir._facts.SyncCall | None:
        """What an op calls in package sync or context, if it does."""
