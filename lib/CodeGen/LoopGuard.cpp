// An index that moves by equal steps is within its bounds throughout a loop if
// it is at both ends. Often the bound, like the array, is loaded anew in each
// iteration, since for all that LLVM knows a store has changed it. The guard
// then loads it once, and tests that no store of the loop reaches its address.
//
// The guard has no branches. Counts and steps below 2^31, and values below
// 2^62, keep its arithmetic from overflowing.

#include "lib/CodeGen/LoopGuard.h"

#include "lib/CodeGen/Stages.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/InstSimplifyFolder.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

namespace gomlir::codegen {

constexpr uint64_t maxCount = uint64_t(1) << 31;
constexpr uint64_t maxValue = uint64_t(1) << 62;
/// Each check or load that goes pays for a copy of so many instructions.
constexpr size_t sizePerGain = 16;
constexpr size_t maxOverlapTests = 12;

CallBase *findPanic(BasicBlock &block) {
  BasicBlock *last = block.getUniqueSuccessor();
  Instruction *end = (last ? last : &block)->getTerminator();
  auto *call = dyn_cast_or_null<CallBase>(
      isa<UnreachableInst>(end) ? end->getPrevNode() : end);
  return call && call->doesNotReturn() ? call : nullptr;
}

namespace {

/// A branch that may leave the loop.
struct Exit {
  BranchInst *branch;
  bool staysIfTrue;
  bool isCheck;
};

/// The value `start + step * iteration`.
struct Line {
  const SCEV *start;
  const SCEV *step;
};

/// `lhs predicate rhs`, on words.
struct Comparison {
  CmpInst::Predicate predicate;
  Value *lhs;
  Value *rhs;
};

/// The addresses from `begin` up to `end`.
struct Extent {
  const SCEV *begin;
  const SCEV *end;
};

class GuardBuilder {
public:
  GuardBuilder(Loop &loop, const LoopAnalyses &analyses)
      : loop(loop), dominators(analyses.dominators),
        evolution(analyses.evolution), aliases(analyses.aliases),
        layout(loop.getHeader()->getDataLayout()),
        entry(loop.getLoopPreheader()->getTerminator()),
        builder(entry->getContext(), InstSimplifyFolder(layout)),
        holds(builder.getTrue()) {
    builder.SetInsertPoint(entry);
  }

  std::optional<LoopGuard> run(bool hoistsLoads);

private:
  std::optional<Exit> getExit(BasicBlock &block) const;
  std::optional<Comparison> getComparison(Exit exit) const;
  void findSpine();
  SmallPtrSet<Value *, 16> findSteering() const;

  bool isFixed(Value *value) const {
    return loop.isLoopInvariant(value) || fixed.contains(value);
  }
  void findFixed(bool hoistsLoads);
  Value *emitFirst(Value *value);
  void emitFixed();

  const SCEV *getExpression(Value *value);
  std::optional<Line> getLine(Value *value);
  const SCEV *constant(uint64_t value) {
    return evolution.getConstant(builder.getInt64Ty(), value);
  }
  bool isAvailable(const SCEV *value);
  void require(CmpInst::Predicate predicate, const SCEV *lhs, const SCEV *rhs) {
    requirements.push_back({predicate, {lhs, rhs}});
  }
  void addTest(Value *test);
  void requireStay(Exit exit);
  const SCEV *findEnd(Line line, const SCEV *iteration);

  bool findCount();
  const SCEV *countIterations(Exit exit);
  const SCEV *findLastIteration(BasicBlock *block);
  bool prove(Exit check);
  std::optional<Extent> findCheckedExtent(StoreInst &store);
  std::optional<Extent> findExtent(StoreInst &store);
  bool separateStores();
  Value *emitRequirements();

  Loop &loop;
  DominatorTree &dominators;
  ScalarEvolution &evolution;
  AAResults &aliases;
  const DataLayout &layout;
  Instruction *entry;
  IRBuilder<InstSimplifyFolder> builder;

  /// The blocks that every iteration passes, in order.
  SmallVector<BasicBlock *> spine;
  SmallVector<StoreInst *> stores;
  /// What is the same in all iterations, unless a store changes `loads`.
  SetVector<Value *> fixed;
  SmallVector<LoadInst *> loads;
  /// Copies, in the preheader, that give the values of the first iteration.
  DenseMap<Value *, Value *> firsts;
  ValueToSCEVMapTy fixedExpressions;

  /// The block that ends the loop, at the latest in the iteration `count`.
  BasicBlock *counter = nullptr;
  const SCEV *count = nullptr;

