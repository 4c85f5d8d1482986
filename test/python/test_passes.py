"""Pipelines, and passes that are written in Python."""

import pytest
from support import line_of, only, squares

import gomlir


@gomlir.register_pass("test-scale", on="go.mul")
def scale(op: gomlir.Operation, factor: int = 2) -> None:
    builder = gomlir.Builder.before(op)
    op.set_operand(0, builder.create("go.mul", [op.operands[0], builder.constant(factor)], [op.result.type]).result)


@pytest.mark.parametrize(
    "pipeline",
    ["go-flatten,mem2reg", "builtin.module(go-flatten, go.func(mem2reg))", ["go-flatten", ("go-promote",)]],
)
def test_compiled_passes_run(pipeline: gomlir.Pipeline) -> None:
    module = squares()
    assert module.run(pipeline) == []
    assert list(module["main.sum"].walk("go.for", "go.alloc")) == []


def test_a_python_pass_runs_by_name_among_compiled_ones() -> None:
    module = squares()
    module.run("builtin.module(go-flatten,test-scale{factor=10},go-optimize{level=1},test-scale{factor=1},go-to-llvm)")
    assert module.execute().stderr == "total 280\n"


def test_functions_are_passes_and_run_in_order() -> None:
    module = squares()
    loops: list[int] = []

    def count(module: gomlir.Module) -> None:
        loops.append(len(list(module.walk("go.for"))))

    module.run([count, lambda module: module.run("go-flatten"), count])
    assert loops == [2, 0]


def test_options_become_keyword_arguments() -> None:
    given = {}

    @gomlir.register_pass("test-options")
    def record(module: gomlir.Module, **options: object) -> None:
        given.update(options)

    squares().run("test-options{n=3 rate=0.5 dry-run fast=false name=main.f text='a, }'},cse")
    assert given == {"n": 3, "rate": 0.5, "dry_run": True, "fast": False, "name": "main.f", "text": "a, }"}


@pytest.mark.parametrize("rest", ["no-such-pass", "test-scale{size=1}", "go-optimize{size=1}", "go.func(cse"])
def test_nothing_runs_of_a_pipeline_that_is_wrong(rest: str) -> None:
    module = squares()
    with pytest.raises(ValueError, match="invalid pipeline"):
        module.run(f"go-flatten,test-scale,{rest}")
    assert str(module) == str(squares())


@pytest.mark.parametrize("name", ["cse", "go-to-llvm", "a,b", ""])
def test_names_that_cannot_be_taken(name: str) -> None:
    with pytest.raises(ValueError, match="pass"):
        gomlir.register_pass(name)


def test_an_error_of_a_pass_has_the_position_of_its_op_and_ends_the_pipeline() -> None:
    def forbid(module: gomlir.Module) -> None:
        raise only(module, "go.go").error("no goroutines")

    module = squares()
    with pytest.raises(gomlir.DiagnosticError, match=rf"squares.go:{line_of('go produce')}:2: no goroutines"):
        module.run([forbid, "go-flatten"])
    assert list(module.walk("go.for"))


def test_a_pass_that_leaves_invalid_ir_is_named() -> None:
    def vandal(module: gomlir.Module) -> None:
        module["main.twice"].erase()

    with pytest.raises(gomlir.DiagnosticError, match="main.twice") as caught:
        squares().run([vandal, "go-flatten"])
    assert caught.value.position and caught.value.position.line == line_of("println")
    assert "vandal" in caught.value.__notes__[0]


def test_a_compiled_pass_that_fails_raises() -> None:
    module = squares()
    with pytest.raises(gomlir.DiagnosticError):
        module.run("convert-gossa-to-llvm")
    assert "main.twice" in str(module)
