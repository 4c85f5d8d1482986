// Runs the passes of a build on a copy, in which each op that may need storage
// remembers its original.

#include "dialects/Go/Analysis/EscapeAnalysis.h"

#include "dialects/Go/Transforms/Flows.h"
#include "dialects/Go/Transforms/Passes.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;

namespace gomlir::go {

static bool makesStorage(Operation *op, Layouts &layouts) {
  if (auto closure = dyn_cast<ClosureOp>(op))
    return !closure.getCaptures().empty();
  if (auto make = dyn_cast<IfaceMakeOp>(op))
    return !layouts.of(make.getValue().getType()).isPointerShaped();
  return isa<AllocOp, SliceMakeOp, MapMakeOp, ChanMakeOp, AppendOp, AppendAllOp,
             StringConcatOp, StringFromOp, StringToSliceOp>(op);
}

EscapeAnalysis::EscapeAnalysis(Operation *module) {
  IRMapping mapping;
  OwningOpRef<Operation *> copy = module->clone(mapping);
  Layouts layouts;
  SmallVector<Operation *> storage;
  module->walk([&](Operation *op) {
    if (isa<FuncOp>(op) || makesStorage(op, layouts)) {
      mapping.lookup(op)->setLoc(OpaqueLoc::get<Operation *>(op, op->getLoc()));
      storage.push_back(op);
    }
  });

  PassManager passes(module->getName());
  passes.enableVerifier(false);
  passes.addPass(createFlatten());
  passes.addPass(createWrapCalls());
  passes.addPass(createPromote());
  passes.addPass(createEscapeAnalysis());
  if (failed(passes.run(*copy))) {
    escaping.insert_range(storage);
    return;
  }

  // What is gone was promoted to a value, or could not be reached.
  copy.get()->walk([&](Operation *op) {
    auto *original =
        OpaqueLoc::getUnderlyingLocationOrNull<Operation *>(op->getLoc());
    if (!original || original->getName() != op->getName())
      return;
    if (auto function = dyn_cast<FuncOp>(op))
      leaks[original] = function.getLeaksAttr();
    else if (!op->hasAttr("stack") && !op->hasAttr("borrowed"))
      escaping.insert(original);
  });
}

bool EscapeAnalysis::leaksTo(FuncOp function, unsigned parameter,
                             unsigned index) const {
  ArrayAttr known = leaks.lookup(function);
  if (!known || parameter >= known.size())
    return true;
  ArrayRef<int8_t> derefs = cast<DenseI8ArrayAttr>(known[parameter]);
  return index < derefs.size() && derefs[index] >= 0;
}

bool EscapeAnalysis::leaksToHeap(FuncOp function, unsigned parameter) const {
  return leaksTo(function, parameter, LeakToHeap);
}

bool EscapeAnalysis::leaksToResult(FuncOp function, unsigned parameter,
                                   unsigned result) const {
  return leaksToHeap(function, parameter) ||
         leaksTo(function, parameter, LeakToFirstResult + result);
}

} // namespace gomlir::go
