#include "lib/CodeGen/Writes.h"

#include "lib/CodeGen/Stages.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;

namespace gomlir::codegen {

Address Address::of(Value *pointer, const DataLayout &layout) {
  APInt offset(64, 0);
  Value *base = pointer->stripAndAccumulateConstantOffsets(
      layout, offset, /*AllowNonInbounds=*/true);
  return {base, offset.getSExtValue()};
}

std::optional<Write> Write::of(Instruction &instruction) {
  const DataLayout &layout = instruction.getDataLayout();
  auto make = [&](Value *target, std::optional<int64_t> size) {
    return Write{&instruction, target,
                 target->getType()->isVectorTy() ? Address{target, 0}
                                                 : Address::of(target, layout),
                 size};
  };
  if (auto *store = dyn_cast<StoreInst>(&instruction))
    return make(store->getPointerOperand(),
                layout.getTypeStoreSize(store->getAccessType()));
  if (auto *block = dyn_cast<MemIntrinsic>(&instruction)) {
    auto *length = dyn_cast<ConstantInt>(block->getLength());
    return make(block->getRawDest(),
                length ? std::optional(length->getSExtValue()) : std::nullopt);
  }
  // LLVM leaves the type of an atomic update alone.
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction) &&
      instruction.getOperand(1)->getType()->isPointerTy())
    return make(instruction.getOperand(0), wordSize);
  if (auto *call = dyn_cast<IntrinsicInst>(&instruction);
      call && is_contained({Intrinsic::masked_store, Intrinsic::masked_scatter,
                            Intrinsic::experimental_vp_strided_store},
                           call->getIntrinsicID()))
    return make(call->getArgOperand(1), std::nullopt);
  return std::nullopt;
}

/// LLVM passes a type-based alias tag on to whatever it makes of an access, and
/// drops it when it merges that with an access of another kind. As this is the
/// only tag, it tells alias analysis nothing.
MDNode *getUntracedTag(LLVMContext &context) {
  MDBuilder builder(context);
  MDNode *type = builder.createTBAAScalarTypeNode("untraced",
                                                  builder.createTBAARoot("Go"));
  return builder.createTBAAStructTagNode(type, type, 0);
}

void markUntraced(Instruction &access) {
  access.setMetadata(LLVMContext::MD_tbaa, getUntracedTag(access.getContext()));
}

static bool isNumeric(const Instruction &access) {
  if (const auto *block = dyn_cast<MemIntrinsic>(&access))
    return block->getDestAlign().valueOrOne() < wordSize;
  if (!isa<LoadInst, StoreInst>(access))
    return false;
  const Type *type = getLoadStoreType(&access)->getScalarType();
  return type->isIntegerTy() || type->isFloatingPointTy();
}

PreservedAnalyses MarkUntracedPass::run(Function &function,
                                        FunctionAnalysisManager &) {
  MDNode *tag = getUntracedTag(function.getContext());
  for (Instruction &instruction : instructions(function))
    if (isNumeric(instruction))
      instruction.setMetadata(LLVMContext::MD_tbaa, tag);
  return PreservedAnalyses::all();
}

bool mayBeSafepoint(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  return call && !isa<IntrinsicInst>(call) && !call->isInlineAsm();
}

bool isAllocation(const Value *value) {
  const auto *call = dyn_cast<CallInst>(value);
  return call && call->getCalledOperand()->getName() == "gort_new";
}

/// A goroutine's stack is scanned before the goroutine goes on.
static bool isOnStack(const Write &write) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(write.target, objects);
  return all_of(objects, IsaPred<AllocaInst>);
}

/// Whether `instruction` may set what `write` overwrites in a new object, or
/// let other code do so.
static bool maySet(Instruction &instruction, const Write &write,
                   const Value *object) {
  auto isInObject = [&](Value *operand) {
    return operand->getType()->isPointerTy() &&
           Address::of(operand, instruction.getDataLayout()).base == object;
  };
  if (isa<LoadInst, ICmpInst>(instruction) || isInObject(&instruction) ||
      none_of(instruction.operands(), isInObject))
    return false;
  std::optional<Write> other = Write::of(instruction);
  return !other || other->mayOverlap(write) ||
         count_if(instruction.operands(), isInObject) > 1;
}

/// Whether `write` goes to an object so new that it needs no barrier. Either no
/// collection can have started since, so that the object is not in the
/// snapshot, or else the words are still zero.
static bool initializes(const Write &write) {
  const Value *object = getUnderlyingObject(write.target);
  if (!isAllocation(object))
    return false;

  unsigned budget = 256;
  bool mayBeOld = false;
  bool mayBeSet = false;
  SmallPtrSet<BasicBlock *, 8> visited;
  SmallVector<Instruction *> paths;
  auto goBackFrom = [&](Instruction *instruction) {
    if (Instruction *previous = instruction->getPrevNode())
      return paths.push_back(previous);
    for (BasicBlock *block : predecessors(instruction->getParent()))
      if (visited.insert(block).second)
        paths.push_back(block->getTerminator());
  };
  for (goBackFrom(write.instruction); !paths.empty();) {
    Instruction *instruction = paths.pop_back_val();
    if (instruction == object)
      continue;
    mayBeOld = mayBeOld || mayBeSafepoint(*instruction);
    mayBeSet = mayBeSet || maySet(*instruction, write, object);
    if ((mayBeOld && mayBeSet) || --budget == 0)
      return false;
    goBackFrom(instruction);
  }
  return true;
}

bool needsBarrier(const Write &write, const MDNode *untracedTag) {
  return write.instruction->getMetadata(LLVMContext::MD_tbaa) != untracedTag &&
         write.size.value_or(wordSize) >= wordSize && !isOnStack(write) &&
         !initializes(write);
}

} // namespace gomlir::codegen
