"""What the analyses answer with."""

from dataclasses import dataclass
from typing import Literal

from gomlir._core import Operation, Value


@dataclass(frozen=True, slots=True)
class Targets:
    """Where a call or a reference may lead."""

    known: tuple[Operation, ...]
    has_unknown: bool
    """Whether it may also lead to something outside the module."""


@dataclass(frozen=True, slots=True)
class ChannelUse:
    """An op that uses a channel. A `go.select` has a use for each of its cases."""

    kind: Literal["send", "receive", "close"]
    op: Operation
    goroutines: tuple[Operation | None, ...]
    """The ops that start the goroutines which may run it. None is the main one, or any other."""


@dataclass(frozen=True, slots=True)
class Channel:
    """The channels that one `go.chan.make` makes."""

    make: Operation
    uses: tuple[ChannelUse, ...]
    has_unknown_uses: bool
    """Whether code outside the module may use them too."""


@dataclass(frozen=True, slots=True)
class SyncCall:
    """A call in package sync or context."""

    kind: str
    """Such as `Lock`, `WaitGroupWait` or `ContextDone`."""
    arguments: tuple[Value, ...]
    """The receiver, if there is one, comes first."""
