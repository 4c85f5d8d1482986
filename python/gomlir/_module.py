"""Modules: where they come from, and how they become programs."""

from __future__ import annotations

import os
import platform
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal

from gomlir import _core
from gomlir._attributes import Attributes
from gomlir._core import Analyses, Operation
from gomlir._diagnostics import Diagnostic
from gomlir._passes import Pipeline, run_pipeline
from gomlir._tools import StrPath, run_tool

_MACHINES = {"amd64": "x86_64", "arm64": "aarch64", "riscv64": "riscv64"}


class Module(_core.Module):
    """The IR of one Go package, at any stage. Only one thread at a time may use a module."""

    folder: Path
    """Where `build` runs, which decides the Go module in which it finds imports."""

    def __init__(self, source: str | bytes, name: str = "<string>", folder: StrPath = ".") -> None:
        super().__init__(source, name)
        self.folder = Path(folder).absolute()

    @property
    def attributes(self) -> Attributes:
        """`go.package`, `go.imports` and `go.arch`."""
        return self.op.attributes

    @property
    def analyses(self) -> Analyses:
        """The call graph, points-to, escape, panics, blocking and channels."""
        return Analyses(self)

    def __getitem__(self, symbol: str) -> Operation:
        if (op := self.lookup(symbol)) is None:
            raise KeyError(symbol)
        return op

    def __contains__(self, symbol: str) -> bool:
        return self.lookup(symbol) is not None

    def __iter__(self) -> Iterator[Operation]:
        """Yield the declarations of types, variables and functions."""
        return (op for op in self.op.regions[0].blocks[0].operations if op.is_valid)

    def walk(self, *names: str) -> Iterator[Operation]:
        """Yield all ops, or those with these names, in the order of their text.

        The IR may change meanwhile: ops that are erased are skipped, and new ones are not visited.
        """
        return self.op.walk(*names)

    def run(self, pipeline: Pipeline) -> list[Diagnostic]:
        """Run passes, such as `"go-flatten,cse"`, and return their warnings and remarks.

        The IR is verified before the first and after each. An error raises DiagnosticError, and leaves the module as
        the pass left it.
        """
        return run_pipeline(self, pipeline)

    def copy(self) -> Module:
        """Make a module that shares nothing with this one."""
        return Module(self.to_bytecode(), folder=self.folder)

    def __reduce__(self) -> tuple[type[Module], tuple[bytes, str, Path]]:
        return Module, (self.to_bytecode(), "<string>", self.folder)

    def save(self, path: StrPath) -> None:
        """Write bytecode if the name ends in `.mlirbc`, and otherwise text."""
        is_bytecode = Path(path).suffix == ".mlirbc"
        Path(path).write_bytes(self.to_bytecode() if is_bytecode else str(self).encode())

    def build(self, output: StrPath, *, flags: Sequence[str] = ()) -> Path:
        """Compile package main as `gomlir build FLAGS` does, and return the program's path."""
        program = Path(output).absolute()
        with tempfile.TemporaryDirectory(prefix="gomlir-") as scratch:
            source = Path(scratch, "main.mlirbc")
            self.save(source)
            arch = self.attributes.get("go.arch")
            run_tool("gomlir", ["build", *flags, "-o", program, source], self.folder, arch)
        return program

    def execute(
        self,
        *arguments: StrPath,
        flags: Sequence[str] = (),
        input: str = "",
        env: Mapping[str, str] | None = None,
        timeout: float | None = None,
    ) -> subprocess.CompletedProcess[str]:
        """Build the program and run it, under qemu-user if it is for another machine.

        The result has its `returncode`, `stdout` and `stderr`. `env` adds to the environment, and `timeout` does not
        count the build.
        """
        machine = _MACHINES.get(self.attributes.get("go.arch") or os.environ.get("GOARCH", ""), platform.machine())
        launcher = [] if machine == platform.machine() else [f"qemu-{machine}"]
        with tempfile.TemporaryDirectory(prefix="gomlir-") as scratch:
            return subprocess.run(
                [*launcher, self.build(Path(scratch, "main"), flags=flags), *arguments],
                input=input,
                env={**os.environ, **(env or {})},
                timeout=timeout,
                capture_output=True,
                encoding="utf-8",
                errors="surrogateescape",
            )

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"<Module {self.attributes.get('go.package', '(no package)') if self.op.is_valid else '(lost)'}>"


def parse(source: str | bytes, name: str = "<string>") -> Module:
    """Read IR of any stage, as text or bytecode. Positions in the text itself have `name` as their file."""
    return Module(source, name)


def load(path: StrPath) -> Module:
    """Read a file of IR, as text or bytecode."""
    return Module(Path(path).read_bytes(), os.fspath(path))


def import_go(*files: StrPath, arch: str | None = None) -> Module:
    """Translate the files of one package to the go dialect, for `arch` or else for GOARCH."""
    if not files:
        raise TypeError("import_go() needs at least one file")
    paths = [Path(file).absolute() for file in files]
    for path in paths:
        # A missing file is not the compiler's to report.
        path.stat()
    folder = paths[0].parent
    text = run_tool("go-translate", ["--import-go", *paths], folder, arch)
    return Module(text, folder=folder)


def import_package(
    package: str = ".",
    *,
    stage: Literal["go", "optimized", "gort", "gossa", "llvm-dialect"] = "go",
    folder: StrPath = ".",
    flags: Sequence[str] = (),
    arch: str | None = None,
) -> Module:
    """Take one package to a stage as `gomlir build FLAGS -emit=STAGE` does in `folder`."""
    with tempfile.TemporaryDirectory(prefix="gomlir-") as scratch:
        output = Path(scratch, "package.mlir")
        arguments: list[StrPath] = ["build", *flags, f"-emit={stage}", "-o", output, package]
        run_tool("gomlir", arguments, Path(folder).absolute(), arch)
        if not output.exists():
            raise ValueError(f"{package} matches no package")
        return Module(output.read_bytes(), folder=folder)
