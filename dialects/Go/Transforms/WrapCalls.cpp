#include "dialects/Go/IR/FunctionTrace.h"
#include "dialects/Go/IR/Values.h"
#include "dialects/Go/Transforms/Passes.h"

#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace gomlir::go {

#define GEN_PASS_DEF_WRAPCALLS
#include "dialects/Go/Transforms/Passes.h.inc"

namespace {

/// Makes the wrappers of one function.
class Wrappers {
public:
  Wrappers(FuncOp parent, SymbolTableCollection &symbols)
      : parent(parent), last(parent), symbols(symbols) {}

  template <typename Statement>
  void wrap(Statement op, StringRef kind, unsigned &count) {
    Value callee = op.getCallee();
    auto type = getAs<FuncType>(callee.getType());
    // A nil function is fatal in a go statement, but panics later in a defer.
    if (type.getParams().empty() && type.getResults().empty() &&
        (isa<GoOp>(*op) || isNeverNil(callee)))
      return;
    op.getCalleeMutable().assign(makeClosure(
        op, callee, op.getArgs(), ("." + kind + Twine(++count)).str()));
    op.getArgsMutable().clear();
    if (auto closure = callee.getDefiningOp<ClosureOp>();
        closure && closure->use_empty())
      closure.erase();
  }

private:
  Value makeClosure(Operation *statement, Value callee, ValueRange args,
                    StringRef suffix) {
    // The wrapper repeats these ops, and captures the rest of what it needs.
    SetVector<Operation *> repeated;
    SetVector<Value> captures;
    auto need = [&](Value value) {
      Operation *source = value.getDefiningOp();
      if (isa_and_present<ConstantOp, ZeroOp, AddressOfOp>(source))
        repeated.insert(source);
      else
        captures.insert(value);
    };
    if (auto closure = callee.getDefiningOp<ClosureOp>()) {
      llvm::for_each(closure.getCaptures(), need);
      repeated.insert(closure);
    } else {
      need(callee);
    }
    llvm::for_each(args, need);

    Location loc = statement->getLoc();
    FuncOp wrapper = declare(loc, suffix, captures.getArrayRef());
    IRMapping inside;
    inside.map(captures, wrapper.getArguments());
    auto builder = OpBuilder::atBlockEnd(&wrapper.front());
    for (Operation *op : repeated)
      builder.clone(*op, inside);
    SmallVector<Value> copies;
    for (Value arg : args)
      copies.push_back(inside.lookup(arg));
    CallIndirectOp::create(builder, loc,
                           getAs<FuncType>(callee.getType()).getResults(),
                           inside.lookup(callee), copies);
    ReturnOp::create(builder, loc, ValueRange());

    builder.setInsertionPoint(statement);
    return ClosureOp::create(builder, loc,
                             FuncType::get(builder.getContext(), {}, {}, false),
                             wrapper.getSymName(), captures.getArrayRef());
  }

  FuncOp declare(Location loc, StringRef suffix, ValueRange captures) {
    OpBuilder builder(parent.getContext());
    auto wrapper =
        FuncOp::create(builder, loc, (parent.getSymName() + suffix).str(),
                       builder.getFunctionType(captures.getTypes(), {}));
    bool isUnique = parent.getLinkage() == Linkage::External ||
                    parent.getLinkage() == Linkage::Internal;
    wrapper.define(isUnique ? Linkage::Internal : Linkage::Shared);
    wrapper.setCaptures(captures.size());
    wrapper.setWrapper(true);
    if (parent.getTraceName() != parent.getSymName())
      wrapper.setDisplayName((parent.getTraceName() + suffix).str());
    symbols.getSymbolTable(parent->getParentOp())
        .insert(wrapper, std::next(last->getIterator()));
    last = wrapper;
    return wrapper;
  }

  FuncOp parent;
  FuncOp last;
  SymbolTableCollection &symbols;
};

struct WrapCallsPass : impl::WrapCallsBase<WrapCallsPass> {
  void runOnOperation() override {
    SymbolTableCollection symbols;
    for (FuncOp function : getOperation().getOps<FuncOp>()) {
      FunctionTrace trace(function);
      Wrappers wrappers(function, symbols);
      unsigned goCount = 0;
      unsigned deferCount = 0;
      function.walk([&](Operation *op) {
        if (auto statement = dyn_cast<GoOp>(op))
          wrappers.wrap(statement, "gowrap", goCount);
        else if (auto statement = dyn_cast<DeferOp>(op))
          wrappers.wrap(statement, "deferwrap", deferCount);
      });
    }
  }
};

} // namespace
} // namespace gomlir::go
