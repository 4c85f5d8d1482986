"""Passes that are written in Python, and pipelines that mix them with compiled ones."""

from __future__ import annotations

import ast
import inspect
import itertools
import re
import shlex
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from gomlir import _core
from gomlir._diagnostics import Diagnostic, DiagnosticError

if TYPE_CHECKING:
    from gomlir._module import Module

Pipeline: TypeAlias = "str | Callable[[Module], object] | Sequence[Pipeline]"
"""Passes as `go-opt --pass-pipeline` takes them, a function of the module, or a list of either."""

_Function = TypeVar("_Function", bound=Callable[..., object])
_Step: TypeAlias = "str | _PythonPass"

_NAME = r"[\w.-]+"
_registered: dict[str, tuple[Callable[..., object], str | None]] = {}


def register_pass(name: str, *, on: str | None = None) -> Callable[[_Function], _Function]:
    """Make the decorated function a pass that pipelines can name.

    It is called with the module or, if `on` is the name of an op, with each such op in turn. The options in
    `name{limit=3 dry-run}` become its keyword arguments. It replaces any Python pass of the same name.
    """
    if not re.fullmatch(_NAME, name):
        raise ValueError(f"{name!r} cannot be the name of a pass")
    try:
        _core.check_pipeline(name)
    except ValueError:
        pass
    else:
        raise ValueError(f"a compiled pass is already called {name!r}")

    def register(function: _Function) -> _Function:
        _registered[name] = (function, on)
        return function

    return register


class _PythonPass:
    def __init__(self, name: str, function: Callable[..., object], on: str | None, options: dict[str, Any]) -> None:
        self.name = name
        self.function = function
        self.on = on
        self.options = options

    def run(self, module: Module) -> None:
        for subject in module.walk(self.on) if self.on else [module]:
            self.function(subject, **self.options)
        try:
            module.verify()
        except DiagnosticError as error:
            error.add_note(f"The pass {self.name} left the IR invalid.")
            raise


def _parse_options(text: str) -> Iterator[tuple[str, object]]:
    for option in shlex.split(text):
        key, has_value, spelled = option.partition("=")
        try:
            value = ast.literal_eval(spelled) if has_value else True
        except (SyntaxError, ValueError):
            value = {"true": True, "false": False}.get(spelled, spelled)
        yield key.replace("-", "_"), value


def _split(text: str) -> list[str]:
    """Split at the commas that are outside all brackets and quotes."""
    elements = [""]
    depth = 0
    for token in re.findall(r""""[^"]*"|'[^']*'|.""", text, re.DOTALL):
        depth += (token in ("(", "{")) - (token in (")", "}"))
        if token == "," and depth == 0:
            elements.append("")
        else:
            elements[-1] += token
    return [element.strip() for element in elements if element.strip()]


def _parse_element(text: str) -> Iterator[_Step]:
    if whole := re.fullmatch(r"builtin\.module\s*\((.*)\)", text, re.DOTALL):
        yield from _flatten(whole[1])
    elif (match := re.fullmatch(rf"({_NAME})\s*(?:\{{(.*)\}})?", text, re.DOTALL)) and match[1] in _registered:
        function, on = _registered[match[1]]
        options = dict(_parse_options(match[2] or ""))
        try:
            inspect.signature(function).bind(None, **options)
        except TypeError as error:
            raise ValueError(f"invalid pipeline: {match[1]}: {error}") from None
        yield _PythonPass(match[1], function, on, options)
    else:
        _core.check_pipeline(text)
        yield text


def _flatten(pipeline: Pipeline) -> Iterator[_Step]:
    if isinstance(pipeline, str):
        for element in _split(pipeline):
            yield from _parse_element(element)
    elif callable(pipeline):
        # A function that was registered for one kind of op means the same without its name.
        on = next((on for function, on in _registered.values() if function is pipeline), None)
        yield _PythonPass(getattr(pipeline, "__name__", repr(pipeline)), pipeline, on, {})
    else:
        for part in pipeline:
            yield from _flatten(part)


def run_pipeline(module: Module, pipeline: Pipeline) -> list[Diagnostic]:
    # Nothing runs unless all of the pipeline is understood.
    steps = list(_flatten(pipeline))
    diagnostics = []
    for is_compiled, group in itertools.groupby(steps, key=lambda step: isinstance(step, str)):
        if is_compiled:
            diagnostics += module._run(",".join(map(str, group)))
            continue
        module.verify()
        for step in group:
            assert isinstance(step, _PythonPass)
            step.run(module)
    return diagnostics
