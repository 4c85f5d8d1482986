#include "dialects/Go/Analysis/EffectAnalysis.h"

#include "dialects/Go/Analysis/SyncCalls.h"
#include "dialects/Go/IR/Values.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace gomlir::go {

using enum SyncKind;

static bool runsDeferredCalls(Operation *op) {
  return isa<DeferRunOp, DeferScopeOp>(op);
}

/// Whether the body of a range-over-func loop may defer calls on the frame.
static bool isCaptured(Value frame) {
  return llvm::any_of(frame.getUsers(), [](Operation *user) {
    return !isa<DeferOp, DeferEnterOp, DeferLinkOp>(user) &&
           !runsDeferredCalls(user);
  });
}

EffectAnalysis::EffectAnalysis(Operation *module,
                               const CallGraphAnalysis &graph,
                               function_ref<bool(Operation *)> isSource) {
  SmallVector<Operation *> pending;
  module->walk([&](Operation *op) {
    if (isSource(op) ||
        (graph.getCallees(op).hasUnknown && !graph.startsGoroutine(op)) ||
        (runsDeferredCalls(op) && isCaptured(op->getOperand(0))))
      pending.push_back(op);
  });

  DenseSet<Operation *> functions;
  while (!pending.empty()) {
    Operation *op = pending.pop_back_val();
    if (!causes.insert(op).second)
      continue;
    if (auto defer = dyn_cast<DeferOp>(op))
      llvm::copy_if(defer.getFrame().getUsers(), std::back_inserter(pending),
                    runsDeferredCalls);
    auto function =
        isa<FuncOp>(op) ? cast<FuncOp>(op) : op->getParentOfType<FuncOp>();
    if (!function || !functions.insert(function).second)
      continue;
    // What starts a goroutine is itself still called on this one.
    for (Operation *call : graph.getCallers(function))
      if (auto direct = dyn_cast<CallOp>(call);
          !graph.startsGoroutine(call) ||
          (direct && direct.getCallee() == function.getName()))
        pending.push_back(call);
  }
}

Operation *EffectAnalysis::findCause(Operation *op) const {
  Operation *cause = nullptr;
  op->walk([&](Operation *each) {
    if (!causes.contains(each))
      return WalkResult::advance();
    cause = each;
    return WalkResult::interrupt();
  });
  return cause;
}

/// Whether the op is of another dialect, and does not say what it does.
static bool isOpaque(Operation *op) {
  return !isa_and_present<GoDialect>(op->getDialect()) && !isa<ModuleOp>(op) &&
         !isa<MemoryEffectOpInterface, BranchOpInterface>(op);
}

static bool panicsItself(Operation *op) {
  if (auto effects = dyn_cast<MemoryEffectOpInterface>(op)) {
    SmallVector<MemoryEffects::EffectInstance> panics;
    effects.getEffectsOnResource(PanicResource::get(), panics);
    if (!panics.empty())
      return true;
  }
  return TypeSwitch<Operation *, bool>(op)
      .Case<PanicOp, PanicRangeOp, PanicNilReceiverOp, ChanSendOp, ChanCloseOp>(
          [](auto) { return true; })
      .Case([](FuncOp function) {
        return function.isExternal() &&
               matchSyncFunction(function.getName()) != ContextBackground;
      })
      .Case([](SelectOp select) { return !select.getValues().empty(); })
      .Case([](MapSlotOp slot) {
        return !isNeverNil(slot.getMap()) ||
               holdsInterface(slot.getKey().getType());
      })
      .Case([](MapDeleteOp erase) {
        return holdsInterface(erase.getKey().getType());
      })
      // Elements of size zero can overflow the length without filling memory.
      .Case<AppendOp, AppendAllOp>([](auto append) {
        return isA<StructType, ArrayType>(elementType(append.getType()));
      })
      .Case<CallIndirectOp, DeferOp>(
          [](auto call) { return !isNeverNil(call.getCallee()); })
      .Case([](IfaceCallOp call) { return !isNeverNil(call.getReceiver()); })
      .Default(isOpaque);
}

static bool blocksItself(Operation *op) {
  auto function = dyn_cast<FuncOp>(op);
  if (auto select = dyn_cast<SelectOp>(op))
    return !select.getHasDefault();
  if (!function)
    return isa<ChanSendOp, ChanRecvOp>(op) || isOpaque(op);
  std::optional<SyncKind> kind = matchSyncFunction(function.getName());
  return function.isExternal() &&
         !(kind && llvm::is_contained({TryLock, Unlock, TryRLock, RUnlock,
                                       RLocker, WaitGroupAdd, WaitGroupDone,
                                       WaitGroupGo, NewCond, CondBroadcast,
                                       CondSignal, ContextBackground},
                                      *kind));
}

PanicAnalysis::PanicAnalysis(Operation *module, AnalysisManager &analyses)
    : PanicAnalysis(module, analyses.getAnalysis<CallGraphAnalysis>()) {}

PanicAnalysis::PanicAnalysis(Operation *module, const CallGraphAnalysis &graph)
    : EffectAnalysis(module, graph, panicsItself) {}

BlockingAnalysis::BlockingAnalysis(Operation *module, AnalysisManager &analyses)
    : BlockingAnalysis(module, analyses.getAnalysis<CallGraphAnalysis>()) {}

BlockingAnalysis::BlockingAnalysis(Operation *module,
                                   const CallGraphAnalysis &graph)
    : EffectAnalysis(module, graph, blocksItself) {}

} // namespace gomlir::go
