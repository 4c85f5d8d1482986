// Cleaning up after promotion and inlining. LLVM could do all of this, but it
// reveals callees, makes the cost of inlining true, and is cheaper here.

#include "dialects/Go/IR/Debug.h"
#include "dialects/Go/IR/FunctionTrace.h"
#include "dialects/Go/IR/Values.h"
#include "dialects/Go/Transforms/ControlFlow.h"
#include "dialects/Go/Transforms/Passes.h"
#include "dialects/Go/Transforms/Rewrites.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;

namespace gomlir::go {

#define GEN_PASS_DEF_SIMPLIFY
#include "dialects/Go/Transforms/Passes.h.inc"

/// Their uses must be gone, or be among the operands that go with them.
static void eraseArguments(Block &block, const BitVector &erased) {
  if (erased.none())
    return;
  for (BlockOperand &edge : block.getUses())
    for (int i = erased.find_last(); i >= 0; i = erased.find_prev(i))
      operandsOn(edge).erase(i);
  block.eraseArguments(erased);
}

/// Replaces each argument that receives only one value besides itself.
static void foldArguments(Block &block) {
  if (block.args_empty() || block.isEntryBlock())
    return;
  SmallVector<Value> only(block.getNumArguments());
  BitVector folded(block.getNumArguments(), true);
  for (BlockOperand &edge : block.getUses()) {
    for (auto [index, value] :
         llvm::enumerate(operandsOn(edge).getForwardedOperands())) {
      if (value == block.getArgument(index))
        continue;
      if (only[index] && only[index] != value)
        folded.reset(index);
      only[index] = value;
    }
  }
  for (auto [index, value] : llvm::enumerate(only)) {
    // Either happens only in a loop that has just lost its entry.
    if (!value || value.getParentBlock() == &block)
      folded.reset(index);
    if (folded[index])
      block.getArgument(index).replaceAllUsesWith(value);
  }
  eraseArguments(block, folded);
}

/// The one edge that a conditional branch can take, or null.
static BlockOperand *takenEdge(Operation *branch) {
  if (!isa<cf::CondBranchOp, cf::SwitchOp>(branch))
    return nullptr;
  std::optional<APSInt> selector = constantInteger(branch->getOperand(0));
  if (!selector)
    return nullptr;
  MutableArrayRef<BlockOperand> edges = branch->getBlockOperands();
  auto cases = dyn_cast<cf::SwitchOp>(branch);
  if (!cases)
    return &edges[selector->isZero() ? 1 : 0];
  if (DenseIntElementsAttr values = cases.getCaseValuesAttr())
    for (auto [index, value] : llvm::enumerate(values))
      if (selector->eq(value))
        return &edges[index + 1];
  return &edges.front();
}

static bool foldBranch(Operation *branch) {
  BlockOperand *edge = takenEdge(branch);
  if (!edge)
    return false;
  OpBuilder builder(branch);
  cf::BranchOp::create(builder, branch->getLoc(), edge->get(),
                       operandsOn(*edge).getForwardedOperands());
  branch->erase();
  return true;
}

/// A struct that was just made may be dead, while its fields are not.
static void describeFields(DebugOp op) {
  auto record =
      op.getValue() ? op.getValue().getDefiningOp<StructOp>() : nullptr;
  if (!record || record.getFields().empty())
    return;
  OpBuilder builder(op);
  for (auto [index, field] : llvm::enumerate(record.getFields()))
    describeFields(describeField(builder, op, index, field));
  op.erase();
}

static void foldOps(Block &block) {
  OpBuilder builder(block.getParentOp()->getContext());
  SmallVector<Value> results;
  for (Operation &op : llvm::make_early_inc_range(block)) {
    if (auto description = dyn_cast<DebugOp>(op)) {
      describeFields(description);
      continue;
    }
    if (op.getNumResults() == 0 || op.getNumOperands() == 0)
      continue;
    builder.setInsertionPoint(&op);
    results.clear();
    if (failed(builder.tryFold(&op, results)) || results.empty()) {
      Value earlier = findEarlierValue(&op);
      if (!earlier)
        continue;
      results.assign(1, earlier);
    }
    op.replaceAllUsesWith(results);
    op.erase();
  }
}

/// Returns whether any block was cut off.
static bool foldBlocks(Region &body) {
  bool cut = false;
  DenseSet<Block *> reached = {&body.front()};
  for (Block *block : reversePostOrder(body)) {
    // Dropping the edges of a dead block lets later arguments fold at once.
    if (block->hasNoPredecessors() && !block->isEntryBlock()) {
      Operation *branch = block->getTerminator();
      OpBuilder builder(branch);
      UnreachableOp::create(builder, branch->getLoc());
      branch->erase();
    } else if (reached.contains(block)) {
      foldArguments(*block);
      foldOps(*block);
      cut |= foldBranch(block->getTerminator());
      reached.insert_range(block->getSuccessors());
    }
  }
  return cut;
}

/// Joins each block with a successor that has no other predecessor.
static void mergeBlocks(Region &body) {
  for (Block *block : reversePostOrder(body)) {
    // A block that was merged into an earlier one is empty.
    while (!block->empty()) {
      auto branch = dyn_cast<cf::BranchOp>(block->back());
      Block *next = branch ? branch.getDest() : nullptr;
      if (!next || !next->hasOneUse())
        break;
      for (auto [argument, value] :
           llvm::zip(next->getArguments(), branch.getOperands()))
        argument.replaceAllUsesWith(value);
      branch.erase();
      block->getOperations().splice(block->end(), next->getOperations());
    }
  }
  for (Block &block : llvm::make_early_inc_range(body))
    if (block.empty())
      block.erase();
}

static void removeRepeatedNilChecks(Region &body) {
  DominanceInfo dominance;
  SetVector<Value> checked;
  SmallVector<size_t> scopes;
  auto enter = [&](Block &block) {
    scopes.push_back(checked.size());
    for (auto check : llvm::make_early_inc_range(block.getOps<NilCheckOp>()))
      if (!checked.insert(stripConversions(check.getValue())))
        check.erase();
  };
  auto leave = [&] {
    for (size_t size = scopes.pop_back_val(); checked.size() > size;)
      checked.pop_back();
  };
  walkDominatorTree(body, dominance, enter, leave);
}

namespace {
/// The ops and block arguments that an effect depends on.
class Liveness {
public:
  explicit Liveness(Region &body) {
    for (Operation &op : body.getOps()) {
      if (auto branch = dyn_cast<BranchOpInterface>(op)) {
        ops.insert(&op);
        for (OpOperand &use : op.getOpOperands())
          if (!isForwarded(branch, use))
            pending.push_back(use.get());
      } else if (auto description = dyn_cast<DebugOp>(op)) {
        markDescription(description);
      } else if (!wouldOpBeTriviallyDead(&op)) {
        mark(&op);
      }
    }
    while (!pending.empty())
      mark(pending.pop_back_val());
  }

