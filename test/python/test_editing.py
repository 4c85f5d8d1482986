"""Creating, replacing and erasing ops, and running the result."""

from pathlib import Path

import pytest
from support import import_source, line_of, only, squares

import gomlir
from gomlir import Builder


def test_the_program_runs() -> None:
    result = squares().execute()
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "total 28\n")


def test_create_and_replace() -> None:
    module = squares()
    add = only(module["main.twice"], "go.add")
    position = add.position
    product = Builder.before(add).create("go.mul", add.operands, [add.result.type])
    add.replace_with(product)
    assert product.position == position
    assert module.execute().stderr == "total 196\n"


def test_parse_constant_call_and_replace_uses() -> None:
    module = squares()
    add = only(module["main.twice"], "go.add")
    builder = Builder.after(add)
    less = builder.parse("%less = go.sub %x, %y : !go.int", x=add.result, y=builder.constant(1))
    add.result.replace_uses(less.result)
    (end,) = less.result.users
    end.set_operand(-1, builder.call(module["main.ratio"], less.result, builder.constant(9)).result)
    assert less.position == add.position
    assert module.execute().stderr == "total 3\n"


def test_clone_move_and_erase() -> None:
    module = squares()
    send = only(module, "go.chan.send")
    copy = Builder.after(send).clone(send)
    copy.move_before(send)
    assert send.previous == copy
    assert module.execute().stderr == "total 56\n"
    send.erase()
    copy.erase()
    assert module.execute().stderr == "total 0\n"


def test_regions_are_filled_after_they_are_made() -> None:
    module = squares()
    send = only(module, "go.chan.send")
    builder = Builder.before(send)
    one = builder.constant(1)
    never = builder.create("go.cmp", [one, one], ["i1"], attributes={"predicate": "ne"})
    branch = builder.create("go.if", never.results, regions=2)
    send.move_before(Builder.at_end(branch.regions[0].add_block()).create("go.yield"))
    assert module.execute().stderr == "total 0\n"


def test_blocks_and_branches() -> None:
    module = squares()
    module.run("go-flatten")
    end = only(module["main.twice"], "go.return")
    block = module["main.twice"].regions[0].add_block()
    argument = block.add_argument("!go.int")
    Builder.at_start(block).create("go.return", [argument])
    builder = Builder.before(end)
    builder.create("cf.br", [builder.constant(7)], successors=[block])
    end.erase()
    assert module.execute().stderr == "total 7\n"


def test_an_invalid_op_is_not_made() -> None:
    module = squares()
    before = str(module)
    send = only(module, "go.chan.send")
    builder = Builder.before(send)
    with pytest.raises(gomlir.DiagnosticError, match="go.chan.send") as caught:
        builder.create("go.chan.send", send.operands[::-1])
    assert caught.value.position and caught.value.position.line == line_of("shapes <- ")
    with pytest.raises(gomlir.DiagnosticError):
        builder.parse("%0 = go.add %x, %x : !go.int", x=send.operands[0])
    with pytest.raises(gomlir.DiagnosticError, match="undeclared"):
        builder.parse("%0 = go.add %x, %x : !go.int")
    with pytest.raises(gomlir.DiagnosticError, match="no op"):
        builder.parse("")
    with pytest.raises(gomlir.DiagnosticError):
        builder.constant("text", "i8")
    with pytest.raises(gomlir.DiagnosticError):
        builder.create("go.zero", results=["!go.nothing"])
    with pytest.raises(ValueError, match="no op called"):
        builder.create("go.nothing")
    with pytest.raises(TypeError, match="do not fit main.twice"):
        builder.call(module["main.twice"])
    assert str(module) == before


def test_edits_that_would_leave_dangling_uses_are_refused() -> None:
    module = squares()
    add = only(module["main.twice"], "go.add")
    loop = only(module["main.produce"], "go.for")
    send = only(module, "go.chan.send")
    with pytest.raises(ValueError, match="still used by go.return"):
        add.erase()
    with pytest.raises(ValueError, match="depends on"):
        add.replace_with(add)
    with pytest.raises(ValueError, match="has 1 results, and the replacement 2"):
        add.replace_with(add.operands)
    with pytest.raises(ValueError, match="into or beside itself"):
        loop.move_before(send)
    with pytest.raises(ValueError, match="another module"):
        add.set_operand(0, only(squares()["main.twice"], "go.add").result)
    with pytest.raises(IndexError):
        add.set_operand(2, add.result)
    with pytest.raises(ValueError, match="in no block"):
        module.op.erase()
    assert str(module) == str(squares())

    send.move_after(loop)
    with pytest.raises(ValueError, match="still used by go.chan.send"):
        loop.erase()


def test_invalid_ir_prints_but_reaches_no_pass(tmp_path: Path) -> None:
    module = squares()
    only(module["main.twice"], "go.return").erase()
    assert '"go.add"' in str(module)
    for use in (module.verify, lambda: module.run("go-flatten"), lambda: module.build(tmp_path / "main")):
        with pytest.raises(gomlir.DiagnosticError):
            use()


def test_arguments_input_environment_and_status(tmp_path: Path) -> None:
    source = """package main
import "syscall"
func main() {
	value, _ := syscall.Getenv("GREETING")
	buffer := make([]byte, 8)
	n, _ := syscall.Read(0, buffer)
	syscall.Write(1, append([]byte(value), buffer[:n]...))
	syscall.Exit(3)
}
"""
    result = import_source(tmp_path, source).execute("a", input="in", env={"GREETING": "hi "})
    assert (result.returncode, result.stdout, result.args[-1]) == (3, "hi in", "a")


def test_a_package_of_a_go_module_builds_from_anywhere(tmp_path: Path) -> None:
    (tmp_path / "lib").mkdir()
    (tmp_path / "go.mod").write_text("module example.com/m\ngo 1.26\n")
    (tmp_path / "lib/lib.go").write_text("package lib\nfunc F() int { return 42 }\n")
    module = import_source(tmp_path, 'package main\nimport "example.com/m/lib"\nfunc main() { println(lib.F()) }\n')
    assert module.execute().stderr == "42\n"

    optimized = gomlir.import_package(folder=tmp_path, stage="optimized")
    assert list(optimized["main.main"].walk("go.call")) == []
    assert optimized.execute().stderr == "42\n"
    with pytest.raises(gomlir.DiagnosticError, match="is not main"):
        gomlir.import_package("./lib", folder=tmp_path).execute()


def test_a_module_runs_on_its_own_architecture(tmp_path: Path) -> None:
    (tmp_path / "main.go").write_text('package main\nimport "runtime"\nfunc main() { println(runtime.GOARCH) }\n')
    assert gomlir.import_go(tmp_path / "main.go", arch="arm64").execute().stderr == "arm64\n"
