"""Writes a manual page for each command from what it prints for --help, so that the two cannot differ."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

TOOLS = {
    "go-lsp-server": "serve gomlir's dialects to an editor",
    "go-opt": "run passes on gomlir's IR",
    "go-reduce": "cut down a file of gomlir's IR",
    "go-translate": "translate Go to the go dialect, and the LLVM dialect to LLVM IR",
}
ENVIRONMENT = """  GOARCH  amd64, arm64 or riscv64
  GOFLAGS  default flags, of those that the go command has too
  GOMLIRFLAGS  default flags of any kind
  GOMLIRCACHE  the build cache; by default gomlir in the user's cache folder
  NO_COLOR  if it is not empty, errors have no colour
"""


def escape(text: str) -> str:
    return r"\&" + text.strip().replace("\\", r"\e").replace("-", r"\-")


def format_help(text: str) -> list[str]:
    """An indented line is a term and what it means, or goes on with the one before."""
    lines = []
    for line in text.splitlines():
        if term := re.fullmatch(r" {2,6}(\S.*?)(?:\s+- |\s{2,})\s*(.*)", line):
            lines += [".TP", rf"\fB{escape(term[1])}\fR", escape(term[2])]
        elif re.match(r" {2}-", line):
            lines += [".TP", rf"\fB{escape(line)}\fR"]
        elif line.startswith(" "):
            lines.append(escape(line))
        elif line:
            lines += [".PP", escape(line)]
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("version")
    args = parser.parse_args()
    args.output.mkdir(exist_ok=True)

    def ask(program: str, *arguments: str) -> str:
        with tempfile.TemporaryDirectory() as cache:
            env = {"GOMLIRCACHE": cache, "GOMLIR_PYTHON": sys.executable, "PATH": os.defpath, "COLUMNS": "1000"}
            return subprocess.check_output([args.programs / program, *arguments, "--help"], env=env, text=True)

    def write(name: str, summary: str, help_text: str, others: list[str]) -> None:
        lines = [f'.TH {name.upper()} 1 "" "gomlir {args.version}"', ".SH NAME", rf"{escape(name)} \- {summary}"]
        lines += [".SH DESCRIPTION", *format_help(help_text)]
        if name == "gomlir":
            lines += [".SH ENVIRONMENT", *format_help(ENVIRONMENT)]
        lines += [".SH SEE ALSO", ".nh", ".ad l", ", ".join(f"{escape(other)}(1)" for other in others)]
        lines += [".PP", "The manual is in share/doc/gomlir, under the same prefix as this page."]
        (args.output / f"{name}.1").write_text("\n".join([*lines, ""]))

    overview = ask("gomlir")
    commands = dict(re.findall(r"(?m)^  (\w+) {2,}(.*)", overview))
    for command, summary in commands.items():
        write(f"gomlir-{command}", summary, ask("gomlir", command), ["gomlir"])
    for tool, summary in TOOLS.items():
        write(tool, summary, ask(tool), ["gomlir"])
    write("gomlir", "compile Go through MLIR and LLVM", overview, [*(f"gomlir-{name}" for name in commands), *TOOLS])


if __name__ == "__main__":
    main()
