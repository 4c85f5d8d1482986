"""A handle works exactly as long as what it stands for exists."""

import gc
from collections.abc import Callable

import pytest
from support import only, squares

import gomlir
from gomlir import Builder, StaleHandleError

Handle = gomlir.Operation | gomlir.Value | gomlir.Block | gomlir.Region


def collect_handles(root: gomlir.Operation) -> set[Handle]:
    ops = [root, *root.walk()]
    regions = [region for op in ops for region in op.regions]
    blocks = [block for region in regions for block in region.blocks]
    values = [value for op in ops for value in op.results] + [value for block in blocks for value in block.arguments]
    return {*ops, *regions, *blocks, *values}


def assert_stale(handle: Handle) -> None:
    assert not handle.is_valid
    assert "(erased)" in repr(handle)
    for name, member in vars(type(handle)).items():
        if isinstance(member, property) and name != "is_valid":
            with pytest.raises(StaleHandleError):
                getattr(handle, name)


def test_erasing_an_op_ends_all_within_it() -> None:
    module = squares()
    everything = collect_handles(module.op)
    inside = collect_handles(module["main.produce"])
    module["main.produce"].erase()
    for handle in inside:
        assert_stale(handle)
    assert everything - inside == collect_handles(module.op)


def test_no_method_takes_a_stale_handle() -> None:
    module = squares()
    live = only(module["main.ratio"], "go.div")
    op = only(module["main.twice"], "go.add")
    value, attributes, block, region = op.result, op.attributes, op.block, module["main.twice"].regions[0]
    builder, spare = Builder.before(op), Builder.before(live)
    assert block
    module["main.twice"].erase()
    uses: list[Callable[[], object]] = [
        op.erase,
        op.walk,
        op.__str__,
        value.__str__,
        region.add_block,
        lambda: op.error("message"),
        lambda: op.replace_with(live),
        lambda: op.move_after(live),
        lambda: op.set_operand(0, live.result),
        lambda: live.replace_with(value),
        lambda: live.move_before(op),
        lambda: live.set_operand(0, value),
        lambda: live.result.replace_uses(value),
        lambda: value.replace_uses(live.result),
        lambda: block.add_argument("i1"),
        lambda: attributes.get("x"),
        lambda: attributes.update(x=1),
        lambda: attributes.__delitem__("x"),
        lambda: Builder.after(op),
        lambda: Builder.at_end(block),
        lambda: builder.constant(1),
        lambda: spare.clone(op),
        lambda: spare.create("go.neg", [value], ["!go.int"]),
        lambda: spare.parse("%0 = go.neg %x : !go.int", x=value),
    ]
    for use in uses:
        with pytest.raises(StaleHandleError):
            use()


def test_a_pass_ends_what_it_removes_and_nothing_else() -> None:
    module = squares()
    # Passes free and allocate so much that many addresses are used again.
    for name in ("go-flatten", "go-promote", "canonicalize", "go-inline", "go-to-llvm"):
        before = collect_handles(module.op)
        names = {op: op.name for op in module.walk()}
        module.run(name)
        after = collect_handles(module.op)
        assert before - after, name
        for handle in before - after:
            assert_stale(handle)
        assert all(op.name == names[op] for op in names.keys() & after)


def test_a_function_outlasts_passes_on_it() -> None:
    module = squares()
    function = module["main.twice"]
    module.run("go-flatten,go-promote")
    assert [op.name for op in function.walk()] == ["go.add", "go.return"]


def test_a_new_op_does_not_revive_a_handle() -> None:
    builder = Builder.before(only(squares(), "go.chan.send"))
    ops = []
    for _ in range(20):
        ops.append(builder.create("go.zero", results=["i1"]))
        assert [op.is_valid for op in ops] == [False] * (len(ops) - 1) + [True]
        ops[-1].erase()
    assert len(set(ops)) == len(ops)


def test_a_walk_skips_what_is_erased_meanwhile() -> None:
    module = squares()
    seen = []
    for op in module.walk():
        seen.append(op.name)
        if op.name == "go.func":
            op.erase()
    assert "go.return" not in seen
    assert list(module.walk("go.func")) == []


def test_a_walk_survives_a_pass() -> None:
    module = squares()
    walk = module.walk("go.for", "go.chan.send")
    module.run("go-flatten")
    assert [op.name for op in walk] == ["go.chan.send"]


def test_a_handle_keeps_its_module_alive() -> None:
    value = only(squares(), "go.chan.send").operands[1]
    gc.collect()
    assert value.type.name == "main.Shape"
