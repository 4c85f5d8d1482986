#include "dialects/Go/Analysis/CallGraphAnalysis.h"

#include "dialects/Go/Analysis/SyncCalls.h"

using namespace mlir;

namespace gomlir::go {

CallGraphAnalysis::CallGraphAnalysis(Operation *module,
                                     AnalysisManager &analyses)
    : CallGraphAnalysis(module, analyses.getAnalysis<PointsToAnalysis>()) {}

CallGraphAnalysis::CallGraphAnalysis(Operation *module,
                                     const PointsToAnalysis &pointsTo) {
  auto functions = module->getRegion(0).getOps<FuncOp>();
  for (FuncOp function : functions)
    nodes[function].hasUnknownCallers = pointsTo.isExposed(function);
  for (FuncOp function : functions)
    function.walk([&](Operation *op) {
      if (!isa<CallOp, CallIndirectOp, IfaceCallOp, DeferOp, GoOp>(op))
        return;
      nodes[function].calls.push_back(op);
      for (FuncOp callee : (callees[op] = pointsTo.getCallees(op)).functions)
        nodes[callee].callers.push_back(op);
    });

  for (FuncOp function : functions) {
    if (hasUnknownCallers(function))
      addGoroutine(function, nullptr);
    for (Operation *call : getCallers(function))
      if (startsGoroutine(call))
        addGoroutine(function, call);
  }
}

void CallGraphAnalysis::addGoroutine(FuncOp function, Operation *start) {
  SmallVector<FuncOp> pending = {function};
  while (!pending.empty()) {
    Node &node = nodes[pending.pop_back_val()];
    if (node.goroutines.insert(start))
      for (Operation *call : node.calls)
        if (!startsGoroutine(call))
          llvm::append_range(pending, getCallees(call).functions);
  }
}

const CallGraphAnalysis::Node &
CallGraphAnalysis::getNode(FuncOp function) const {
  static const Node unknown{.hasUnknownCallers = true};
  auto found = nodes.find(function);
  return found == nodes.end() ? unknown : found->second;
}

ArrayRef<Operation *> CallGraphAnalysis::getCalls(FuncOp function) const {
  return getNode(function).calls;
}

const Callees &CallGraphAnalysis::getCallees(Operation *call) const {
  static const Callees none;
  auto found = callees.find(call);
  return found == callees.end() ? none : found->second;
}

ArrayRef<Operation *> CallGraphAnalysis::getCallers(FuncOp function) const {
  return getNode(function).callers;
}

bool CallGraphAnalysis::hasUnknownCallers(FuncOp function) const {
  return getNode(function).hasUnknownCallers;
}

bool CallGraphAnalysis::startsGoroutine(Operation *call) {
  auto direct = dyn_cast<CallOp>(call);
  return direct ? handsToGoroutine(direct.getCallee()) : isa<GoOp>(call);
}

ArrayRef<Operation *> CallGraphAnalysis::getGoroutines(FuncOp function) const {
  return getNode(function).goroutines.getArrayRef();
}

} // namespace gomlir::go
