#include "lib/CodeGen/Stages.h"
#include "lib/CodeGen/ThreadState.h"
#include "runtime/Heap/Layout.h"
#include "runtime/Stack/Layout.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include <cstddef>
#include <optional>

using namespace llvm;
namespace heap = rt::heap;

namespace gomlir::codegen {
namespace {

/// A call that the fast path can serve.
struct Allocation {
  CallInst *call;
  unsigned sizeClass;
  /// What tells the collector where the pointers are; null if there are none.
  Value *tag;
};

} // namespace

/// Decodes a mask of at most 64 bits from its bytes in hex, lowest first.
static std::optional<uint64_t> parseMask(StringRef text) {
  std::string bytes;
  if (!tryGetFromHex(text, bytes))
    return std::nullopt;
  uint64_t mask = 0;
  for (char byte : reverse(bytes))
    mask = mask << 8 | static_cast<uint8_t>(byte);
  return mask;
}

static std::optional<Allocation> matchAllocation(CallInst &call) {
  auto *size = dyn_cast<ConstantInt>(call.getArgOperand(0));
  auto *shape = dyn_cast<GlobalValue>(call.getArgOperand(1));
  if (!size || !shape || size->isZero() ||
      size->getZExtValue() > heap::maxSmallSize)
    return std::nullopt;

  // The name is go:shape.SIZE.ALIGN.MASK.
  StringRef name = shape->getName();
  uint64_t elementSize = 0;
  if (!name.consume_front("go:shape.") || name.consumeInteger(10, elementSize))
    return std::nullopt;
  StringRef maskText = name.drop_front().split('.').second;

  const uint64_t bytes = size->getZExtValue();
  const unsigned sizeClass = heap::getSizeClass(bytes);
  if (maskText.empty())
    return Allocation{&call, sizeClass, nullptr};
  if (bytes > heap::maxMaskedSize)
    return Allocation{&call, sizeClass, shape};
  std::optional<uint64_t> mask = parseMask(maskText);
  if (!mask)
    return std::nullopt;
  Type *tagType = Type::getIntNTy(
      call.getContext(), 8 * heap::getTagSize(heap::classSizes[sizeClass]));
  return Allocation{
      &call, sizeClass,
      ConstantInt::get(tagType, heap::repeatMask(*mask, elementSize, bytes))};
}

static void expand(const Allocation &allocation) {
  auto [call, sizeClass, tag] = allocation;
  IRBuilder<> builder(call);
  Type *pointer = builder.getPtrTy();
  Value *runs = loadThreadState(builder, GORT_THREAD_ALLOCATOR, pointer);
  const size_t run = heap::getSpanClass(sizeClass, tag) * sizeof(heap::Run);
  auto getField = [&](size_t offset) {
    return builder.CreatePtrAdd(runs, builder.getInt64(run + offset));
  };

  Value *nextField = getField(offsetof(heap::Run, next));
  Value *next = builder.CreateLoad(builder.getInt64Ty(), nextField, "next");
  Instruction *slowEnd = nullptr;
  Instruction *fastEnd = nullptr;
  SplitBlockAndInsertIfThenElse(
      builder.CreateIsNull(next), call->getIterator(), &slowEnd, &fastEnd,
      MDBuilder(call->getContext()).createUnlikelyBranchWeights());

  builder.SetInsertPoint(fastEnd);
  Value *slotsEnd =
      builder.CreateLoad(pointer, getField(offsetof(heap::Run, slotsEnd)));
  if (tag) {
    Value *tagsEnd =
        builder.CreateLoad(pointer, getField(offsetof(heap::Run, tagsEnd)));
    builder.CreateStore(tag, builder.CreateGEP(tag->getType(), tagsEnd, next));
  }
  builder.CreateStore(builder.CreateAdd(next, builder.getInt64(1)), nextField);
  Type *slotType =
      ArrayType::get(builder.getInt8Ty(), heap::classSizes[sizeClass]);
  Value *slot = builder.CreateGEP(slotType, slotsEnd, next, "slot");

  builder.SetInsertPoint(call);
  PHINode *object = builder.CreatePHI(pointer, 2, "object");
  call->replaceAllUsesWith(object);
  call->moveBefore(slowEnd->getIterator());
  object->addIncoming(slot, fastEnd->getParent());
  object->addIncoming(call, slowEnd->getParent());
}

PreservedAnalyses
ExpandAllocationsPass::run(Function &function,
                           FunctionAnalysisManager &analyses) {
  Function *allocator = function.getParent()->getFunction("gort_new");
  if (!allocator || function.hasOptNone() || function.hasOptSize() ||
      function.hasFnAttribute(Attribute::Cold))
    return PreservedAnalyses::all();

  auto isCold = [&](const BasicBlock &block) {
    constexpr uint64_t rarity = 1000;
    auto &frequencies = analyses.getResult<BlockFrequencyAnalysis>(function);
    return frequencies.getBlockFreq(&block).getFrequency() <
           frequencies.getEntryFreq().getFrequency() / rarity;
  };
  SmallVector<Allocation> allocations;
  for (BasicBlock &block : function)
    for (Instruction &instruction : block)
      if (auto *call = dyn_cast<CallInst>(&instruction);
          call && call->getCalledOperand() == allocator && !isCold(block))
        if (std::optional<Allocation> allocation = matchAllocation(*call))
          allocations.push_back(*allocation);

  // Cutting a block from its end moves each instruction once.
  for (const Allocation &allocation : reverse(allocations))
    expand(allocation);
  return allocations.empty() ? PreservedAnalyses::all()
                             : PreservedAnalyses::none();
}

} // namespace gomlir::codegen
