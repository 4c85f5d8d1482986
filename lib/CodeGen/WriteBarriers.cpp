// The collector's write barrier. While it marks, a pointer that is about to be
// overwritten is logged first:
//
//         if (gort_marking) goto log
//   back: store
//   ...
//   log:  gort_barrier(address, mask of words); goto back
//
// Barriers go in after optimisation and after the loops' polls, so that nothing
// moves a safepoint between the test and the store. By then a pointer may be
// written as an integer, in a vector or by `memset`. Types are therefore not
// trusted: a write has a barrier unless it is known to need none.

#include "lib/CodeGen/SlowPath.h"
#include "lib/CodeGen/Stages.h"
#include "lib/CodeGen/Writes.h"
#include "runtime/Stack/Layout.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace gomlir::codegen {

constexpr int64_t maxBarrierBytes = GORT_BARRIER_WORDS * wordSize;

namespace {

/// One test of the flag, for neighbouring words that are written with no
/// safepoint in between.
struct Barrier {
  Instruction *before;
  Address start;
  /// A bit for each word from `start` on.
  uint64_t mask = 0;

  bool tryAdd(const Write &write);
};

} // namespace

bool Barrier::tryAdd(const Write &write) {
  const int64_t distance = write.address.offset - start.offset;
  if (write.address.base != start.base || distance % wordSize != 0 ||
      std::abs(distance) >= maxBarrierBytes)
    return false;
  const uint64_t words = maskTrailingOnes<uint64_t>(*write.size / wordSize);
  const uint64_t joined = distance < 0 ? mask << (-distance / wordSize) | words
                                       : mask | words << (distance / wordSize);
  if (!isUInt<GORT_BARRIER_WORDS>(joined))
    return false;
  mask = joined;
  start.offset = std::min(start.offset, write.address.offset);
  return true;
}

/// A barrier and its constraints. It is not a call in LLVM's eyes, so it costs
/// a function neither registers nor a frame.
static std::pair<SlowPath, std::string> getText(const Triple &triple,
                                                int64_t offset, uint64_t mask) {
  // The flag is zero or all ones. Comparing it with a register, unlike with a
  // constant, fuses with the branch.
  if (triple.isX86())
    return {{"cmpq %rsp, gort_marking(%rip)", "jae ", "jb ",
             formatv("leaq $0, %r11\n\tpushq $${0}\n\t"
                     "callq gort_barrier\n\tjmp 2f",
                     mask)},
            "*m,~{r11},~{flags},~{memory}"};
  if (triple.isAArch64())
    return {{"adrp x15, gort_marking\n\tldr x15, [x15, :lo12:gort_marking]",
             "cbnz x15, ", "cbz x15, ",
             formatv("add x15, $0, {0}\n\tmov x14, {1}\n\t"
                     "adr x13, 2f\n\tb gort_barrier",
                     offset, mask)},
            "r,~{x13},~{x14},~{x15},~{cc},~{memory}"};
  // A full log may lead to a system call, which loses the vector registers.
  std::string constraints = "r,~{x5},~{x30},~{x31},~{memory}";
  for (unsigned number = 0; number < 32; ++number)
    constraints += ",~{v" + utostr(number) + "}";
  return {{"ld t6, gort_marking", "bnez t6, ", "beqz t6, ",
           formatv("addi t6, $0, {0}\n\tli t5, {1}\n\t"
                   "call t0, gort_barrier\n\tj 2f",
                   offset, mask)},
          constraints};
}

static void insert(const Barrier &barrier, bool isNear) {
  IRBuilder<> builder(barrier.before);
  const Triple &triple = barrier.before->getModule()->getTargetTriple();
  auto [base, offset] = barrier.start;
  if (offset != 0 && (triple.isX86() || !isUInt<11>(offset)))
    base =
        builder.CreatePtrAdd(base, builder.getInt64(std::exchange(offset, 0)));

  auto [path, constraints] = getText(triple, offset, barrier.mask);
  CallInst *call = builder.CreateCall(
      InlineAsm::get(
          FunctionType::get(builder.getVoidTy(), builder.getPtrTy(), false),
          path.assemble(isNear), constraints, /*hasSideEffects=*/true),
      base);
  call->setDoesNotThrow();
  if (triple.isX86()) {
    call->addParamAttr(0, Attribute::get(builder.getContext(),
                                         Attribute::ElementType,
                                         builder.getInt64Ty()));
    call->getFunction()->addFnAttr(Attribute::NoRedZone);
  }
}

