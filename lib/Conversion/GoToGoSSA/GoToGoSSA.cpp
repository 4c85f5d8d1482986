#include "dialects/Go/IR/TypeVerifier.h"
#include "lib/Conversion/GoToGoSSA/DebugTypes.h"
#include "lib/Conversion/GoToGoSSA/Patterns.h"
#include "lib/Conversion/Passes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace gomlir {

#define GEN_PASS_DEF_CONVERTGOTOGOSSA
#include "lib/Conversion/Passes.h.inc"

/// Connects the users of each `gossa.split` to the scalars that were joined.
static LogicalResult removeBridges(gossa::FuncOp function) {
  SmallVector<gossa::JoinOp> joins;
  for (Operation &op : function.getOps())
    if (auto join = dyn_cast<gossa::JoinOp>(op))
      joins.push_back(join);

  for (gossa::JoinOp join : joins) {
    for (Operation *user : llvm::make_early_inc_range(join->getUsers())) {
      if (!isa<gossa::SplitOp>(user) ||
          !llvm::equal(user->getResultTypes(), join.getOperandTypes()))
        return user->emitOpError("cannot be lowered with an operand of type ")
               << join.getType();
      user->replaceAllUsesWith(join.getParts());
      user->erase();
    }
    join.erase();
  }
  return success();
}

/// The module's verifier runs before its types are declared.
static LogicalResult verifyDebugTypes(ModuleOp module) {
  SymbolTableCollection tables;
  go::TypeVerifier verifier(&module.getBody()->front(), tables);
  for (Type type :
       module->getAttrOfType<ArrayAttr>(go::GoDialect::debugTypesAttrName)
           .getAsValueRange<TypeAttr>())
    if (failed(verifier.verify(module, type)))
      return failure();
  return success();
}

namespace {

struct ConvertGoToGoSSA : impl::ConvertGoToGoSSABase<ConvertGoToGoSSA> {
  void runOnOperation() override {
    using namespace lowering;
    ModuleOp module = getOperation();
    if (llvm::none_of(module.getOps(), [](Operation &op) {
          return isa_and_nonnull<go::GoDialect>(op.getDialect());
        }))
      return;
    FailureOr<Arch> arch = getArch(module);
    if (failed(arch))
      return signalPassFailure();

    StaticData data(module, *arch);
    std::optional<to_gossa::DebugTypes> debugTypes;
    if (module->hasAttr(go::GoDialect::debugTypesAttrName)) {
      if (failed(verifyDebugTypes(module)))
        return signalPassFailure();
      debugTypes.emplace(module, data);
    }
    data.formSlabs(module);
    Lowerings lowerings(data);
    to_gossa::addArithmeticLowerings(lowerings);
    to_gossa::addDebugLowerings(lowerings);
    to_gossa::addFunctionLowerings(lowerings);
    to_gossa::addMemoryLowerings(lowerings);
    to_gossa::addSliceLowerings(lowerings);
    lowerings.requireAll();
    if (failed(lowerings.apply(module)))
      return signalPassFailure();
    for (auto function : module.getOps<gossa::FuncOp>())
      if (failed(removeBridges(function)))
        return signalPassFailure();
    if (debugTypes)
      debugTypes->attach();
  }
};

} // namespace
} // namespace gomlir
