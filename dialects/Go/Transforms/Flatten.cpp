#include "dialects/Go/IR/Exits.h"
#include "dialects/Go/IR/FunctionTrace.h"
#include "dialects/Go/Transforms/ControlFlow.h"
#include "dialects/Go/Transforms/Passes.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace gomlir::go {

#define GEN_PASS_DEF_FLATTEN
#include "dialects/Go/Transforms/Passes.h.inc"

namespace {

/// Where exits of one kind lead, by label; inner statements are last.
using Targets = DenseMap<Attribute, SmallVector<Block *, 1>>;

class Flattener {
public:
  explicit Flattener(FuncOp function)
      : builder(function.getContext()), body(function.getBody()) {}

  void run() {
    flatten(&body.front(), nullptr);
    eraseUnreachableBlocks(body);
  }

private:
  /// `next` is where the block's `go.yield` or `go.condition` leads.
  void flatten(Block *block, Block *next) {
    replaceTerminator(block->getTerminator(), next);
    // Going backwards, each op is split off its block only once.
    for (Operation *op = &block->back(); op;) {
      Operation *previous = op->getPrevNode();
      if (isa<IfOp, LabeledOp>(op) || breakLabel(op))
        replaceStatement(op);
      op = previous;
    }
  }

  void replaceTerminator(Operation *op, Block *next) {
    builder.setInsertionPoint(op);
    if (auto condition = dyn_cast<ConditionOp>(op)) {
      Block *exit = breaks[loopLabel].back();
      cf::CondBranchOp::create(builder, op->getLoc(), condition.getCondition(),
                               next, exit);
      op->erase();
      return;
    }
    Block *target =
        TypeSwitch<Operation *, Block *>(op)
            .Case([&](YieldOp) { return next; })
            .Case([&](FallthroughOp) { return nextClause; })
            .Case([&](BreakOp op) { return breaks[op.getLabelAttr()].back(); })
            .Case([&](GotoOp op) { return gotos[op.getLabelAttr()].back(); })
            .Case([&](ContinueOp op) {
              return continues[op.getLabelAttr()].back();
            })
            .Default(nullptr);
    if (!target)
      return;
    cf::BranchOp::create(builder, op->getLoc(), target, op->getOperands());
    op->erase();
  }

  void replaceStatement(Operation *op) {
    Block *before = op->getBlock();
    Block *after = before->splitBlock(op->getNextNode());
    for (Value result : op->getResults())
      result.replaceAllUsesWith(
          after->addArgument(result.getType(), op->getLoc()));

    // Null for an empty region.
    SmallVector<Block *> blocks;
    for (Region &region : op->getRegions()) {
      blocks.push_back(region.empty() ? nullptr : &region.front());
      body.getBlocks().splice(after->getIterator(), region.getBlocks());
    }

    StringAttr label = breakLabel(op);
    if (label)
      breaks[label].push_back(after);
    builder.setInsertionPointToEnd(before);
    TypeSwitch<Operation *>(op)
        .Case<IfOp, ForOp, SwitchOp, BlockOp, LabeledOp, DeferScopeOp>(
            [&](auto statement) { lower(statement, blocks, after); });
    if (label)
      breaks[label].pop_back();
    op->erase();
  }

  void lower(IfOp op, ArrayRef<Block *> blocks, Block *after) {
    cf::CondBranchOp::create(builder, op.getLoc(), op.getCondition(), blocks[0],
                             blocks[1] ? blocks[1] : after);
    for (Block *block : blocks)
      if (block)
        flatten(block, after);
  }

  void lower(ForOp op, ArrayRef<Block *> blocks, Block *) {
    Block *condition = blocks[0];
    Block *loopBody = blocks[1];
    Block *post = blocks[2];
    Block *header = condition ? condition : loopBody;
    Block *latch = post ? post : header;
    cf::BranchOp::create(builder, op.getLoc(), header);

    continues[op.getLabelAttr()].push_back(latch);
    loopLabel = op.getLabelAttr();
    if (condition)
      flatten(condition, loopBody);
    flatten(loopBody, latch);
    if (post)
      flatten(post, header);
    continues[op.getLabelAttr()].pop_back();
  }

