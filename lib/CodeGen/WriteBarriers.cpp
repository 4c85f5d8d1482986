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

#include "lib/CodeGen/Stages.h"
#include "runtime/Stack/Layout.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include <optional>

using namespace llvm;

namespace gomlir::codegen {

constexpr int64_t wordSize = 8;
constexpr int64_t maxBarrierBytes = GORT_BARRIER_WORDS * wordSize;

//===----------------------------------------------------------------------===//
// Memory that the collector does not trace
//===----------------------------------------------------------------------===//

/// LLVM passes a type-based alias tag on to whatever it makes of an access, and
/// drops it when it merges that with an access of another kind. As this is the
/// only tag, it tells alias analysis nothing.
static MDNode *getUntracedTag(LLVMContext &context) {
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

//===----------------------------------------------------------------------===//
// Which writes need a barrier
//===----------------------------------------------------------------------===//

namespace {

/// An address, as a constant distance from some other.
struct Address {
  Value *base;
  int64_t offset;

  static Address of(Value *pointer, const DataLayout &layout) {
    APInt offset(64, 0);
    Value *base = pointer->stripAndAccumulateConstantOffsets(
        layout, offset, /*AllowNonInbounds=*/true);
    return {base, offset.getSExtValue()};
  }
};

struct Write {
  Instruction *instruction;
  Value *target;
  Address address;
  /// Unknown for a length that varies, and for the lanes that a mask picks.
  std::optional<int64_t> size;

  static std::optional<Write> of(Instruction &instruction);

  bool mayOverlap(const Write &other) const {
    return address.base != other.address.base || !size || !other.size ||
           (address.offset < other.address.offset + *other.size &&
            other.address.offset < address.offset + *size);
  }
};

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

static bool mayBeSafepoint(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  return call && !isa<IntrinsicInst>(call) && !call->isInlineAsm();
}

static bool isAllocation(const Value *value) {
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

static bool needsBarrier(const Write &write, const MDNode *untracedTag) {
  return write.instruction->getMetadata(LLVMContext::MD_tbaa) != untracedTag &&
         write.size.value_or(wordSize) >= wordSize && !isOnStack(write) &&
         !initializes(write);
}

//===----------------------------------------------------------------------===//
// The code
//===----------------------------------------------------------------------===//

namespace {

/// A barrier in one target's assembly language. It is not a call in LLVM's
/// eyes, so it costs a function neither registers nor a frame.
struct BarrierText {
  StringRef test;
  /// Branches, which lack only their label.
  StringRef ifMarking;
  StringRef ifNotMarking;
  /// Goes to gort_barrier, and from there to the label `2`.
  std::string log;
  std::string constraints;
};

} // namespace

static BarrierText getText(const Triple &triple, int64_t offset,
                           uint64_t mask) {
  // The flag is zero or all ones. Comparing it with a register, unlike with a
  // constant, fuses with the branch.
  if (triple.isX86())
    return {"cmpq %rsp, gort_marking(%rip)", "jae ", "jb ",
            formatv("leaq $0, %r11\n\tpushq $${0}\n\t"
                    "callq gort_barrier\n\tjmp 2f",
                    mask),
            "*m,~{r11},~{flags},~{memory}"};
  if (triple.isAArch64())
    return {"adrp x15, gort_marking\n\tldr x15, [x15, :lo12:gort_marking]",
            "cbnz x15, ", "cbz x15, ",
            formatv("add x15, $0, {0}\n\tmov x14, {1}\n\t"
                    "adr x13, 2f\n\tb gort_barrier",
                    offset, mask),
            "r,~{x13},~{x14},~{x15},~{cc},~{memory}"};
  // A full log may lead to a system call, which loses the vector registers.
  std::string constraints = "r,~{x5},~{x30},~{x31},~{memory}";
  for (unsigned number = 0; number < 32; ++number)
    constraints += ",~{v" + utostr(number) + "}";
  return {"ld t6, gort_marking", "bnez t6, ", "beqz t6, ",
          formatv("addi t6, $0, {0}\n\tli t5, {1}\n\t"
                  "call t0, gort_barrier\n\tj 2f",
                  offset, mask),
          constraints};
}

static void insert(const Barrier &barrier, bool isNear) {
  IRBuilder<> builder(barrier.before);
  const Triple &triple = barrier.before->getModule()->getTargetTriple();
  auto [base, offset] = barrier.start;
  if (offset != 0 && (triple.isX86() || !isUInt<11>(offset)))
    base =
        builder.CreatePtrAdd(base, builder.getInt64(std::exchange(offset, 0)));

  const BarrierText text = getText(triple, offset, barrier.mask);
  const std::string assembly =
      isNear ? formatv("{0}\n\t{1}1f\n\t.subsection 1\n1:\t{2}\n\t"
                       ".subsection 0\n2:",
                       text.test, text.ifMarking, text.log)
                   .str()
             : formatv("{0}\n\t{1}2f\n\t{2}\n2:", text.test, text.ifNotMarking,
                       text.log)
                   .str();
  CallInst *call = builder.CreateCall(
      InlineAsm::get(
          FunctionType::get(builder.getVoidTy(), builder.getPtrTy(), false),
          assembly, text.constraints, /*hasSideEffects=*/true),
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
