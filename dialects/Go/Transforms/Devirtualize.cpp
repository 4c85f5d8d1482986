#include "dialects/Go/IR/Values.h"
#include "dialects/Go/Transforms/Passes.h"
#include "dialects/Go/Transforms/Rewrites.h"

#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace gomlir::go {

#define GEN_PASS_DEF_DEVIRTUALIZE
#include "dialects/Go/Transforms/Passes.h.inc"

/// The op that gave an interface value its dynamic type, or null.
static IfaceMakeOp originOf(Value value) {
  Operation *source = value.getDefiningOp();
  while (
      isa_and_present<ConvertOp, IfaceConvertOp, IfaceAssertOp, IfaceValueOp>(
          source))
    source = source->getOperand(0).getDefiningOp();
  return dyn_cast_if_present<IfaceMakeOp>(source);
}

/// Whether an assertion holds, if that can be told.
static std::optional<bool> holds(IfaceMakeOp origin, Type target) {
  auto methods = getAs<InterfaceType>(target);
  if (!methods)
    return origin.getValue().getType() == target;
  if (includesMethods(getAs<InterfaceType>(origin.getType()), methods))
    return true;
  return std::nullopt;
}

namespace {

/// Each `resolve` replaces its op, or returns false.
class Devirtualizer {
public:
  Devirtualizer(MLIRContext *context, SymbolTable &symbols)
      : rewriter(context), symbols(symbols) {}

  bool visit(Operation *op) {
    rewriter.setInsertionPoint(op);
    return TypeSwitch<Operation *, bool>(op)
        .Case<CallIndirectOp, IfaceCallOp, IfaceIsOp>(
            [&](auto each) { return resolve(each); })
        .Case<IfaceAssertOp, IfaceValueOp>(
            [&](auto each) { return resolveAssertion(each); })
        .Default(false);
  }

private:
  /// A closure with captures can only be inlined, not called by name.
  bool resolve(CallIndirectOp call) {
    auto closure =
        stripConversions(call.getCallee()).getDefiningOp<ClosureOp>();
    if (!closure || !closure.getCaptures().empty())
      return false;
    rewriter.replaceOpWithNewOp<CallOp>(
        call, call.getResultTypes(), closure.getCalleeAttr(), call.getArgs());
    return true;
  }

  bool resolve(IfaceCallOp call) {
    IfaceMakeOp origin = originOf(call.getReceiver());
    if (!origin)
      return false;
    MethodAttr method = getAs<InterfaceType>(call.getReceiver().getType())
                            .getMethods()[call.getIndex()];
    auto known = getAs<InterfaceType>(origin.getType()).getMethods();
    const MethodAttr *found = llvm::find(known, method);
    if (found == known.end())
      return false;
    auto name =
        cast<FlatSymbolRefAttr>(origin.getMethods()[found - known.begin()]);
    Type wanted = symbols.lookup<FuncOp>(name.getAttr()).getArgumentTypes()[0];

    Value receiver = origin.getValue();
    if (wanted == PointerType::get(receiver.getType())) {
      Value copy = AllocOp::create(rewriter, call.getLoc(), receiver.getType());
      StoreOp::create(rewriter, call.getLoc(), receiver, copy);
      receiver = copy;
    } else if (wanted != receiver.getType()) {
      return false;
    }
    SmallVector<Value> args = {receiver};
    llvm::append_range(args, call.getArgs());
    rewriter.replaceOpWithNewOp<CallOp>(call, call.getResultTypes(), name,
                                        args);
    return true;
  }

  bool resolve(IfaceIsOp test) {
    std::optional<bool> answer;
    if (IfaceMakeOp origin = originOf(test.getValue()))
      answer = holds(origin, test.getTarget());
    else if (test.getValue().getDefiningOp<ZeroOp>())
      answer = false;
    if (!answer)
      return false;
    rewriter.replaceOpWithNewOp<ConstantOp>(test, test.getType(),
                                            rewriter.getBoolAttr(*answer));
    return true;
  }

  bool resolveAssertion(Operation *assertion) {
    IfaceMakeOp origin = originOf(assertion->getOperand(0));
    Type target = assertion->getResult(0).getType();
    if (!origin || !holds(origin, target).value_or(false))
      return false;
    if (isA<InterfaceType>(target))
      rewriter.replaceOpWithNewOp<IfaceConvertOp>(assertion, target, origin);
    else
      rewriter.replaceOp(assertion, origin.getValue());
    return true;
  }

  IRRewriter rewriter;
  SymbolTable &symbols;
};

struct DevirtualizePass : impl::DevirtualizeBase<DevirtualizePass> {
  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    for (FuncOp function : getOperation().getOps<FuncOp>())
      if (isFlat(function))
        devirtualize(function, symbols);
  }
};

} // namespace

bool devirtualize(FuncOp function, SymbolTable &symbols) {
  Devirtualizer devirtualizer(function.getContext(), symbols);
  bool changed = false;
  for (Block &block : function)
    for (Operation &op : llvm::make_early_inc_range(block))
      changed |= devirtualizer.visit(&op);
  return changed;
}

} // namespace gomlir::go
