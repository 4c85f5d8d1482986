"""The stubs, the docstrings and the manual agree with the package."""

import ast
import doctest
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

import gomlir


def declarations(stub: Path) -> list[str]:
    """The statements of a stub, apart from its imports and its layout."""
    tree = ast.parse(stub.read_text())
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = " ".join(node.value.split())
    tree.body = [node for node in tree.body if not isinstance(node, ast.Import | ast.ImportFrom)]
    return ast.unparse(tree).splitlines()


def test_the_stub_is_that_of_the_module(tmp_path: Path) -> None:
    fresh = tmp_path / "_core.pyi"
    subprocess.run([sys.executable, "-m", "nanobind.stubgen", "-P", "-m", "gomlir._core", "-o", fresh], check=True)
    assert declarations(ROOT / "python/gomlir/_core.pyi") == declarations(fresh), "run `./dev build python-stubs`"


def test_all_that_is_public_has_a_docstring() -> None:
    classes = [each for name in gomlir.__all__ if inspect.isclass(each := getattr(gomlir, name))]
    members = [
        (f"{each.__name__}.{name}", getattr(each, name))
        for each in classes
        for name, member in vars(each).items()
        if not name.startswith("_") and not inspect.ismemberdescriptor(member)
    ]
    # nanobind gives a function that lacks one its signature instead.
    assert [name for name, member in members if not (inspect.getdoc(member) or "").endswith(".")] == []


def test_the_examples_of_the_manual(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    page = (ROOT / "docs/python.md").read_text()
    monkeypatch.chdir(tmp_path)
    (program,) = re.findall(r"```go\n(.*?)```", page, re.DOTALL)
    Path("main.go").write_text(program)
    session = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(session, {}, "python.md", None, None)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, attempted) == (0, session.count(">>> "))
