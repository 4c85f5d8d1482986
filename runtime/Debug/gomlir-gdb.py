"""Teaches gdb the values and the goroutines of a program that gomlir built: see docs/debugging.md.

A program that is linked with -g carries this text. What it must know of the runtime's own types, it reads from
`gort_debugger` (runtime/Debug/Debugger.cpp).
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

import gdb
import gdb.unwinder

WORD = 8
Children = Iterator[tuple[str, gdb.Value]]


def word_at(address: int, size: int = WORD) -> int:
    return int.from_bytes(bytes(gdb.selected_inferior().read_memory(address, size)), "little")


def address_of(value: gdb.Value) -> int:
    assert value.address is not None
    return int(value.address)


def bits(value: gdb.Value) -> int:
    """Reads a variable of the runtime, which may be wrapped to make it atomic."""
    return word_at(address_of(value), value.type.sizeof)


def value_at(address: int, kind: gdb.Type) -> gdb.Value:
    return gdb.Value(address).cast(kind.pointer()).dereference()


def runtime() -> gdb.Value:
    symbol = gdb.lookup_global_symbol("gort_debugger")
    if symbol is None:
        raise gdb.GdbError("The program was not linked with -g.")
    return symbol.value()


def symbol_at(address: int) -> str | None:
    # gdb would take a name with a dot for one of Ada's.
    text = gdb.execute(f"with print demangle off -- info symbol {address}", to_string=True)
    name, found, _ = text.rpartition(" in section ")
    return name if found else None


# Values. docs/debugging.md has the shapes that the compiler gives their types.


class String:
    def __init__(self, value: gdb.Value) -> None:
        self.data, self.length = value["str"], int(value["len"])

    def display_hint(self) -> str:
        return "string"

    def to_string(self) -> Any:  # noqa: ANN401
        return self.data.lazy_string(encoding="utf-8", length=self.length) if self.length > 0 else ""


class Slice:
    def __init__(self, value: gdb.Value) -> None:
        self.type, self.array, self.length = value.type, value["array"], int(value["len"])
        self.capacity = value["cap"]

    def display_hint(self) -> str:
        return "array"

    def to_string(self) -> str:
        return f"{self.type} len {self.length}, cap {self.capacity}" if int(self.array) else f"{self.type} nil"

    def children(self) -> Children:
        element = self.array.type.target()
        for index in range(self.length):
            yield f"[{index}]", value_at(int(self.array) + index * element.sizeof, element)


class Map:
    """Reads the tables of internal/runtime/maps, which may have been compiled without -g."""

    # Where a table has the address of its groups, and then the index of the last.
    GROUPS = 2 * WORD

    def __init__(self, value: gdb.Value) -> None:
        self.value = value
        self.length = int(value["used"]) if int(value) else 0

    def display_hint(self) -> str:
        return "map"

    def to_string(self) -> str:
        return f"{self.value.type} len {self.length}" if int(self.value) else f"{self.value.type} nil"

    def groups(self) -> Iterator[gdb.Value]:
        first, tables = self.value["dirPtr"], int(self.value["dirLen"])
        if tables == 0:
            yield first.dereference()
            return
        # A table may fill several entries of the directory.
        for table in dict.fromkeys(word_at(int(first) + index * WORD) for index in range(tables)):
            groups, last = word_at(table + self.GROUPS), word_at(table + self.GROUPS + WORD)
            for index in range(last + 1):
                yield (gdb.Value(groups).cast(first.type) + index).dereference()

    def children(self) -> Children:
        for group in self.groups() if self.length else ():
            for index, control in enumerate(int(group["ctrl"]).to_bytes(WORD, "little")):
                if control & 0x80:  # empty or deleted
                    continue
                slot = group["slots"][index]
                for field in slot.type.strip_typedefs().fields():
                    name = str(field.name)
                    yield name, slot[field].dereference() if name.endswith("Ptr") else slot[field]


class Channel:
    def __init__(self, value: gdb.Value) -> None:
        self.value = value
        self.record = value.cast(runtime()["channel"].type)
        self.length = bits(self.record["count"]) if int(value) else 0
        self.capacity = bits(self.record["capacity"]) if int(value) else 0

    def display_hint(self) -> str:
        return "array"

    def to_string(self) -> str:
        if not int(self.value):
            return f"{self.value.type} nil"
        state = ", closed" if bits(self.record["isClosed"]) else ""
        return f"{self.value.type} len {self.length}, cap {self.capacity}{state}"

    def children(self) -> Children:
        element = self.value["buffer"].type.target()
        for index in range(self.length):
            slot = (bits(self.record["head"]) + index) % self.capacity
            yield f"[{index}]", value_at(bits(self.record["buffer"]) + slot * element.sizeof, element)


class Function:
    def __init__(self, value: gdb.Value) -> None:
        self.closure = int(value)

    def to_string(self) -> str:
        return (symbol_at(word_at(self.closure)) or hex(self.closure)) if self.closure else "nil"


def type_named(name: str) -> gdb.Type:
    return type_named(name[1:]).pointer() if name.startswith("*") else gdb.lookup_type(name)


class Interface:
    # How many interfaces the one being printed lies within. They may form a cycle.
    depth = 0
    MAX_DEPTH = 4

    def __init__(self, value: gdb.Value) -> None:
        first, second = value.type.strip_typedefs().fields()
        self.descriptor, self.data = int(value[first]), value[second]
        if first.name == "tab" and self.descriptor:
            self.descriptor = word_at(self.descriptor + WORD)

    def type_name(self) -> str:
        """A type that package reflect made has no symbol."""
        return (symbol_at(self.descriptor) or f"type at {self.descriptor:#x}").removeprefix("type:")

    def dynamic(self) -> gdb.Value:
        kind = type_named(self.type_name())
        size, pointer_bytes = word_at(self.descriptor), word_at(self.descriptor + WORD)
        if size == pointer_bytes == WORD:
            return gdb.Value(int(self.data).to_bytes(WORD, "little"), kind)
        return value_at(int(self.data), kind)

    def to_string(self) -> str:
        if not self.descriptor:
            return "nil"
        name = self.type_name()
        if Interface.depth == Interface.MAX_DEPTH:
            return f"({name}) ..."
        Interface.depth += 1
        try:
            value = self.dynamic()
            if Interface.depth == 1 and name.startswith("*") and int(value):
                return f"({name}) {int(value):#x} &{value.dereference().format_string()}"
            return f"({name}) {value.format_string()}"
        except gdb.error:
            return f"({name}) data {self.data.format_string()}"
        finally:
            Interface.depth -= 1


def printer_class(kind: gdb.Type) -> Callable[[gdb.Value], Any] | None:
    kind = kind.strip_typedefs()
    if kind.code == gdb.TYPE_CODE_PTR:
        name = kind.target().name or ""
        if name.startswith("map<map["):
            return Map
        if name.startswith(("chan<chan", "chan<<-chan")):
            return Channel
        return Function if name == "runtime.funcval" else None
    if kind.code != gdb.TYPE_CODE_STRUCT:
        return None
    if kind.name in ("runtime.eface", "runtime.iface"):
        return Interface
    if kind.name == "string" and [field.name for field in kind.fields()] == ["str", "len"]:
        return String
    return Slice if (kind.name or "").startswith("[]") else None


def find_printer(value: gdb.Value) -> Any:  # noqa: ANN401
    """Leaves a value to gdb if a part that matters was optimised out, or cannot be read."""
    make = printer_class(value.type)
    try:
        printer = make(value) if make else None
        for part in ("data", "array"):
            int(getattr(printer, part, 0))
    except gdb.error:
        return None
    return printer


class Measure(gdb.Function):
    """$len(x) and $cap(x) are Go's len and cap of a string, a slice, a map or a channel."""

    def __init__(self, name: str, attribute: str) -> None:
        super().__init__(name)
        self.name, self.attribute = name, attribute

    def invoke(self, *values: gdb.Value) -> gdb.Value:
        measure = getattr(find_printer(values[0]), self.attribute, None) if len(values) == 1 else None
        if measure is None:
            raise gdb.GdbError(f"Invalid argument for ${self.name}.")
        return gdb.Value(measure)