  struct Cases {
    SmallVector<APInt> values;
    SmallVector<Block *> targets;
  };

  /// Goes on in a new block, the default. So that edge never gets operands,
  /// among which upstream's parser refuses the results of an op that has
  /// several.
  void branchOn(Value selector, const Cases &cases) {
    Block *block = builder.getInsertionBlock();
    Block *otherwise = block->splitBlock(block->end());
    cf::SwitchOp::create(builder, selector.getLoc(), selector, otherwise,
                         ValueRange(), cases.values, cases.targets,
                         SmallVector<ValueRange>(cases.targets.size()));
    builder.setInsertionPointToEnd(otherwise);
  }

  void lower(SwitchOp op, ArrayRef<Block *> clauses, Block *after) {
    // Upstream cannot parse a negative case as it prints it, so those are
    // complemented, in a switch of their own.
    Cases plain;
    Cases complemented;
    Block *otherwise = after;
    for (auto [list, clause] :
         llvm::zip(op.getCases().getAsRange<DenseI64ArrayAttr>(), clauses)) {
      if (list.empty())
        otherwise = clause;
      for (int64_t value : list.asArrayRef()) {
        Cases &cases = value < 0 ? complemented : plain;
        cases.values.emplace_back(64, value < 0 ? ~value : value);
        cases.targets.push_back(clause);
      }
    }
    Location loc = op.getLoc();
    Value selector =
        ConvertOp::create(builder, loc, builder.getI64Type(), op.getSelector());
    if (!plain.values.empty())
      branchOn(selector, plain);
    if (!complemented.values.empty())
      branchOn(NotOp::create(builder, loc, selector), complemented);
    cf::BranchOp::create(builder, loc, otherwise);

    for (auto [index, clause] : llvm::enumerate(clauses)) {
      llvm::SaveAndRestore scope(
          nextClause, index + 1 < clauses.size() ? clauses[index + 1] : after);
      flatten(clause, after);
    }
  }

  void lower(BlockOp op, ArrayRef<Block *> blocks, Block *after) {
    cf::BranchOp::create(builder, op.getLoc(), blocks[0]);
    flatten(blocks[0], after);
  }

  void lower(LabeledOp op, ArrayRef<Block *> parts, Block *after) {
    cf::BranchOp::create(builder, op.getLoc(), parts[0]);
    for (auto [label, part] : llvm::zip(op.getLabels(), parts))
      gotos[label].push_back(part);
    for (auto [index, part] : llvm::enumerate(parts))
      flatten(part, index + 1 < parts.size() ? parts[index + 1] : after);
    for (Attribute label : op.getLabels())
      gotos[label].pop_back();
  }

  void lower(DeferScopeOp op, ArrayRef<Block *> blocks, Block *after) {
    DeferEnterOp::create(builder, op.getLoc(), op.getFrame(), op.getKept(),
                         ValueRange(), ValueRange(), blocks[0], after);
    builder.setInsertionPointToStart(after);
    DeferRunOp::create(builder, op.getLoc(), op.getFrame());
    flatten(blocks[0], after);
  }

  OpBuilder builder;
  Region &body;
  Targets breaks;
  Targets continues;
  Targets gotos;
  /// Of the loop whose condition is being flattened.
  StringAttr loopLabel;
  Block *nextClause = nullptr;
};

struct FlattenPass : impl::FlattenBase<FlattenPass> {
  void runOnOperation() override {
    for (FuncOp function : getOperation().getOps<FuncOp>()) {
      FunctionTrace trace(function);
      if (function.getStructured() && !function.isExternal())
        Flattener(function).run();
      function.setStructured(false);
    }
  }
};

} // namespace
} // namespace gomlir::go