  /// All that has been tested so far.
  Value *holds;
  SmallVector<std::pair<CmpInst::Predicate, std::array<const SCEV *, 2>>>
      requirements;
  SmallVector<std::pair<Extent, Extent>> separations;
};

} // namespace

//===----------------------------------------------------------------------===//
// The shape of the loop
//===----------------------------------------------------------------------===//

std::optional<Exit> GuardBuilder::getExit(BasicBlock &block) const {
  auto *branch = dyn_cast<BranchInst>(block.getTerminator());
  if (!branch || !loop.isLoopExiting(&block))
    return std::nullopt;
  bool staysIfTrue = loop.contains(branch->getSuccessor(0));
  return Exit{branch, staysIfTrue,
              findPanic(*branch->getSuccessor(staysIfTrue ? 1 : 0)) != nullptr};
}

/// What holds if control stays in the loop, with `<` or `<=` for an order.
std::optional<Comparison> GuardBuilder::getComparison(Exit exit) const {
  auto *compare = dyn_cast<ICmpInst>(exit.branch->getCondition());
  if (!compare || !compare->getOperand(0)->getType()->isIntegerTy(64))
    return std::nullopt;
  Comparison result{exit.staysIfTrue ? compare->getPredicate()
                                     : compare->getInversePredicate(),
                    compare->getOperand(0), compare->getOperand(1)};
  if (ICmpInst::isGT(result.predicate) || ICmpInst::isGE(result.predicate))
    return Comparison{CmpInst::getSwappedPredicate(result.predicate),
                      result.rhs, result.lhs};
  return result;
}

void GuardBuilder::findSpine() {
  for (DomTreeNode *node = dominators[loop.getLoopLatch()];
       loop.contains(node->getBlock()); node = node->getIDom())
    spine.push_back(node->getBlock());
  std::ranges::reverse(spine);
  for (BasicBlock *block : loop.blocks())
    for (Instruction &instruction : *block)
      if (auto *store = dyn_cast<StoreInst>(&instruction))
        stores.push_back(store);
}

/// What addresses and checks are made of. Loads of other values are left alone,
/// as loops that work in place would overwrite them.
SmallPtrSet<Value *, 16> GuardBuilder::findSteering() const {
  SmallVector<Value *> pending;
  for (BasicBlock *block : loop.blocks()) {
    for (Instruction &instruction : *block)
      if (Value *address = getLoadStorePointerOperand(&instruction))
        pending.push_back(address);
    if (std::optional<Exit> exit = getExit(*block);
        exit && (exit->isCheck || loop.isLoopLatch(block)))
      pending.push_back(exit->branch->getCondition());
  }
  SmallPtrSet<Value *, 16> steering;
  while (!pending.empty())
    if (auto *next = dyn_cast<Instruction>(pending.pop_back_val());
        next && loop.contains(next) && steering.insert(next).second)
      append_range(pending, next->operand_values());
  return steering;
}

//===----------------------------------------------------------------------===//
// Values that stay the same
//===----------------------------------------------------------------------===//

/// A load is safe before the loop if the first iteration would reach it. So the
/// search for loads ends at the first exit that the guard cannot decide.
void GuardBuilder::findFixed(bool hoistsLoads) {
  SmallPtrSet<Value *, 16> steering = findSteering();
  SmallPtrSet<Value *, 16> known(from_range,
                                 make_pointer_range(loop.getHeader()->phis()));
  auto isKnown = [&](Value *value) {
    return loop.isLoopInvariant(value) || known.contains(value);
  };
  auto isOverwritten = [&](LoadInst *load) {
    return any_of(stores, [&](StoreInst *store) {
      return aliases.isMustAlias(store->getPointerOperand(),
                                 load->getPointerOperand());
    });
  };
  SmallVector<BasicBlock *> exiting;
  loop.getExitingBlocks(exiting);

  for (BasicBlock *block : spine) {
    // No exit off the spine may come first.
    hoistsLoads &= all_of(exiting, [&](BasicBlock *other) {
      return dominators.dominates(block, other) ||
             dominators.dominates(other, block);
    });
    for (Instruction &instruction : *block) {
      auto *load = dyn_cast<LoadInst>(&instruction);
      if (!all_of(instruction.operands(), isKnown) ||
          !(load ? hoistsLoads &&
                       layout.getTypeStoreSize(load->getType()) <= wordSize
                 : isSafeToSpeculativelyExecuteWithVariableReplaced(
                       &instruction)))
        continue;
      known.insert(&instruction);
      if (!steering.contains(&instruction) ||
          !all_of(instruction.operands(),
                  [&](Value *operand) { return isFixed(operand); }) ||
          (load && isOverwritten(load)))
        continue;
      fixed.insert(&instruction);
      if (load)
        loads.push_back(load);
    }
    if (loop.isLoopExiting(block)) {
      std::optional<Exit> exit = getExit(*block);
      hoistsLoads &= exit && isKnown(exit->branch->getCondition());
    }
  }
}

/// What a load reads in place of an address that may be bad.
static Constant *getZeroWord(Module &module) {
  Type *type = Type::getInt64Ty(module.getContext());
  return module.getOrInsertGlobal("go:zero", type, [&] {
    return new GlobalVariable(module, type, /*isConstant=*/true,
                              GlobalValue::PrivateLinkage,
                              Constant::getNullValue(type), "go:zero");
  });
}

Value *GuardBuilder::emitFirst(Value *value) {
  if (loop.isLoopInvariant(value))
    return value;
  if (auto *phi = dyn_cast<PHINode>(value))
    return phi->getIncomingValueForBlock(entry->getParent());
  if (Value *known = firsts.lookup(value))
    return known;

  Instruction *copy = cast<Instruction>(value)->clone();
  for (Use &operand : copy->operands())
    operand = emitFirst(operand);
  copy->dropPoisonGeneratingFlags();
  copy->dropUBImplyingAttrsAndMetadata({LLVMContext::MD_tbaa});
  if (auto *load = dyn_cast<LoadInst>(copy)) {
    if (MDNode *range = load->getMetadata(LLVMContext::MD_range);
        !range ||
        !getConstantRangeFromMetadata(*range).getUnsignedMin().isZero())
      load->dropPoisonGeneratingMetadata();
    load->setOperand(0, builder.CreateSelect(holds, load->getPointerOperand(),
                                             getZeroWord(*entry->getModule())));
  }
  return firsts[value] = builder.Insert(copy, value->getName() + ".first");
}

/// Where the first iteration would fail one check, the tests for later ones may
/// be poison. That must not hide the failure.
void GuardBuilder::addTest(Value *test) {
  holds = builder.CreateAnd(
      holds, isa<ConstantInt>(test) ? test : builder.CreateFreeze(test));
}

void GuardBuilder::requireStay(Exit exit) {
  Value *condition = emitFirst(exit.branch->getCondition());
  addTest(exit.staysIfTrue ? condition : builder.CreateNot(condition));
}

/// Copies the fixed values, and the exits that come before a load.
void GuardBuilder::emitFixed() {
  for (BasicBlock *block : spine) {
    for (Instruction &instruction : *block)
      if (fixed.contains(&instruction) &&
          evolution.isSCEVable(instruction.getType()))
        fixedExpressions[&instruction] =
            evolution.getUnknown(emitFirst(&instruction));
      else if (fixed.contains(&instruction))
        emitFirst(&instruction);
    if (std::optional<Exit> exit = getExit(*block);
        exit && !loads.empty() &&
        dominators.properlyDominates(block, loads.back()->getParent()))
      requireStay(*exit);
  }
}

//===----------------------------------------------------------------------===//
// Values that move by equal steps
//===----------------------------------------------------------------------===//

const SCEV *GuardBuilder::getExpression(Value *value) {
  return SCEVParameterRewriter::rewrite(evolution.getSCEV(value), evolution,
                                        fixedExpressions);
}

bool GuardBuilder::isAvailable(const SCEV *value) {
  return !isa<SCEVCouldNotCompute>(value) &&
         evolution.isLoopInvariant(value, &loop) &&
         SCEVExpander(evolution, "").isSafeToExpandAt(value, entry);
}

/// An address counts as its number.
std::optional<Line> GuardBuilder::getLine(Value *value) {
  const SCEV *expression = getExpression(value);
  Line line{expression, constant(0)};
  if (const auto *recurrence = dyn_cast<SCEVAddRecExpr>(expression);
      recurrence && recurrence->getLoop() == &loop)
    line = {recurrence->getStart(), recurrence->getStepRecurrence(evolution)};
  if (value->getType()->isPointerTy())
    line.start = evolution.getPtrToIntExpr(line.start, builder.getInt64Ty());
  if (!isAvailable(line.start) || !isAvailable(line.step))
    return std::nullopt;
  return line;
}

const SCEV *GuardBuilder::findEnd(Line line, const SCEV *iteration) {
  require(CmpInst::ICMP_ULT,
          evolution.getAddExpr(line.step, constant(maxCount)),
          constant(2 * maxCount));
  return evolution.getAddExpr(line.start,
                              evolution.getMulExpr(line.step, iteration));
}

/// How often control stays at an exit, or null.
const SCEV *GuardBuilder::countIterations(Exit exit) {
  if (const SCEV *known =
          evolution.getExitCount(&loop, exit.branch->getParent());
      isAvailable(known) && known->getType()->getScalarSizeInBits() <= 64)
    return evolution.getNoopOrZeroExtend(known, builder.getInt64Ty());

  // LLVM cannot count towards a limit that the loop loads.
  std::optional<Comparison> test = getComparison(exit);
  if (!test || !ICmpInst::isLT(test->predicate))
    return nullptr;
  std::optional<Line> index = getLine(test->lhs), limit = getLine(test->rhs);
  const auto *step = index ? dyn_cast<SCEVConstant>(index->step) : nullptr;
  if (!step || step->isZero() || step->getAPInt().uge(maxCount) || !limit ||
      !limit->step->isZero())
    return nullptr;
  for (const SCEV *value : {index->start, limit->start})
    require(CmpInst::ICMP_ULT, value, constant(maxValue));
  const SCEV *distance = evolution.getMinusSCEV(limit->start, index->start);
  return evolution.getUDivExpr(
      evolution.getAddExpr(distance, evolution.getMinusSCEV(step, constant(1))),
      step);
}

bool GuardBuilder::findCount() {
  for (BasicBlock *block : reverse(spine)) {
    std::optional<Exit> exit = getExit(*block);
    count = exit && !exit->isCheck ? countIterations(*exit) : nullptr;
    if (count) {
      counter = block;
      require(CmpInst::ICMP_ULT, count, constant(maxCount));
      return true;
    }
  }
  return false;
}

const SCEV *GuardBuilder::findLastIteration(BasicBlock *block) {
  return dominators.properlyDominates(counter, block)
             ? evolution.getMinusSCEV(count, constant(1))
             : count;
}

/// Requires what keeps a check from failing, if that can be told.
bool GuardBuilder::prove(Exit check) {
  BasicBlock *block = check.branch->getParent();
  if (isFixed(check.branch->getCondition())) {
    requireStay(check);
    return true;
  }
  if (std::optional<Comparison> test = getComparison(check);
      test && ICmpInst::isRelational(test->predicate)) {
    std::optional<Line> low = getLine(test->lhs), high = getLine(test->rhs);
    if (low && high) {
      for (const SCEV *iteration : {constant(0), findLastIteration(block)}) {
        const SCEV *limit = findEnd(*high, iteration);
        require(CmpInst::ICMP_ULT, limit, constant(maxValue));
        require(ICmpInst::getUnsignedPredicate(test->predicate),
                findEnd(*low, iteration), limit);
      }
      return true;
    }
  }

  const SCEV *passes = evolution.getExitCount(&loop, block);
  if (!isAvailable(passes) || passes->getType()->getScalarSizeInBits() > 64)
    return false;
  passes = evolution.getNoopOrZeroExtend(passes, builder.getInt64Ty());
  for (const SCEV *iteration : {constant(0), findLastIteration(block)})
    require(CmpInst::ICMP_ULT, iteration, passes);
  return true;
}

//===----------------------------------------------------------------------===//
// What the stores reach
//===----------------------------------------------------------------------===//

/// Whatever its index, a store that has passed its check is within its array.
std::optional<Extent> GuardBuilder::findCheckedExtent(StoreInst &store) {
  auto *element = dyn_cast<GEPOperator>(store.getPointerOperand());
  SmallMapVector<Value *, APInt, 4> indices;
  APInt offset(64, 0);
  if (!element || !element->collectOffset(layout, 64, indices, offset) ||
      indices.size() != 1 || !offset.isZero())
    return std::nullopt;
  auto &[index, stride] = indices.front();
  std::optional<Line> array = getLine(element->getPointerOperand());
  if (!array || !array->step->isZero() || stride.uge(maxCount) ||
      stride.ult(layout.getTypeStoreSize(store.getAccessType())))
    return std::nullopt;

  for (BasicBlock *block : loop.blocks()) {
    std::optional<Exit> exit = getExit(*block);
    std::optional<Comparison> test = exit ? getComparison(*exit) : std::nullopt;
    if (!test || test->predicate != CmpInst::ICMP_ULT || test->lhs != index ||
        !dominators.properlyDominates(block, store.getParent()))
      continue;
    if (std::optional<Line> length = getLine(test->rhs);
        length && length->step->isZero()) {
      require(CmpInst::ICMP_ULT, length->start, constant(maxCount));
      array->step = evolution.getConstant(stride);
      return Extent{array->start, findEnd(*array, length->start)};
    }
  }
  return std::nullopt;
}

std::optional<Extent> GuardBuilder::findExtent(StoreInst &store) {
  std::optional<Line> line = getLine(store.getPointerOperand());
  if (!line)
    return findCheckedExtent(store);
  const SCEV *last = findEnd(*line, count);
  // A negative address stays below the others, as all are compared with signs.
  Extent extent{line->start, last};
  if (evolution.isKnownNegative(line->step))
    extent = {last, line->start};
  else if (!evolution.isKnownNonNegative(line->step))
    extent = {evolution.getSMinExpr(line->start, last),
              evolution.getSMaxExpr(line->start, last)};
  extent.end = evolution.getAddExpr(
      extent.end, constant(layout.getTypeStoreSize(store.getAccessType())));
  return extent;
}

/// Requires that no store reaches a fixed load, if that can be told.
bool GuardBuilder::separateStores() {
  for (StoreInst *store : stores) {
    SmallVector<Extent> read;
    for (LoadInst *load : loads) {
      if (aliases.isNoAlias(
              MemoryLocation::getBeforeOrAfter(store->getPointerOperand()),
              MemoryLocation::getBeforeOrAfter(load->getPointerOperand())))
        continue;
      std::optional<Line> address = getLine(load->getPointerOperand());
      if (!address)
        return false;
      const SCEV *end = evolution.getAddExpr(
          address->start, constant(layout.getTypeStoreSize(load->getType())));
      // Words that follow each other, as in a slice, share a test.
      if (!read.empty() && read.back().end == address->start)
        read.back().end = end;
      else if (!read.empty() && read.back().begin == end)
        read.back().begin = address->start;
      else
        read.push_back({address->start, end});
    }
    if (read.empty())
      continue;
    std::optional<Extent> written = findExtent(*store);
    if (!written)
      return false;
    for (Extent extent : read)
      separations.emplace_back(*written, extent);
  }
  return separations.size() <= maxOverlapTests;
}

//===----------------------------------------------------------------------===//
// The guard
//===----------------------------------------------------------------------===//

Value *GuardBuilder::emitRequirements() {
  SCEVExpander expander(evolution, "guard", /*PreserveLCSSA=*/false);
  auto compare = [&](CmpInst::Predicate predicate, const SCEV *lhs,
                     const SCEV *rhs) -> Value * {
    if (evolution.isKnownPredicate(predicate, lhs, rhs))
      return builder.getTrue();
    Value *left = expander.expandCodeFor(lhs, lhs->getType(), entry);
    Value *right = expander.expandCodeFor(rhs, rhs->getType(), entry);
    return builder.CreateICmp(predicate, left, right);
  };
  for (auto [predicate, operands] : requirements)
    addTest(compare(predicate, operands[0], operands[1]));
  for (auto [written, read] : separations) {
    Value *isBelow = compare(CmpInst::ICMP_SLE, read.end, written.begin);
    addTest(builder.CreateOr(
        isBelow, compare(CmpInst::ICMP_SLE, written.end, read.begin)));
  }
  return builder.Insert(BinaryOperator::CreateNot(holds), "unsafe");
}

std::optional<LoopGuard> GuardBuilder::run(bool hoistsLoads) {
  findSpine();
  findFixed(hoistsLoads);
  if (hoistsLoads && loads.empty())
    return std::nullopt;
  Instruction *before = entry->getPrevNode();
  emitFixed();

  LoopGuard guard;
  if (findCount() && separateStores()) {
    // A check under a condition may well fail at an end of the range.
    for (BasicBlock *block : spine)
      if (std::optional<Exit> exit = getExit(*block);
          exit && exit->isCheck && prove(*exit))
        guard.checks.push_back(exit->branch);
    for (LoadInst *load : loads)
      guard.loads.emplace_back(load, firsts.lookup(load));
  }

  size_t size = 0;
  for (BasicBlock *block : loop.blocks())
    size += block->size();
  if ((guard.checks.size() + guard.loads.size()) * sizePerGain < size) {
    while (entry->getPrevNode() != before)
      entry->getPrevNode()->eraseFromParent();
    return std::nullopt;
  }
  guard.fails = emitRequirements();
  return guard;
}

std::optional<LoopGuard> emitLoopGuard(Loop &loop,
                                       const LoopAnalyses &analyses) {
  std::optional<LoopGuard> guard =
      GuardBuilder(loop, analyses).run(/*hoistsLoads=*/true);
  return guard ? guard
               : GuardBuilder(loop, analyses).run(/*hoistsLoads=*/false);
}

} // namespace gomlir::codegen