class Dynamic(gdb.Function):
    """$dyn(x) is the value in the interface x."""

    def __init__(self) -> None:
        super().__init__("dyn")

    def invoke(self, *values: gdb.Value) -> gdb.Value:
        printer = find_printer(values[0]) if len(values) == 1 else None
        if not isinstance(printer, Interface) or not printer.descriptor:
            raise gdb.GdbError("The argument of $dyn must be an interface that is not nil.")
        return printer.dynamic()


# Goroutines.

# For each architecture: the stack pointer, the program counter, and the names of `fp` and `others` in SavedRegisters.
REGISTERS = {
    "i386": ("rsp", "rip", ["rbp", "rbx", "r12", "r13", "r14", "r15"]),
    "aarch64": ("sp", "pc", ["x29", *(f"x{number}" for number in range(19, 28))]),
    "riscv": ("sp", "pc", ["fp", *(f"s{number}" for number in range(1, 11))]),
}


class Thread:
    """The runtime's record of a thread, and gdb's."""

    def __init__(self, record: gdb.Value, known: gdb.InferiorThread) -> None:
        self.record, self.known = record, known
        self.state = record["state"]

    @staticmethod
    def all() -> Iterator["Thread"]:
        known = {thread.ptid[1] or thread.ptid[2]: thread for thread in gdb.selected_inferior().threads()}
        record = runtime()["threads"].dereference()
        while int(record):
            if int(record["state"]) and int(record["id"]) in known:
                yield Thread(record.dereference(), known[int(record["id"])])
            record = record["nextLiving"]

    @staticmethod
    def selected() -> "Thread | None":
        return next((thread for thread in Thread.all() if thread.known == gdb.selected_thread()), None)

    def goroutine(self) -> int:
        return int(self.state["context"])

    def is_on_system_stack(self) -> bool:
        return not int(self.state["systemSp"])


