// The collector knows an object only by a word that points into it. LLVM may
// replace such a word with one that lies outside: for `s[i+k]` in a loop it
// keeps `s+k`. So the pointer that an address was made from is kept alive for
// as long as a collection can come before that address is used.

#include "lib/CodeGen/Stages.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/StackProtector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Pass.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace gomlir::codegen {
namespace {

/// A *stray* is an address that may lie outside its object, or that instruction
/// selection may compute by way of one. Its *base* is a pointer into that
/// object.
class BaseHolder {
public:
  bool run(Function &function);

private:
  Value *stripOffsets(Value *address) const;
  void findOrigins(Function &function);
  void findStrays(Function &function);
  Value *findSoleBase(Instruction &merge) const;
  Value *getBase(Value *address);
  void holdUntil(Value *base, Instruction &use);

  /// The `p` of each `unsafe.Pointer(uintptr(p) + offset)`.
  DenseMap<Value *, Value *> origins;
  SetVector<Instruction *> strays;
  /// For strays that are phis or selects.
  DenseMap<Instruction *, Value *> mergedBases;
  /// For each instruction, the last call before it in its block.
  DenseMap<Instruction *, CallBase *> previousCalls;
  /// The bases that are known to live until a block begins.
  DenseSet<std::pair<BasicBlock *, Value *>> liveIn;
  SetVector<std::pair<CallBase *, Value *>> holds;
};

class HoldBasesPass : public FunctionPass {
public:
  HoldBasesPass() : FunctionPass(id) {}

  StringRef getPassName() const override { return "Hold bases of addresses"; }
  void getAnalysisUsage(AnalysisUsage &usage) const override {
    usage.addPreserved<StackProtector>();
  }

  bool runOnFunction(Function &function) override {
    return !function.hasOptNone() && BaseHolder().run(function);
  }

private:
  static inline char id = 0;
};

} // namespace

static CallBase *asCallThatMayCollect(Instruction &instruction) {
  auto *call = dyn_cast<CallBase>(&instruction);
  return call && !call->isInlineAsm() && !isa<IntrinsicInst>(call) ? call
                                                                   : nullptr;
}

/// The terms of a sum may be added to a pointer in any order.
static bool isSum(Value *index) {
  using namespace PatternMatch;
  for (Value *scaled = nullptr; match(
           index, m_CombineOr(m_CombineOr(m_Shl(m_Value(scaled), m_Constant()),
                                          m_Mul(m_Value(scaled), m_Constant())),
                              m_ZExtOrSExt(m_Value(scaled))));)
    index = scaled;
  return match(index, m_CombineOr(m_Add(m_Value(), m_Value()),
                                  m_Sub(m_Value(), m_Value())));
}

static bool mayStray(GetElementPtrInst &address) {
  return !address.isInBounds() || !address.hasNoUnsignedWrap() ||
         any_of(address.indices(), isSum);
}

/// The pointers that went into a number, by the arithmetic that package unsafe
/// allows.
static SmallVector<Value *> findPointers(Value *number) {
  constexpr size_t maxTerms = 32;
  constexpr unsigned joining[] = {Instruction::Add, Instruction::And,
                                  Instruction::Or, Instruction::PHI};
  SmallVector<Value *> pointers;
  SmallSetVector<Value *, 8> terms;
  terms.insert(number);
  for (size_t next = 0; next < std::min(terms.size(), maxTerms); ++next) {
    auto *term = dyn_cast<Instruction>(terms[next]);
    if (isa_and_present<PtrToIntInst>(term))
      pointers.push_back(term->getOperand(0));
    else if (term && term->getOpcode() == Instruction::Sub)
      terms.insert(term->getOperand(0));
    else if (term && is_contained(joining, term->getOpcode()))
      terms.insert_range(term->operand_values());
  }
  return pointers;
}

void BaseHolder::findOrigins(Function &function) {
  std::optional<DominatorTree> dominators;
  for (Instruction &address : instructions(function)) {
    if (!isa<IntToPtrInst>(address) || address.getType()->isVectorTy())
      continue;
    SmallVector<Value *> pointers = findPointers(address.getOperand(0));
    if (pointers.empty())
      continue;
    if (!dominators)
      dominators.emplace(function);
    if (dominators->dominates(pointers.front(), &address))
      origins[&address] = pointers.front();
  }
}

Value *BaseHolder::stripOffsets(Value *address) const {
  for (;;) {
    if (isa<GetElementPtrInst, FreezeInst>(address))
      address = cast<Instruction>(address)->getOperand(0);
    else if (Value *origin = origins.lookup(address))
      address = origin;
    else
      return address;
  }
}

/// The values among which a phi or a select chooses.
static User::op_range getChoices(Instruction &merge) {
  return drop_begin(merge.operands(), isa<SelectInst>(merge) ? 1 : 0);
}

