// In MLIR 22, `remove-dead-values` leaves broken IR behind in three cases:
//
// - A function ignores a parameter but keeps its signature. The argument of
//   each call is erased all the same.
// - A block's argument is dead, but a value that flows into it is live for
//   another reason. The branches then disagree about the argument.
// - Constants show that a block cannot run. The values in it are erased, but
//   not the calls and returns that use them.
//
// So the pass runs on IR in which these cannot arise: parameters are pinned by
// an effect, each edge has copies of its values, and conditions are opaque.

#include "dialects/Go/IR/GoOps.h"
#include "lib/Pipeline/Passes.h"

#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace gomlir {

#define GEN_PASS_DEF_GUARDEDREMOVEDEADVALUES
#include "lib/Pipeline/Passes.h.inc"

/// Whether all callers are known, and one of them may run.
static bool canChangeSignature(go::FuncOp function,
                               const SymbolUserMap &symbols) {
  auto isInternal = [](go::FuncOp op) {
    return op.getLinkage() == go::Linkage::Internal;
  };
  ArrayRef<Operation *> users = symbols.getUsers(function);
  return isInternal(function) && !function.getLinkName() &&
         !function.hasNestedReturn() &&
         llvm::all_of(users, llvm::IsaPred<go::CallOp>) &&
         llvm::any_of(users, [&](Operation *call) {
           return !isInternal(call->getParentOfType<go::FuncOp>());
         });
}

namespace {

/// While it exists, the module does not verify.
class Guard {
public:
  explicit Guard(ModuleOp module) : module(module), rewriter(module) {
    (void)eraseUnreachableBlocks(rewriter, module->getRegions());
    SymbolTableCollection tables;
    SymbolUserMap symbols(tables, module);
    for (auto function : module.getOps<FunctionOpInterface>()) {
      if (function.isExternal())
        continue;
      auto known = dyn_cast<go::FuncOp>(*function);
      if (known && canChangeSignature(known, symbols)) {
        known.removeLeaksAttr();
        known.setPrivate();
        privatized.push_back(known);
        continue;
      }
      rewriter.setInsertionPointToStart(&function.front());
      for (Value param : function.getArguments())
        pin(param);
    }
    module.walk([&](BranchOpInterface branch) { separate(branch); });
  }

  Guard(const Guard &) = delete;
  Guard &operator=(const Guard &) = delete;

  ~Guard() {
    for (Operation *op : pins)
      op->erase();
    for (auto [opaque, value] : hidden)
      rewriter.replaceOp(opaque, value);
    module.walk([&](UnrealizedConversionCastOp copy) {
      if (copy->hasAttr(copyMark))
        rewriter.replaceOp(copy, copy.getInputs());
    });
    for (go::FuncOp function : privatized)
      function.setPublic();
  }

private:
  static constexpr StringLiteral copyMark = "go.copy";

  void pin(Value value) {
    pins.push_back(go::KeepAliveOp::create(rewriter, value.getLoc(), value));
  }

  void separate(BranchOpInterface branch) {
    rewriter.setInsertionPoint(branch);
    for (OpOperand &use : branch->getOpOperands()) {
      Value value = use.get();
      bool isForwarded =
          branch.getSuccessorBlockArgument(use.getOperandNumber()).has_value();
      Operation *standIn = UnrealizedConversionCastOp::create(
          rewriter, value.getLoc(), value.getType(),
          isForwarded ? ValueRange(value) : ValueRange());
      use.set(standIn->getResult(0));
      if (isForwarded) {
        standIn->setAttr(copyMark, rewriter.getUnitAttr());
        continue;
      }
      pin(value);
      pin(use.get());
      hidden.emplace_back(standIn, value);
    }
  }

  ModuleOp module;
  IRRewriter rewriter;
  SmallVector<Operation *> pins;
  SmallVector<std::pair<Operation *, Value>> hidden;
  SmallVector<go::FuncOp> privatized;
};

struct RemoveDeadValuesPass
    : impl::GuardedRemoveDeadValuesBase<RemoveDeadValuesPass> {
  void runOnOperation() override {
    auto passes = PassManager::on<ModuleOp>(&getContext());
    passes.enableVerifier(false);
    passes.addPass(createRemoveDeadValuesPass());
    Guard guard(getOperation());
    if (failed(passes.run(getOperation())))
      signalPassFailure();
  }
};

} // namespace
} // namespace gomlir
