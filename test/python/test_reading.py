"""Getting a module, and looking at it."""

import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import SQUARES, import_source, line_of, only, squares

import gomlir


def test_an_op_has_its_name_operands_and_position() -> None:
    send = only(squares(), "go.chan.send")
    channel, value = send.operands
    assert send.name == "go.chan.send"
    assert send.results == []
    assert send.position == gomlir.Position(str(SQUARES), line_of("shapes <- "), 10)
    assert (channel.type.kind, channel.type.element) == ("go.chan", value.type)
    assert (value.type.name, value.type.underlying.kind) == ("main.Shape", "go.interface")
    assert send in value.users
    assert value.definition and value.definition.result == value


def test_structure_leads_up_and_down() -> None:
    module = squares()
    send = only(module, "go.chan.send")
    loop = only(module["main.produce"], "go.for")
    assert (send.parent, send.function) == (loop, module["main.produce"])
    assert send.block in [block for region in loop.regions for block in region.blocks]
    assert send.previous and send.previous.next == send
    assert module["main.produce"].parent == module.op
    assert (module.op.parent, module.op.block, module.op.next) == (None, None, None)
    parameters = module["main.ratio"].regions[0].blocks[0].arguments
    assert [(each.index, each.definition) for each in parameters] == [(0, None), (1, None)]


def test_blocks_know_their_neighbours() -> None:
    module = squares()
    module.run("go-flatten")
    branch = only(module["main.produce"], "cf.cond_br")
    assert [block.predecessors for block in branch.successors] == [[branch.block]] * 2


def test_walk_follows_the_text() -> None:
    module = squares()
    assert [op.symbol for op in module.walk("go.func")] == [op.symbol for op in module if op.name == "go.func"]
    assert [op.name for op in module.walk("go.go", "go.chan.close")] == ["go.chan.close", "go.go"]
    with pytest.raises(ValueError, match="no op called 'go.send'"):
        module.walk("go.send")


def test_symbols() -> None:
    module = squares()
    assert "main.Square" in module
    assert module.lookup("main.Circle") is None
    with pytest.raises(KeyError):
        module["main.Circle"]


def test_handles_of_one_op_are_equal() -> None:
    module = squares()
    assert len({*module.walk(), *module.walk()}) == len(list(module.walk()))
    assert module["main.sum"] != squares()["main.sum"]
    assert module["main.sum"] not in (None, "main.sum")


def test_reprs() -> None:
    module = squares()
    add = only(module["main.twice"], "go.add")
    assert repr(module) == "<Module main>"
    assert repr(module["main.twice"]) == f"<Operation go.func @main.twice at {SQUARES}:{line_of('func twice')}:6>"
    assert str(add).startswith(f"{add.result} = go.add {add.operands[0]}, {add.operands[1]}")
    assert str(add) in str(module["main.twice"])
    assert repr(add.result) == f"<Value {add.result} : !go.int>"
    assert (repr(add.result.type), repr(add.block)) == ("<Type !go.int>", "<Block ^bb0>")


def test_inlined_ops_have_the_position_of_the_call_too() -> None:
    module = squares()
    module.run("go-optimize")
    positions = [op.position for op in module["main.main"].walk("go.add") if op.position]
    (position,) = (each for each in positions if each.line == line_of("func twice"))
    assert position.inlined_at and position.inlined_at.line == line_of("println")


def test_text_bytecode_and_pickles_round_trip(tmp_path: Path) -> None:
    module = squares()
    assert str(gomlir.parse(str(module))) == str(module)
    assert str(gomlir.parse(module.to_text(generic=True))) == str(module)
    assert str(pickle.loads(pickle.dumps(module))) == str(module)
    assert "loc(" not in module.to_text(positions=False)
    for name in ("a.mlir", "a.mlirbc"):
        module.save(tmp_path / name)
        assert str(gomlir.load(tmp_path / name)) == str(module)
    assert (tmp_path / "a.mlirbc").read_bytes().startswith(b"ML\xefR")


def test_modules_may_give_one_name_to_different_types(tmp_path: Path) -> None:
    modules = [import_source(tmp_path, f"package p\ntype T {kind}\nvar V T") for kind in ("int", "string")]
    assert [each["p.V"].attributes["type"].underlying.kind for each in modules] == ["go.int", "go.string"]


def test_errors_in_go_have_their_positions(tmp_path: Path) -> None:
    with pytest.raises(gomlir.DiagnosticError) as caught:
        import_source(tmp_path, "package main\nfunc f() { g() }\nfunc f() {}\n")
    file = str(tmp_path / "main.go")
    by_line = {each.position.line: each for each in caught.value.diagnostics if each.position}
    assert by_line[2] == gomlir.Diagnostic("undefined: g", gomlir.Position(file, 2, 12))
    assert [note.position for note in by_line[3].notes] == [gomlir.Position(file, 2, 6)]
    assert f"{file}:2:12: undefined: g" in str(caught.value)
    assert pickle.loads(pickle.dumps(caught.value)).diagnostics == caught.value.diagnostics


def test_missing_files(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError):
        gomlir.import_go(tmp_path / "missing.go")
    with pytest.raises(TypeError):
        gomlir.import_go()


def test_errors_in_ir_have_their_positions() -> None:
    with pytest.raises(gomlir.DiagnosticError, match="go.nothing") as caught:
        gomlir.parse("module {\n  go.nothing\n}", "a.mlir")
    assert caught.value.position == gomlir.Position("a.mlir", 2, 3)
    with pytest.raises(gomlir.DiagnosticError):
        gomlir.parse(squares().to_bytecode()[:-40])


def test_deep_nesting_does_not_overflow_the_stack() -> None:
    depth = 1000
    usual = threading.stack_size(128 * 1024)
    with ThreadPoolExecutor() as pool:
        ops = pool.submit(lambda: len(list(gomlir.parse("module {" * depth + "}" * depth).walk())))
    threading.stack_size(usual)
    assert ops.result() == depth - 1
