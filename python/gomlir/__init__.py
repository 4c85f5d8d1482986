"""Go programs as MLIR: read them, change them, analyse them, and run the result.

`import_go`, `import_package`, `parse` and `load` give a `Module`, from which all else follows.
"""

from gomlir import _core
from gomlir._attributes import Attributes, Symbol
from gomlir._core import Analyses, Attribute, Block, Builder, Operation, Region, Type, Value
from gomlir._diagnostics import CrashError, Diagnostic, DiagnosticError, Error, Position, StaleHandleError
from gomlir._facts import Channel, ChannelUse, SyncCall, Targets
from gomlir._module import Module, import_go, import_package, load, parse
from gomlir._passes import Pipeline, register_pass

__version__ = _core.version

__all__ = [
    "Analyses",
    "Attribute",
    "Attributes",
    "Block",
    "Builder",
    "Channel",
    "ChannelUse",
    "CrashError",
    "Diagnostic",
    "DiagnosticError",
    "Error",
    "Module",
    "Operation",
    "Pipeline",
    "Position",
    "Region",
    "StaleHandleError",
    "Symbol",
    "SyncCall",
    "Targets",
    "Type",
    "Value",
    "import_go",
    "import_package",
    "load",
    "parse",
    "register_pass",
]