class Goroutine:
    def __init__(self, record: gdb.Value, thread: Thread | None) -> None:
        self.record, self.thread = record, thread
        self.id = int(record["id"])

    @staticmethod
    def all() -> Iterator["Goroutine"]:
        if gdb.selected_thread() is None:
            raise gdb.GdbError("The program is not being run.")
        threads = {thread.goroutine(): thread for thread in Thread.all()}
        table = runtime()["goroutines"].dereference()
        for index in range(bits(table["count"])):
            chunk, place = divmod(index, int(runtime()["goroutinesPerChunk"]))
            record = table["chunks"][chunk][place]
            if bits(record["status"]):
                yield Goroutine(record, threads.get(address_of(record)))

    def state(self) -> str:
        names, index = runtime()["statuses"], bits(self.record["status"])
        if not int(names[index]):
            names, index = runtime()["waitReasons"], bits(self.record["waitReason"])
        return names[index].string()

    def has_started(self) -> bool:
        return not int(self.record["roots"]["function"])

    def select(self) -> None:
        """Makes gdb's frames those of this goroutine."""
        PARKED.show(None)
        if self.thread:
            self.thread.known.switch()
        if not self.thread or self.thread.is_on_system_stack():
            PARKED.show(self.record)

    def where(self) -> str:
        """The newest call outside the runtime."""
        if not self.has_started():
            return f"{Function(self.record['roots']['function']).to_string()} (not started)"
        self.select()
        frames = [frame for frame in islice(frames_from(gdb.selected_frame()), 32) if is_go(frame)]
        frames.sort(key=lambda frame: (frame.name() or "").startswith(("runtime.", "internal/", "sync.", "syscall.")))
        if not frames:
            return "in the runtime"
        place = frames[0].find_sal()
        return f"{frames[0].name()} at {place.symtab.filename}:{place.line}"


def frames_from(frame: gdb.Frame | None) -> Iterator[gdb.Frame]:
    while frame is not None:
        yield frame
        frame = frame.older()


def is_go(frame: gdb.Frame) -> bool:
    table = frame.find_sal().symtab
    return table is not None and "gomlir" in (table.producer or "") and table.filename != "<autogenerated>"


class FrameId:
    def __init__(self, sp: gdb.Value, pc: gdb.Value) -> None:
        self.sp, self.pc = sp, pc


