"""The attributes of an op as a mapping."""

from collections.abc import Iterator, MutableMapping
from typing import Any

from gomlir._core import Operation


class Symbol(str):
    """A reference to a function or a variable, as opposed to a string that spells its name."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"Symbol({super().__repr__()})"


class Attributes(MutableMapping[str, Any]):
    """A view of an op's attributes as Python values.

    A value that is assigned is converted to the kind of attribute that the op needs.
    """

    __slots__ = ("_op",)

    def __init__(self, op: Operation) -> None:
        self._op = op

    def __getitem__(self, name: str) -> Any:  # noqa: ANN401
        return self._op._get_attribute(name)

    def __setitem__(self, name: str, value: object) -> None:
        self._op._set_attribute(name, value)

    def __delitem__(self, name: str) -> None:
        self._op._remove_attribute(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._op._list_attributes())

    def __len__(self) -> int:
        return len(self._op._list_attributes())

    def clear(self) -> None:
        """Remove every attribute, or give it its default if it has one."""
        for name in self:
            del self[name]

    def __repr__(self) -> str:
        return repr(dict(self)) if self._op.is_valid else "<Attributes (erased)>"
