"""Attributes as Python values."""

from pathlib import Path

import pytest
from support import import_source, only, squares

import gomlir

CONSTANTS = r"""package p
func a() uint8 { return 200 }
func b() int8 { return -56 }
func c() uint64 { return 1<<64 - 1 }
func d() float32 { return 0.5 }
func e() string { return "é\xff" }
func f() bool { return true }
func g() complex64 { return 1 + 2i }
"""


def test_constants_read_and_write_as_their_go_types(tmp_path: Path) -> None:
    module = import_source(tmp_path, CONSTANTS)
    before = str(module)
    values = [op.attributes["value"] for op in module.walk("go.constant")]
    assert values == [200, -56, 2**64 - 1, 0.5, "é\udcff", True, (1.0, 2.0)]
    for op, value in zip(module.walk("go.constant"), values, strict=True):
        op.attributes["value"] = value
    assert str(module) == before
    with pytest.raises(OverflowError, match="256 does not fit in 8 bits"):
        only(module["p.a"], "go.constant").attributes["value"] = 256


@pytest.mark.parametrize("pipeline", ["", "go-optimize", "go-to-gort", "go-to-gossa", "go-to-llvm"])
def test_any_attribute_can_be_written_back(pipeline: str) -> None:
    module = squares()
    module.run(pipeline)
    before = str(module)
    for op in module.walk():
        op.attributes.update(dict(op.attributes))
    assert str(module) == before


def test_symbols_and_enumerations() -> None:
    module = squares()
    compare = only(module["main.produce"], "go.cmp")
    assert compare.attributes["predicate"] == "le"
    compare.attributes["predicate"] = "lt"
    assert "go.cmp lt" in str(compare)
    with pytest.raises(ValueError, match="'below' is none of eq, ne"):
        compare.attributes["predicate"] = "below"

    first = next(module["main.main"].walk("go.call"))
    assert repr(first.attributes["callee"]) == "Symbol('main.sum')"
    first.attributes["callee"] = "main.other"
    assert "@main.other" in str(first)


def test_a_flag_is_false_by_being_absent() -> None:
    attributes = squares()["main.twice"].attributes
    attributes["noinline"] = True
    assert attributes["noinline"] is True
    attributes["noinline"] = False
    assert "noinline" not in attributes


def test_attributes_of_ones_own() -> None:
    module = squares()
    note = {"n": 1, "on": False, "list": ("a", 2.5), "type": module.type("f32"), "zero": module.attribute("#go.zero")}
    attributes = module["main.twice"].attributes
    attributes["my.note"] = note
    assert attributes["my.note"] == note
    module.verify()
    del attributes["my.note"]
    with pytest.raises(KeyError):
        del attributes["my.note"]


def test_removing_an_attribute_restores_its_default() -> None:
    module = squares()
    attributes = module["main.twice"].attributes
    attributes["linkage"] = "internal"
    del attributes["linkage"]
    assert attributes["linkage"] == "external"
    attributes.clear()
    with pytest.raises(gomlir.DiagnosticError, match="requires attribute"):
        module.verify()


def test_what_does_not_fit_changes_nothing() -> None:
    attributes = squares()["main.twice"].attributes
    before = dict(attributes)
    endless: list[object] = []
    endless.append(endless)
    for name, value, error in [
        ("sym_name", 3, TypeError),
        ("function_type", "f", TypeError),
        ("my.note", None, TypeError),
        ("my.note", endless, RecursionError),
        ("my.note", squares().type("i1"), ValueError),
        ("", 1, ValueError),
    ]:
        with pytest.raises(error):
            attributes[name] = value
    assert attributes == before
