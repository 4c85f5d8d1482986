"""Configures lit for the whole of this folder: see docs/testing.md."""

import os
import platform
import shutil
from pathlib import Path
from typing import Any

from lit.formats import ShTest

# lit defines these before it runs the file.
config: Any
lit_config: Any

source = Path(__file__).resolve().parent
build = Path(lit_config.params.get("build", source.parent / "build"))  # noqa: F821
llvm = lit_config.params.get("llvm", "/usr/lib/llvm-22/bin")  # noqa: F821
suite = config  # noqa: F821

suite.name = "gomlir"
suite.test_format = ShTest(execute_external=True)
suite.suffixes = [".go", ".mlir", ".ll", ".pml", ".test"]
suite.excludes = ["Inputs", "benchmarks", "conformance", "tools", "unit"]
suite.test_source_root = str(source)
suite.test_exec_root = str(build / "test")

for name in ("HOME", "GOCACHE", "GOMODCACHE", "GOROOT", "GOMLIR_COMPILER_ID", "GOMLIRCACHE"):
    if name in os.environ:
        suite.environment[name] = os.environ[name]
suite.environment.setdefault("GOMLIRCACHE", str(build / "cache"))
suite.environment.update(GOENV="off", GOPROXY="off", GOTOOLCHAIN="local", GOWORK="off")
folders = [build / "bin", source / "tools", build / "lib/gomlir/goroot/bin", llvm, os.environ["PATH"]]
suite.environment["PATH"] = os.pathsep.join(map(str, folders))

for arch, machine in {"amd64": "x86_64", "arm64": "aarch64", "riscv64": "riscv64"}.items():
    if machine == platform.machine():
        suite.available_features.add(f"host-{arch}")
    if machine == platform.machine() or shutil.which(f"qemu-{machine}"):
        suite.available_features.add(f"run-{arch}")

suite.substitutions += [("%{build}", str(build)), ("%{root}", str(source.parent))]
suite.substitutions += [("%{gdb}", "env LC_ALL=C.UTF-8 timeout 300 gdb -nx -batch -iex 'set auto-load safe-path /'")]
suite.substitutions += [("%{llvm-include}", str(Path(llvm).parent / "include"))]
