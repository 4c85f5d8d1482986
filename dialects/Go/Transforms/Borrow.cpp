#include "dialects/Go/Transforms/Borrow.h"

#include "dialects/Go/IR/Debug.h"
#include "dialects/Go/IR/Values.h"

using namespace mlir;

namespace gomlir::go {

/// Bounds the search. A switch takes three ops for each case.
static constexpr unsigned maxSteps = 1024;

/// Whether an op is done with a string when it ends.
static bool onlyReads(Operation *user) {
  if (auto concat = dyn_cast<StringConcatOp>(user))
    return !mayGivePart(concat);
  return isa<CmpOp, LenOp, StringIndexOp, StringDecodeOp, MapLookupOp,
             MapDeleteOp, CopyOp, AppendAllOp, PrintOp, DebugOp>(user);
}

/// Whether an op may write memory, or let another goroutine do so. An op that
/// panics does not go on to the string's next use.
static bool mayWrite(Operation *op) {
  auto effectful = dyn_cast<MemoryEffectOpInterface>(op);
  if (!effectful)
    return true;
  SmallVector<MemoryEffects::EffectInstance> effects;
  effectful.getEffects(effects);
  return llvm::any_of(effects, [](const MemoryEffects::EffectInstance &each) {
    return isa<MemoryEffects::Write>(each.getEffect()) &&
           !isa<PanicResource>(each.getResource());
  });
}

bool canBorrow(StringFromOp conversion) {
  Type source = conversion.getValue().getType();
  if (!isA<SliceType>(source) || bitWidth(elementType(source)) != 8 ||
      !llvm::all_of(conversion->getUsers(), onlyReads))
    return false;

  // Every path from a use back to the conversion must be free of writes.
  SmallVector<Operation *> pending;
  for (OpOperand &use : realUses(conversion))
    pending.push_back(use.getOwner());
  DenseSet<Operation *> seen;
  auto pass = [&](Operation *op) {
    if (op == conversion || !seen.insert(op).second)
      return true;
    pending.push_back(op);
    return seen.size() <= maxSteps && !mayWrite(op);
  };
  while (!pending.empty()) {
    Operation *op = pending.pop_back_val();
    Operation *previous = op->getPrevNode();
    while (isa_and_present<DebugOp>(previous))
      previous = previous->getPrevNode();
    if (previous) {
      if (!pass(previous))
        return false;
    } else if (!llvm::all_of(op->getBlock()->getUsers(), pass)) {
      return false;
    }
  }
  return true;
}

} // namespace gomlir::go
