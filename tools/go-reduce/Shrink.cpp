// Delta debugging: each edit is tried on all the ops that it suits, then on
// each half of them, and so on down to single ops.

#include "tools/go-reduce/Shrink.h"

#include "dialects/Go/IR/GoOps.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Reducer/Tester.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace gomlir {
namespace {

/// Makes the module smaller, though perhaps not valid. It is applied to inner
/// and later ops first.
struct Edit {
  bool (*suits)(Operation *);
  void (*apply)(Operation *);
};

bool hasBody(Operation *op) {
  auto function = dyn_cast<FunctionOpInterface>(op);
  return function && !function.isExternal();
}

void dropBody(Operation *op) {
  if (auto function = dyn_cast<go::FuncOp>(op))
    return function.undefine();
  cast<FunctionOpInterface>(op).eraseBody();
  if (isa<SymbolOpInterface>(op))
    SymbolTable::setSymbolVisibility(op, SymbolTable::Visibility::Private);
}

bool isDeclaration(Operation *op) {
  return isa_and_present<ModuleOp>(op->getParentOp()) && op->use_empty();
}

bool isErasable(Operation *op) {
  if (!op->getParentOfType<FunctionOpInterface>() ||
      op->hasTrait<OpTrait::IsTerminator>())
    return false;
  return op->use_empty() ||
         (!op->hasTrait<OpTrait::ConstantLike>() &&
          op->getParentOfType<go::FuncOp>() &&
          llvm::all_of(op->getResultTypes(), go::isValueType));
}

/// Zeros take the place of the results.
void erase(Operation *op) {
  OpBuilder builder(op);
  for (Value result : op->getResults())
    if (!result.use_empty())
      result.replaceAllUsesWith(
          go::ZeroOp::create(builder, op->getLoc(), result.getType()));
  op->erase();
}

bool isStatement(Operation *op) {
  return op->getNumRegions() != 0 && op->getParentOfType<go::FuncOp>();
}

/// Replaces a statement by what is in its regions.
void unwrap(Operation *op) {
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (Operation &inner :
           llvm::make_early_inc_range(block.without_terminator()))
        inner.moveBefore(op);
  erase(op);
}

bool isChoice(Operation *op) {
  return isa<BranchOpInterface>(op) && op->getNumSuccessors() > 1;
}

template <bool First>
void chooseEdge(Operation *op) {
  unsigned edge = First ? 0 : op->getNumSuccessors() - 1;
  OpBuilder builder(op);
  cf::BranchOp::create(builder, op->getLoc(), op->getSuccessor(edge),
                       cast<BranchOpInterface>(op)
                           .getSuccessorOperands(edge)
                           .getForwardedOperands());
  op->erase();
}

bool leadsToOwnBlock(Operation *op) {
  auto branch = dyn_cast<cf::BranchOp>(op);
  return branch && branch.getDest()->hasOneUse();
}

void joinBlocks(Operation *op) {
  auto branch = cast<cf::BranchOp>(op);
  Block *block = op->getBlock();
  Block *next = branch.getDest();
  SmallVector<Value> values(branch.getOperands());
  IRRewriter rewriter(op);
  rewriter.eraseOp(op);
  rewriter.mergeBlocks(next, block, values);
}

constexpr Edit edits[] = {
    {hasBody, dropBody},          {isDeclaration, erase},
    {isChoice, chooseEdge<true>}, {isChoice, chooseEdge<false>},
    {isErasable, erase},          {isStatement, unwrap},
    {leadsToOwnBlock, joinBlocks}};

SmallVector<Operation *> findTargets(ModuleOp module, const Edit &edit) {
  SmallVector<Operation *> targets;
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (edit.suits(op))
      targets.push_back(op);
  });
  std::reverse(targets.begin(), targets.end());
  return targets;
}

void eraseUnreachable(ModuleOp module) {
  IRRewriter rewriter(module);
  (void)eraseUnreachableBlocks(rewriter, module->getRegions());
}

struct ShrinkPass : PassWrapper<ShrinkPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ShrinkPass)

  ShrinkPass() = default;
  ShrinkPass(const ShrinkPass &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "shrink"; }
  StringRef getDescription() const override {
    return "Remove as much as possible while the test still fails";
  }

  void runOnOperation() override {
    if (!llvm::sys::fs::can_execute(test)) {
      emitError(getOperation().getLoc(), "shrink needs test=PROGRAM");
      return signalPassFailure();
    }
    eraseUnreachable(getOperation());
    if (!isInteresting(getOperation())) {
      emitError(getOperation().getLoc(), "the test does not fail on the input");
      return signalPassFailure();
    }
    for (bool changed = true; std::exchange(changed, false);)
      for (const Edit &edit : edits)
        changed |= shrink(edit);
  }

  bool shrink(const Edit &edit) {
    bool changed = false;
    size_t count = findTargets(getOperation(), edit).size();
    for (size_t size = llvm::bit_ceil(count); size != 0; size /= 2) {
      for (size_t first = 0; first < count;) {
        if (!attempt(edit, first, std::min(size, count - first))) {
          first += size;
          continue;
        }
        changed = true;
        count = findTargets(getOperation(), edit).size();
      }
    }
    return changed;
  }

  bool attempt(const Edit &edit, size_t first, size_t size) {
    OwningOpRef<ModuleOp> copy = getOperation().clone();
    SmallVector<Operation *> targets = findTargets(*copy, edit);
    llvm::for_each(ArrayRef(targets).slice(first, size), edit.apply);
    eraseUnreachable(*copy);
    if (!isInteresting(*copy))
      return false;
    getOperation().getBodyRegion().takeBody(copy->getBodyRegion());
    return true;
  }

  /// The tester refuses a module that does not verify.
  bool isInteresting(ModuleOp module) {
    ScopedDiagnosticHandler silence(&getContext(), [](Diagnostic &) {});
    return Tester(test, arguments).isInteresting(module).first ==
           Tester::Interestingness::True;
  }

  Option<std::string> test{
      *this, "test",
      llvm::cl::desc("A program that fails on a file that is interesting")};
  ListOption<std::string> arguments{
      *this, "test-arg", llvm::cl::desc("Its arguments before the file")};
};

} // namespace

void registerShrinkPass() { PassRegistration<ShrinkPass>(); }

} // namespace gomlir
