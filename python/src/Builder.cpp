// Making ops.

#include "dialects/Go/IR/GoOps.h"
#include "python/src/Bindings.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;
using namespace nanobind::literals;

namespace gomlir::python {
namespace {

using AttributeValues = nb::typed<nb::dict, nb::str, AnyObject>;

/// Holds its place by handles, since the IR may change between two uses.
class OpMaker {
public:
  enum class Side : uint8_t { Before, After };

  OpMaker(Side side, const OperationHandle &op)
      : state(op.getState()), side(side), anchor(op),
        location(requireInBlock(op.get())->getLoc()) {}
  /// Before no op is the end of the block, and after none is its start.
  OpMaker(Side side, const BlockHandle &block)
      : state(block.getState()), side(side), anchor(block),
        location(block.get()->getParentOp()->getLoc()) {}

  OperationHandle create(const std::string &name,
                         const std::vector<ValueHandle> &operands,
                         const std::vector<TypeLike> &results,
                         const std::optional<AttributeValues> &attributes,
                         const std::vector<BlockHandle> &successors,
                         unsigned regions);
  OperationHandle parse(const std::string &text, const nb::kwargs &values);
  OperationHandle clone(const OperationHandle &op);
  ValueHandle constant(nb::handle value, const std::optional<TypeLike> &type);
  OperationHandle call(const OperationHandle &function, const nb::args &values);

private:
  OperationHandle insert(Block &made);

