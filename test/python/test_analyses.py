"""The analyses, as Python reads them."""

from pathlib import Path

import pytest
from support import import_source, only, squares

import gomlir


def test_call_graph() -> None:
    module = squares()
    analyses = module.analyses
    call, start = only(module, "go.iface.call"), only(module, "go.go")
    assert analyses.calls(module["main.sum"]) == [call]
    assert [str(function.symbol).rsplit(".")[-1] for function in analyses.callees(call).known] == ["Area"]
    assert analyses.callees(start) == gomlir.Targets((module["main.produce"],), has_unknown=False)
    assert analyses.callers(module["main.produce"]).known == (start,)
    assert analyses.goroutines(module["main.produce"]) == [start]
    assert analyses.goroutines(module["main.main"]) == [None]


def test_points_to_and_channels() -> None:
    module = squares()
    make, send, start = (only(module, name) for name in ("go.chan.make", "go.chan.send", "go.go"))
    assert module.analyses.referents(send.operands[0]) == gomlir.Targets((make,), has_unknown=False)
    (channel,) = module.analyses.channels()
    assert (channel.make, channel.has_unknown_uses) == (make, False)
    assert [(use.kind, use.goroutines) for use in channel.uses] == [
        ("send", (start,)),
        ("close", (start,)),
        ("receive", (None,)),
    ]


def test_aliasing_and_escape() -> None:
    module = squares()
    analyses = module.analyses
    p, q = module["main.keep"].regions[0].blocks[0].arguments
    (call,) = analyses.callers(module["main.keep"]).known
    assert (analyses.may_alias(p, call.operands[0]), analyses.may_alias(p, q)) == (True, False)
    assert (analyses.leaks_to_heap(p), analyses.leaks_to_heap(q)) == (True, False)
    assert [analyses.escapes(each.definition) for each in call.operands if each.definition] == [True, False]


def test_panics_and_blocking() -> None:
    module = squares()
    analyses = module.analyses
    functions = [module[f"main.{name}"] for name in ("twice", "ratio", "main")]
    assert [analyses.may_panic(each) for each in functions] == [False, True, True]
    assert [analyses.may_block(each) for each in functions] == [False, False, True]
    assert analyses.panic_cause(module["main.ratio"]) == only(module, "go.div")
    assert analyses.block_cause(module["main.sum"]) == only(module, "go.chan.recv")


def test_sync_calls(tmp_path: Path) -> None:
    module = import_source(tmp_path, 'package p\nimport "sync"\nfunc f(m *sync.Mutex) { m.Lock() }')
    call = only(module["p.f"], "go.call")
    assert module.analyses.sync_call(call) == gomlir.SyncCall("Lock", tuple(call.operands))
    assert module.analyses.sync_call(module["p.f"]) is None


def test_answers_follow_edits() -> None:
    module = squares()
    analyses = module.analyses
    send = only(module, "go.chan.send")
    assert analyses.may_block(module["main.produce"])
    send.erase()
    assert not analyses.may_block(module["main.produce"])
    with pytest.raises(gomlir.StaleHandleError):
        analyses.may_block(send)


def test_questions_that_have_no_answer() -> None:
    module = squares()
    send = only(module, "go.chan.send")
    assert module.analyses.callees(send) == gomlir.Targets((), has_unknown=False)
    with pytest.raises(ValueError, match="must be a go.func"):
        module.analyses.callers(send)
    with pytest.raises(ValueError, match="must be a parameter"):
        module.analyses.leaks_to_heap(send.operands[0])
    with pytest.raises(ValueError, match="another module"):
        squares().analyses.may_block(send)
    module.run("go-to-gort")
    with pytest.raises(gomlir.DiagnosticError, match="past the go dialect"):
        module.analyses.channels()