void BaseHolder::findStrays(Function &function) {
  for (Instruction &instruction : instructions(function))
    if (auto *address = dyn_cast<GetElementPtrInst>(&instruction);
        (address ? mayStray(*address) : origins.contains(&instruction)) &&
        !isa<AllocaInst, Constant>(stripOffsets(&instruction)))
      strays.insert(&instruction);
  for (size_t next = 0; next < strays.size(); ++next)
    for (User *user : strays[next]->users())
      if (isa<GetElementPtrInst, FreezeInst, PHINode, SelectInst>(user))
        strays.insert(cast<Instruction>(user));
}

/// Null if the choices have different bases.
Value *BaseHolder::findSoleBase(Instruction &merge) const {
  Value *base = nullptr;
  SmallSetVector<Instruction *, 8> merges;
  merges.insert(&merge);
  for (size_t next = 0; next < merges.size(); ++next)
    for (Value *choice : getChoices(*merges[next])) {
      choice = stripOffsets(choice);
      if (auto *inner = dyn_cast<Instruction>(choice); strays.contains(inner))
        merges.insert(inner);
      else if (Value *other = std::exchange(base, choice);
               other && other != choice)
        return nullptr;
    }
  return base;
}

Value *BaseHolder::getBase(Value *address) {
  address = stripOffsets(address);
  auto *merge = dyn_cast<Instruction>(address);
  // A vector of addresses serves only the gather that follows it.
  if (!strays.contains(merge) || merge->getType()->isVectorTy())
    return address;
  if (Value *known = mergedBases.lookup(merge))
    return known;
  if (Value *sole = findSoleBase(*merge))
    return mergedBases[merge] = sole;

  // It chooses among the bases as `merge` does among the addresses.
  Instruction *twin = merge->clone();
  twin->insertBefore(merge->getIterator());
  mergedBases[merge] = twin;
  for (Use &choice : getChoices(*twin))
    choice = getBase(choice);
  return twin;
}

/// A use right after the last call on each path keeps `base` alive across all
/// the earlier calls too, and takes no register from a loop that makes none.
void BaseHolder::holdUntil(Value *base, Instruction &use) {
  auto *definition = dyn_cast<Instruction>(base);
  SmallVector<std::pair<BasicBlock *, CallBase *>> paths{
      {use.getParent(), previousCalls.lookup(&use)}};
  while (!paths.empty()) {
    auto [block, call] = paths.pop_back_val();
    const bool isHome = definition && definition->getParent() == block;
    if (call && (!isHome || definition->comesBefore(call))) {
      holds.insert({call, base});
    } else if (!isHome && liveIn.insert({block, base}).second) {
      for (BasicBlock *predecessor : predecessors(block)) {
        Instruction *last = predecessor->getTerminator();
        CallBase *invoke = asCallThatMayCollect(*last);
        paths.emplace_back(predecessor,
                           invoke ? invoke : previousCalls.lookup(last));
      }
    }
  }
}

static BasicBlock::iterator getPlaceAfter(CallBase &call) {
  auto *invoke = dyn_cast<InvokeInst>(&call);
  if (!invoke)
    return std::next(call.getIterator());
  // What lives through the call is there for its landing pad as well.
  SplitCriticalEdge(invoke, /*SuccNum=*/0);
  return invoke->getNormalDest()->getFirstInsertionPt();
}

bool BaseHolder::run(Function &function) {
  findOrigins(function);
  findStrays(function);
  if (strays.empty())
    return false;
  SmallVector<Value *> bases = map_to_vector(
      strays, [this](Instruction *stray) { return getBase(stray); });

  for (BasicBlock &block : function) {
    CallBase *last = nullptr;
    for (Instruction &instruction : block) {
      if (last)
        previousCalls[&instruction] = last;
      if (CallBase *call = asCallThatMayCollect(instruction))
        last = call;
    }
  }

  for (auto [stray, base] : zip_equal(strays, bases)) {
    if (isa<AllocaInst, Constant>(base) || base->getType()->isVectorTy())
      continue;
    for (Use &use : stray->uses()) {
      auto *user = cast<Instruction>(use.getUser());
      if (auto *phi = dyn_cast<PHINode>(user)) {
        user = phi->getIncomingBlock(use)->getTerminator();
        if (CallBase *invoke = asCallThatMayCollect(*user))
          holds.insert({invoke, base});
      }
      if (!isa<ICmpInst>(user))
        holdUntil(base, *user);
    }
  }

  for (auto [call, base] : holds) {
    BasicBlock::iterator place = getPlaceAfter(*call);
    IRBuilder<> builder(place->getParent(), place);
    // `llvm.fake.use` would be hoisted out of a loop.
    auto *type = FunctionType::get(builder.getVoidTy(), base->getType(),
                                   /*isVarArg=*/false);
    builder.CreateCall(InlineAsm::get(type, "", "r", /*hasSideEffects=*/true),
                       base);
  }
  return !holds.empty() || !mergedBases.empty();
}

FunctionPass *createHoldBasesPass() { return new HoldBasesPass; }

} // namespace gomlir::codegen