/// The barrier of a write that is too long, or too irregular, for a mask.
static void insertCall(const Write &write) {
  Module &module = *write.instruction->getModule();
  IRBuilder<> builder(write.instruction);
  auto *flag = cast<GlobalValue>(
      module.getOrInsertGlobal("gort_marking", builder.getInt64Ty()));
  FunctionCallee log =
      module.getOrInsertFunction("gort_barrier_range", builder.getVoidTy(),
                                 builder.getPtrTy(), builder.getInt64Ty());
  flag->setDSOLocal(true);
  cast<Function>(log.getCallee())->setDSOLocal(true);
  cast<Function>(log.getCallee())->setDoesNotThrow();

  Value *isMarking = builder.CreateIsNotNull(
      builder.CreateLoad(builder.getInt64Ty(), flag, /*isVolatile=*/true));
  builder.SetInsertPoint(SplitBlockAndInsertIfThen(
      isMarking, write.instruction, /*Unreachable=*/false,
      MDBuilder(module.getContext()).createUnlikelyBranchWeights()));
  if (auto *block = dyn_cast<MemIntrinsic>(write.instruction)) {
    builder.CreateCall(
        log, {write.target,
              builder.CreateZExt(block->getLength(), builder.getInt64Ty())});
    return;
  }
  if (write.size) {
    builder.CreateCall(log, {write.target, builder.getInt64(*write.size)});
    return;
  }

  auto *masked = cast<IntrinsicInst>(write.instruction);
  auto *type = cast<FixedVectorType>(masked->getArgOperand(0)->getType());
  Type *lane = type->getElementType();
  Value *size = builder.getInt64(module.getDataLayout().getTypeStoreSize(lane));
  const bool isStrided = isa<VPIntrinsic>(masked);
  Value *stride =
      isStrided ? builder.CreateSExt(masked->getArgOperand(2), size->getType())
                : size;
  Value *mask = masked->getArgOperand(isStrided ? 3 : 2);
  for (unsigned i = 0; i < type->getNumElements(); ++i) {
    Value *target =
        write.target->getType()->isVectorTy()
            ? builder.CreateExtractElement(write.target, i)
            : builder.CreatePtrAdd(
                  write.target, builder.CreateMul(stride, builder.getInt64(i)));
    Value *isWritten = builder.CreateExtractElement(mask, i);
    builder.CreateCall(
        log,
        {target, builder.CreateSelect(isWritten, size, builder.getInt64(0))});
  }
}

PreservedAnalyses WriteBarriersPass::run(Function &function,
                                         FunctionAnalysisManager &) {
  const MDNode *untracedTag = getUntracedTag(function.getContext());
  SmallVector<Barrier> barriers;
  SmallVector<Write> longWrites;
  for (BasicBlock &block : function) {
    // These hold since the last safepoint.
    SmallDenseMap<Value *, size_t> barrierOfBase;
    const Value *newObject = nullptr;
    for (Instruction &instruction : block) {
      if (mayBeSafepoint(instruction)) {
        barrierOfBase.clear();
        newObject = isAllocation(&instruction) ? &instruction : nullptr;
      }
      std::optional<Write> write = Write::of(instruction);
      if (!write || write->address.base == newObject ||
          !needsBarrier(*write, untracedTag))
        continue;
      if (!write->size || *write->size > maxBarrierBytes) {
        longWrites.push_back(*write);
        continue;
      }
      auto open = barrierOfBase.find(write->address.base);
      if (open != barrierOfBase.end() && barriers[open->second].tryAdd(*write))
        continue;
      barrierOfBase[write->address.base] = barriers.size();
      barriers.push_back({&instruction, write->address});
      barriers.back().tryAdd(*write);
    }
  }

  // In a longer function, a conditional branch may not reach the end.
  constexpr unsigned maxNearInstructions = 4096;
  const bool isNear = function.getParent()->getTargetTriple().isX86() ||
                      function.getInstructionCount() < maxNearInstructions;
  for (const Barrier &barrier : barriers)
    insert(barrier, isNear);
  for (const Write &write : reverse(longWrites))
    insertCall(write);
  return barriers.empty() && longWrites.empty() ? PreservedAnalyses::all()
                                                : PreservedAnalyses::none();
}

} // namespace gomlir::codegen
