#include "lib/Conversion/GoToGoRT/Patterns.h"
#include "lib/Conversion/Passes.h"

using namespace mlir;

namespace gomlir {

#define GEN_PASS_DEF_CONVERTGOTOGORT
#include "lib/Conversion/Passes.h.inc"

static WalkResult checkPrepared(Operation *op) {
  if (auto function = dyn_cast<go::FuncOp>(op))
    if (function.getStructured())
      return op->emitOpError("is structured; run go-flatten first");
  if (!isa<go::GoOp, go::DeferOp>(op))
    return WalkResult::advance();
  Value callee = op->getOperand(isa<go::DeferOp>(op) ? 1 : 0);
  auto type = go::getAs<go::FuncType>(callee.getType());
  if (!type.getParams().empty() || !type.getResults().empty())
    return op->emitOpError("must call a func(); run go-wrap-calls first");
  return WalkResult::advance();
}

namespace {

struct ConvertGoToGoRT : impl::ConvertGoToGoRTBase<ConvertGoToGoRT> {
  void runOnOperation() override {
    using namespace lowering;
    ModuleOp module = getOperation();
    if (module.getOps<go::FuncOp>().empty())
      return;
    FailureOr<Arch> arch = getArch(module);
    if (failed(arch) ||
        module.walk<WalkOrder::PreOrder>(checkPrepared).wasInterrupted())
      return signalPassFailure();

    StaticData data(module, *arch);
    for (auto function : module.getOps<go::FuncOp>())
      to_gort::dispatchTypeSwitches(data, function);
    Lowerings lowerings(data);
    to_gort::addChanLowerings(lowerings);
    to_gort::addDeferLowerings(lowerings);
    to_gort::addInterfaceLowerings(lowerings);
    to_gort::addMapLowerings(lowerings);
    to_gort::addSliceLowerings(lowerings);
    to_gort::addStringLowerings(lowerings);
    to_gort::addValueLowerings(lowerings);
    if (failed(lowerings.apply(module)))
      signalPassFailure();
  }
};

} // namespace
} // namespace gomlir