class ParkedStack(gdb.unwinder.Unwinder):
    """Shows a goroutine that no thread runs, by making its frames the callers of the thread's newest one.

    No register is written, so this works on a core file too.
    """

    def __init__(self) -> None:
        super().__init__("gomlir goroutine")
        self.enabled = False
        self.goroutine: gdb.Value | None = None
        self.saved = gdb.Value(0)
        self.own_frames = 0
        self.was_past_main = False
        self.thread: gdb.InferiorThread | None = None

    def enable(self, is_on: bool) -> None:
        if is_on == self.enabled:
            return
        self.enabled = FILTER.enabled = is_on
        # The thread's newest frame may be main.main, beyond which gdb looks no further.
        if is_on:
            self.was_past_main = bool(gdb.parameter("backtrace past-main"))
        gdb.set_parameter("backtrace past-main", is_on or self.was_past_main)

    def show(self, record: gdb.Value | None) -> None:
        if self.enabled:
            self.enable(False)
            gdb.invalidate_cached_frames()
        if record is None:
            return
        frames = enumerate(frames_from(gdb.newest_frame()), 1)
        self.own_frames = next(count for count, frame in frames if frame.type() != gdb.INLINE_FRAME)
        self.saved = record["sp"].cast(runtime()["savedRegisters"].type)
        self.goroutine, self.thread = record, gdb.selected_thread()
        self.enable(True)
        gdb.invalidate_cached_frames()
        next(islice(frames_from(gdb.newest_frame()), self.own_frames, None)).select()

    def __call__(self, pending_frame: gdb.PendingFrame) -> gdb.UnwindInfo | None:
        if pending_frame.level() != self.own_frames - 1 or gdb.selected_thread() != self.thread:
            return None
        sp, pc, others = REGISTERS[pending_frame.architecture().name().partition(":")[0]]
        # With the lowest address, the frame is newer than any other.
        info = pending_frame.create_unwind_info(
            FrameId(gdb.Value(0).cast(self.saved.type), pending_frame.read_register(pc))
        )
        values = {sp: self.saved + 1, pc: self.saved["pc"], others[0]: self.saved["fp"]}
        values |= {name: self.saved["others"][index] for index, name in enumerate(others[1:])}
        for name, value in values.items():
            info.add_saved_register(name, value.cast(pending_frame.read_register(name).type))
        return info


class OwnFramesFilter:
    """Hides the thread's own frames meanwhile. At other times it is off, as filters change how gdb prints frames."""

    def __init__(self) -> None:
        self.name, self.priority, self.enabled = "gomlir goroutine", 100, False

    def filter(self, iterator: Iterator[Any]) -> Iterator[Any]:
        if gdb.selected_thread() != PARKED.thread:
            return iterator
        return (frame for frame in iterator if frame.inferior_frame().level() >= PARKED.own_frames)


PARKED = ParkedStack()
FILTER = OwnFramesFilter()


@contextmanager
def selection_kept() -> Iterator[None]:
    thread, level = gdb.selected_thread(), gdb.selected_frame().level()
    shown = PARKED.goroutine if PARKED.enabled and PARKED.thread == thread else None
    try:
        yield
    finally:
        if thread.is_valid():
            PARKED.show(None)
            thread.switch()
            PARKED.show(shown)
            next(islice(frames_from(gdb.newest_frame()), level, None), gdb.newest_frame()).select()


class InfoGoroutines(gdb.Command):
    """List the goroutines: info goroutines [-all]

    With -all, the list has the runtime's own too. A star marks the one of the selected thread."""

    def __init__(self) -> None:
        super().__init__("info goroutines", gdb.COMMAND_STATUS)

    def invoke(self, argument: str, from_tty: bool) -> None:
        if argument not in ("", "-all"):
            raise gdb.GdbError("Usage: info goroutines [-all]")
        goroutines = sorted(Goroutine.all(), key=lambda goroutine: goroutine.id)
        selected = gdb.selected_thread()
        with selection_kept():
            for goroutine in goroutines:
                if argument or not bits(goroutine.record["isSystem"]):
                    mark = "*" if goroutine.thread and goroutine.thread.known == selected else " "
                    gdb.write(f"{mark} {goroutine.id:<4} {goroutine.state():<20} {goroutine.where()}\n")


