// A pass that makes a goroutine yield after each `go` statement and before each
// operation on a channel. A program that counts on its luck with the scheduler
// then shows it:
//
//   gomlir run -load-pass-plugin=build/Shake.so -pass=shake main.go

#include "dialects/Go/IR/GoOps.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;
using namespace gomlir;

namespace {

/// A module declares what it uses of other packages. Every program has this
/// one.
go::FuncOp declareYield(ModuleOp module) {
  constexpr StringLiteral name = "runtime.Gosched";
  if (auto known = module.lookupSymbol<go::FuncOp>(name))
    return known;
  auto builder = OpBuilder::atBlockEnd(module.getBody());
  return go::FuncOp::create(builder, module.getLoc(), name,
                            builder.getFunctionType({}, {}));
}

struct Shake : PassWrapper<Shake, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Shake)

  Shake() = default;
  Shake(const Shake &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "shake"; }
  StringRef getDescription() const override {
    return "Yield wherever goroutines meet";
  }

  void runOnOperation() override {
    auto yield = FlatSymbolRefAttr::get(declareYield(getOperation()));
    getOperation().walk([&](Operation *op) {
      if (!isa<go::GoOp, go::ChanSendOp, go::ChanRecvOp, go::ChanCloseOp,
               go::SelectOp>(op))
        return;
      OpBuilder builder(op);
      if (isa<go::GoOp>(op))
        builder.setInsertionPointAfter(op);
      go::CallOp::create(builder, op->getLoc(), TypeRange(), yield,
                         ValueRange());
      if (isVerbose)
        emitRemark(op->getLoc(), "yielding at ") << op->getName();
    });
  }

  Option<bool> isVerbose{*this, "verbose", llvm::cl::desc("Report each place")};
};

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Shake", "1",
          [] { PassRegistration<Shake>(); }};
}