  State state;
  Side side;
  std::variant<OperationHandle, BlockHandle> anchor;
  Location location;
};

} // namespace

/// An op with regions has yet to be filled, and a terminator may be about to
/// replace the one that follows it.
static bool isFinished(Operation *op) {
  return llvm::none_of(op->getRegions(), std::mem_fn(&Region::empty)) &&
         !op->hasTrait<OpTrait::IsTerminator>();
}

/// Moves the ops of `made` into place, or leaves them there if one is invalid.
OperationHandle OpMaker::insert(Block &made) {
  Block *block = nullptr;
  Block::iterator point;
  if (const auto *op = std::get_if<OperationHandle>(&anchor)) {
    block = op->get()->getBlock();
    point = std::next(op->get()->getIterator(), side == Side::After);
  } else {
    block = std::get<BlockHandle>(anchor).get();
    point = side == Side::After ? block->begin() : block->end();
  }

  state->willChange();
  Operation *last = &made.back();
  state->attempt([&] {
    Block::iterator first = made.begin();
    block->getOperations().splice(point, made.getOperations());
    if (llvm::all_of(llvm::make_range(first, point), [](Operation &op) {
          return !isFinished(&op) || succeeded(verify(&op));
        }))
      return success();
    made.getOperations().splice(made.end(), block->getOperations(), first,
                                point);
    return failure();
  });
  OperationHandle inserted(state, last);
  if (side == Side::After)
    anchor = inserted;
  return inserted;
}

OperationHandle
OpMaker::create(const std::string &name,
                const std::vector<ValueHandle> &operands,
                const std::vector<TypeLike> &results,
                const std::optional<AttributeValues> &attributes,
                const std::vector<BlockHandle> &successors, unsigned regions) {
  RegisteredOperationName known = requireOpName(name, state->getContext());
  // MLIR keeps the number in 23 bits.
  if (regions >= 1U << 23)
    raiseError(PyExc_ValueError, "too many regions");
  if (!successors.empty() && !known.hasTrait<OpTrait::IsTerminator>())
    raiseError(PyExc_ValueError,
               name + " is no terminator, so it has no successors");
  if (!operands.empty() && known.hasTrait<OpTrait::ZeroOperands>())
    raiseError(PyExc_ValueError, name + " takes no operands");

  OperationState parts(location, known);
  for (const TypeLike &type : results)
    parts.addTypes(toType(state, type));
  parts.addOperands(unwrapAll(state, operands));
  parts.addSuccessors(unwrapAll(state, successors));
  for (unsigned index = 0; index < regions; ++index)
    parts.addRegion();

  Block made;
  made.push_back(Operation::create(parts));
  if (attributes)
    for (auto [key, value] : *attributes)
      setAttribute({state, &made.back()}, toBytes(key), value);
  return insert(made);
}

static ValueHandle toValue(nb::handle object) {
  if (!nb::isinstance<ValueHandle>(object))
    raiseError(PyExc_TypeError, "expected a Value, not " +
                                    toBytes(nb::type_name(object.type())));
  return nb::cast<ValueHandle>(object);
}

OperationHandle OpMaker::parse(const std::string &text,
                               const nb::kwargs &values) {
  // Stand-ins define the names. They follow the text, so that its errors have
  // the right lines.
  std::string source = text;
  llvm::raw_string_ostream os(source);
  SmallVector<Value> bound;
  for (auto [name, value] : values) {
    bound.push_back(toValue(value).getFor(state));
    os << "\n%" << toBytes(name) << " = \""
       << UnrealizedConversionCastOp::getOperationName() << "\"() : () -> ("
       << bound.back().getType() << ')';
  }

  Block made;
  state->attempt([&]() -> LogicalResult {
    constexpr StringLiteral sourceName = "<string>";
    ParserConfig config(state->getContext(), /*verifyAfterParse=*/false);
    if (failed(parseSourceString(source, &made, config, sourceName)))
      return failure();
    if (made.getOperations().size() <= bound.size())
      return emitError(location, "the text has no op");
    for (Value value : llvm::reverse(bound)) {
      made.back().replaceAllUsesWith(ValueRange(value));
      made.back().erase();
    }

    auto relocate = [&](Location given) {
      auto range = dyn_cast<FileLineColRange>(given);
      return range && range.getFilename() == sourceName ? location : given;
    };
    made.walk([&](Block *block) {
      for (BlockArgument argument : block->getArguments())
        argument.setLoc(relocate(argument.getLoc()));
      for (Operation &op : *block)
        op.setLoc(relocate(op.getLoc()));
    });
    return success();
  });
  return insert(made);
}

OperationHandle OpMaker::clone(const OperationHandle &op) {
  Operation *original = op.getFor(state);
  Block made;
  state->perform([&] { made.push_back(original->clone()); });
  return insert(made);
}

ValueHandle OpMaker::constant(nb::handle value,
                              const std::optional<TypeLike> &type) {
  std::string usual = nb::isinstance<nb::bool_>(value)    ? "i1"
                      : nb::isinstance<nb::int_>(value)   ? "!go.int"
                      : nb::isinstance<nb::float_>(value) ? "f64"
                                                          : "!go.string";
  AttributeValues attributes{nb::dict()};
  attributes["value"] = value;
  OperationHandle op =
      create(go::ConstantOp::getOperationName().str(), {},
             {type.value_or(usual)}, attributes, {}, /*regions=*/0);
  return {state, op.get()->getResult(0)};
}

OperationHandle OpMaker::call(const OperationHandle &function,
                              const nb::args &values) {
  auto callee = dyn_cast<go::FuncOp>(function.getFor(state));
  if (!callee || !callee.getSymNameAttr() || !callee.getFunctionTypeAttr())
    raiseError(PyExc_ValueError, "the callee must be a go.func");
  SmallVector<Value> arguments;
  for (nb::handle value : values)
    arguments.push_back(toValue(value).getFor(state));
  if (!llvm::equal(ValueRange(arguments).getTypes(), callee.getArgumentTypes()))
    raiseError(PyExc_TypeError, "the arguments do not fit " +
                                    callee.getSymName() + ", which is " +
                                    toString(callee.getFunctionType()));
  Block made;
  OpBuilder builder(state->getContext());
  builder.setInsertionPointToEnd(&made);
  go::CallOp::create(builder, location, callee.getResultTypes(),
                     FlatSymbolRefAttr::get(callee.getSymNameAttr()),
                     arguments);
  return insert(made);
}

template <OpMaker::Side Side, typename Anchor>
static OpMaker startAt(const Anchor &anchor) {
  return {Side, anchor};
}

void bindBuilder(nb::module_ &core) {
  using enum OpMaker::Side;
  nb::class_<OpMaker>(
      core, "Builder",
      "Makes ops at one place, each after the one before.\n\n"
      "They have the Go position of the op that marks the place. An invalid op "
      "raises\nDiagnosticError and is not made; but terminators, empty regions "
      "and symbols are\nchecked only with the whole module.")
      .def_static("before", startAt<Before, OperationHandle>, "op"_a,
                  "Build just before an op.")
      .def_static("after", startAt<After, OperationHandle>, "op"_a,
                  "Build just after an op.")
      .def_static("at_start", startAt<After, BlockHandle>, "block"_a,
                  "Build before all ops of a block.")
      .def_static("at_end", startAt<Before, BlockHandle>, "block"_a,
                  "Build after all ops of a block.")
      .def("create", &OpMaker::create, "name"_a, "operands"_a = nb::tuple(),
           "results"_a = nb::tuple(), nb::kw_only(),
           "attributes"_a = nb::none(), "successors"_a = nb::tuple(),
           "regions"_a = 0,
           "Make any op from its parts. `results` are types or their text, and "
           "regions start empty.")
      .def("parse", &OpMaker::parse,
           nb::sig("def parse(self, text: str, /, **values: Value) -> "
                   "Operation"),
           "Make the ops of a text, in which `%x` is the keyword argument `x`, "
           "and return the last.")
      .def("clone", &OpMaker::clone, "op"_a,
           "Make a copy of an op and of all within it.")
      .def("constant", &OpMaker::constant, "value"_a, "type"_a = nb::none(),
           nb::sig("def constant(self, value: bool | int | float | str | bytes,"
                   " type: Type | str | None = None) -> Value"),
           "Make a `go.constant`, by default a bool, an int, a float64 or a "
           "string.")
      .def("call", &OpMaker::call,
           nb::sig("def call(self, function: Operation, /, *arguments: Value) "
                   "-> Operation"),
           "Make a `go.call` of a `go.func`.");
}

} // namespace gomlir::python