class SelectGoroutine(gdb.Command):
    """Look at a goroutine: goroutine ID [COMMAND], or goroutine all COMMAND

    With a command, such as bt, run that on the goroutine's stack. Without one, the stack stays selected until the
    program goes on."""

    def __init__(self) -> None:
        super().__init__("goroutine", gdb.COMMAND_STACK)

    def invoke(self, argument: str, from_tty: bool) -> None:
        which, _, command = argument.partition(" ")
        if not which.isdigit() and not (which == "all" and command):
            raise gdb.GdbError("Usage: goroutine ID [COMMAND], or goroutine all COMMAND")
        goroutines = sorted(Goroutine.all(), key=lambda goroutine: goroutine.id)
        if which == "all":
            for goroutine in goroutines:
                if goroutine.has_started() and not bits(goroutine.record["isSystem"]):
                    gdb.write(f"\ngoroutine {goroutine.id} [{goroutine.state()}]:\n")
                    self.run(goroutine, command)
            return
        found = next((goroutine for goroutine in goroutines if goroutine.id == int(which)), None)
        if found is None or not found.has_started():
            raise gdb.GdbError(f"Goroutine {which} {'has not started' if found else 'does not exist'}.")
        if command:
            self.run(found, command)
        else:
            self.enter(found)
            gdb.execute("frame")

    def enter(self, goroutine: Goroutine) -> None:
        goroutine.select()
        frames = islice(frames_from(gdb.selected_frame()), 32)
        next((frame for frame in frames if is_go(frame)), gdb.selected_frame()).select()

    def run(self, goroutine: Goroutine, command: str) -> None:
        with selection_kept():
            self.enter(goroutine)
            gdb.execute(command)


# Stepping. gdb follows a thread, so the goroutine is locked to its thread meanwhile.


def set_lock(thread: Thread, is_stepped: bool) -> None:
    """For a thread that is in Go code, and so not within the scheduler."""
    record = thread.record
    goroutine = thread.state["context"].cast(record["lockedGoroutine"].type)
    # As in Thread::isLockedByProgram.
    reasons = ("lockDepth", "callbackStacks", "isInitializing", "isForeign")
    is_locked = is_stepped or any(bits(record[reason]) for reason in reasons)
    for variable, value in (
        (record["isStepped"], is_stepped),
        (record["lockedGoroutine"], int(goroutine) if is_locked else 0),
        (goroutine["lockedThread"], address_of(record) if is_locked else 0),
    ):
        gdb.selected_inferior().write_memory(address_of(variable), value.to_bytes(variable.type.sizeof, "little"))


def thread_in_go() -> Thread | None:
    if gdb.selected_thread() is None or not is_go(gdb.newest_frame()):
        return None
    thread = Thread.selected()
    return thread if thread and thread.goroutine() and not thread.is_on_system_stack() else None


def before_step() -> None:
    PARKED.show(None)
    if thread := thread_in_go():
        set_lock(thread, True)


def after_step(command: str) -> None:
    """Goes on through code that has no source."""
    for _ in range(16):
        if gdb.selected_thread() is None:
            return
        frame = gdb.newest_frame()
        table = frame.find_sal().symtab
        if frame.name() != "__morestack" and not (table and table.filename == "<autogenerated>"):
            return
        gdb.execute(command)


def on_stop(_: gdb.StopEvent) -> None:
    thread = thread_in_go()
    if thread and bits(thread.record["isStepped"]):
        set_lock(thread, False)


def on_resume(_: gdb.ContinueEvent) -> None:
    PARKED.enable(False)


def install() -> None:
    objfile = gdb.current_objfile()
    owner = objfile or gdb.current_progspace()
    assert owner is not None
    owner.pretty_printers.append(find_printer)
    owner.frame_filters[FILTER.name] = FILTER
    gdb.unwinder.register_unwinder(owner, PARKED, replace=True)
    Measure("len", "length")
    Measure("cap", "capacity")
    Dynamic()
    InfoGoroutines()
    SelectGoroutine()
    gdb.events.stop.connect(on_stop)
    gdb.events.cont.connect(on_resume)

    with gdb.with_parameter("confirm", False):
        for command in ("step", "next", "finish", "until", "advance"):
            gdb.execute(f"define hook-{command}\npython before_step()\nend")
        for command in ("step", "next", "finish"):
            gdb.execute(f"define hookpost-{command}\npython after_step({command!r})\nend")
    gdb.execute(r"skip -rfunction ^(gort_|runtime\.[a-z]|internal/runtime/)", to_string=True)
    for suffix in ("cpp", "h", "S"):
        gdb.execute(f"skip -gfile runtime/[A-Z]*/*.{suffix}", to_string=True)
    # The runtime sends the second to its own threads, and makes an error of the first.
    gdb.execute("handle SIGPIPE SIG34 nostop noprint pass", to_string=True)


install()