  bool isLive(Operation *op) const { return ops.contains(op); }
  bool isLive(BlockArgument argument) const {
    return arguments.contains(argument);
  }

private:
  static bool isForwarded(BranchOpInterface branch, OpOperand &use) {
    if (isa<cf::CondBranchOp, cf::SwitchOp>(*branch))
      return use.getOperandNumber() != 0;
    return branch.getSuccessorBlockArgument(use.getOperandNumber()).has_value();
  }

  /// It keeps only what costs nothing.
  void markDescription(DebugOp op) {
    ops.insert(op);
    if (Value value = op.getValue();
        value && isa_and_present<ConstantOp, ZeroOp>(value.getDefiningOp()))
      pending.push_back(value);
  }

  void mark(Operation *op) {
    if (ops.insert(op).second)
      llvm::append_range(pending, op->getOperands());
  }

  void mark(Value value) {
    auto argument = dyn_cast<BlockArgument>(value);
    if (!argument)
      mark(value.getDefiningOp());
    else if (arguments.insert(argument).second)
      for (BlockOperand &edge : argument.getOwner()->getUses())
        pending.push_back(operandsOn(edge)[argument.getArgNumber()]);
  }

  DenseSet<Operation *> ops;
  DenseSet<Value> arguments;
  SmallVector<Value> pending;
};
} // namespace

static void removeDeadCode(Region &body) {
  Liveness liveness(body);
  SmallVector<Operation *> dead;
  for (Operation &op : body.getOps()) {
    if (!liveness.isLive(&op)) {
      llvm::for_each(op.getResults(), forgetValue);
      op.dropAllReferences();
      dead.push_back(&op);
    }
  }
  for (Block &block : llvm::drop_begin(body)) {
    BitVector unused(block.getNumArguments());
    for (BlockArgument argument : block.getArguments()) {
      if (!liveness.isLive(argument)) {
        unused.set(argument.getArgNumber());
        forgetValue(argument);
        argument.dropAllUses();
      }
    }
    eraseArguments(block, unused);
  }
  for (Operation *op : dead)
    op->erase();
}

void simplify(FuncOp function) {
  FunctionTrace trace(function);
  // A back edge that goes may let earlier blocks fold; chasing all is not
  // linear.
  constexpr unsigned maxRounds = 3;
  Region &body = function.getBody();
  eraseUnreachableBlocks(body);
  for (unsigned round = 0; round < maxRounds && foldBlocks(body); ++round)
    eraseUnreachableBlocks(body);
  mergeBlocks(body);
  removeRepeatedNilChecks(body);
  removeDeadCode(body);
}

namespace {
struct SimplifyPass : impl::SimplifyBase<SimplifyPass> {
  void runOnOperation() override {
    for (FuncOp function : getOperation().getOps<FuncOp>())
      if (isFlat(function))
        simplify(function);
  }
};
} // namespace

} // namespace gomlir::go
