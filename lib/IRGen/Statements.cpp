// Lists of statements, jumps, and the statements that need no file of their
// own.

#include "lib/IRGen/Function.h"

using namespace gomlir::syntax;
using llvm::cast;
using llvm::dyn_cast;
using llvm::isa;
using mlir::Value;

namespace gomlir::irgen {

static bool declaresVariable(const Stmt *stmt) {
  if (const auto *assignment = dyn_cast<AssignStmt>(stmt))
    return assignment->isDefine;
  const auto *declaration = dyn_cast<DeclStmt>(stmt);
  return declaration &&
         llvm::any_of(declaration->decls, llvm::IsaPred<VarDecl>);
}

void FunctionGen::emitStatements(Stmts stmts) {
  // Here a labelled statement stands for its label alone.
  llvm::SmallVector<const Stmt *> flat;
  for (const Stmt *stmt : stmts) {
    for (; isa<LabeledStmt>(stmt); stmt = cast<LabeledStmt>(stmt)->stmt)
      if (module.captures.isGotoTarget(stmt))
        flat.push_back(stmt);
    flat.push_back(stmt);
  }
  emitLabeledStatements(flat);
}

/// No `goto` jumps forward over the declaration of a variable. So the labels up
/// to a declaration make one `go.labeled`, whose last part holds the rest of
/// the list, and each variable dominates its uses.
void FunctionGen::emitLabeledStatements(Stmts stmts) {
  size_t end = 0;
  llvm::SmallVector<size_t> starts{0};
  while (!stmts.empty() && isLive()) {
    for (end = 0; end < stmts.size() && !declaresVariable(stmts[end]); ++end)
      if (isa<LabeledStmt>(stmts[end]) && end != 0)
        starts.push_back(end);
    if (starts.size() > 1 || isa<LabeledStmt>(stmts.front()))
      break;
    end = std::min(end + 1, stmts.size());
    for (const Stmt *stmt : stmts.take_front(end))
      emitStatement(stmt);
    stmts = stmts.drop_front(end);
  }
  if (stmts.empty() || !isLive())
    return;

  llvm::SmallVector<mlir::Attribute> labels;
  for (size_t start : starts) {
    const auto *labeled = dyn_cast<LabeledStmt>(stmts[start]);
    mlir::StringAttr label =
        builder.getStringAttr(labeled ? labeled->label->name.str() : "");
    labels.push_back(label);
    if (labeled)
      jumpTargets[labeled] = {label};
  }
  auto op = make<go::LabeledOp>(builder.getArrayAttr(labels), labels.size());
  starts.push_back(stmts.size());
  for (auto [index, region] : llvm::enumerate(op.getParts())) {
    Stmts part = stmts.take_front(starts[index + 1]).drop_front(starts[index]);
    fill(region, [&] {
      emitLabeledStatements(isa<LabeledStmt>(part.front()) ? part.drop_front()
                                                           : part);
    });
  }
}

mlir::StringAttr FunctionGen::addJumpTarget(const Stmt *stmt,
                                            llvm::StringRef stem) {
  return jumpTargets[stmt].label = newLabel(stem);
}

void FunctionGen::emitBranch(const BranchStmt *stmt) {
  if (stmt->branchKind == BranchKind::Fallthrough) {
    make<go::FallthroughOp>();
    return;
  }
  auto found = jumpTargets.find(sema::targetOf(stmt));
  if (found == jumpTargets.end())
    return leaveRangeBody(stmt);
  const JumpTarget &target = found->second;
  if (stmt->branchKind == BranchKind::Goto)
    make<go::GotoOp>(target.label);
  else if (stmt->branchKind == BranchKind::Break)
    make<go::BreakOp>(target.label, mlir::ValueRange());
  else if (target.iteration)
    make<go::BreakOp>(target.iteration, mlir::ValueRange());
  else
    make<go::ContinueOp>(target.label);
}

/// Verifying an op takes time in the depth of the regions around it.
static bool isTooLongToNest(const IfStmt *chain) {
  constexpr unsigned maxDepth = 64;
  for (unsigned depth = 0; chain && depth < maxDepth; ++depth)
    chain = llvm::dyn_cast_if_present<IfStmt>(chain->elseStmt);
  return chain != nullptr;
}

/// The branches follow one another in a block, which each of them leaves.
void FunctionGen::emitIfChain(const IfStmt *first) {
  mlir::StringAttr label = newLabel("branches");
  fill(make<go::BlockOp>(mlir::TypeRange(), label).getBody(), [&] {
    const Stmt *rest = first;
    while (const auto *link = llvm::dyn_cast_if_present<IfStmt>(rest)) {
      auto position = at(link);
      emitStatement(link->init);
      if (!isLive())
        return;
      std::optional<bool> known = constantCondition(link->condition);
      rest = known == true ? link->thenBlock : link->elseStmt;
      if (!known)
        ifThen(evaluateCondition(link->condition), [&] {
          emitStatement(link->thenBlock);
          if (isLive())
            make<go::BreakOp>(label, mlir::ValueRange());
        });
    }
    emitStatement(rest);
  });
}

void FunctionGen::emitIf(const IfStmt *stmt) {
  if (isTooLongToNest(stmt))
    return emitIfChain(stmt);
  emitStatement(stmt->init);
  if (!isLive())
    return;
  // The dead branch may name what exists only in another configuration.
  if (std::optional<bool> known = constantCondition(stmt->condition))
    return emitStatement(*known ? stmt->thenBlock : stmt->elseStmt);
  auto op =
      make<go::IfOp>(mlir::TypeRange(), evaluateCondition(stmt->condition));
  fill(op.getThenRegion(), [&] { emitStatement(stmt->thenBlock); });
  if (stmt->elseStmt)
    fill(op.getElseRegion(), [&] { emitStatement(stmt->elseStmt); });
}

/// Does nothing for a statement that is absent or cannot be reached.
void FunctionGen::emitStatement(const Stmt *stmt) {
  if (!stmt || !isLive())
    return;
  auto position = at(stmt);
  llvm::TypeSwitch<const Stmt *>(stmt)
      .Case([](const EmptyStmt *) {})
      .Case([&](const BlockStmt *block) { emitStatements(block->stmts); })
      .Case([&](const ExprStmt *statement) {
        const auto *call = dyn_cast<CallExpr>(unparen(statement->expr));
        if (isInBenchmarkLoop && call && !sema::builtinOf(call))
          return emitObservedCall(call);
        hoist(statement->expr);
        emitValues(statement->expr);
      })
      .Case([&](const SendStmt *send) {
        hoist({send->chan, send->value});
        Operand chan = emitOperand(send->chan);
        Value value = emitAs(send->value, elementOf(chan.type));
        make<go::ChanSendOp>(chan.value, value);
      })
      .Case([&](const DeclStmt *declaration) {
        for (const Decl *decl : declaration->decls)
          if (const auto *var = dyn_cast<VarDecl>(decl))
            emitVarDecl(var);
      })
      .Case([&](const AssignStmt *assignment) {
        emitAssignment(assignment->lhs, assignment->rhs);
      })
      .Case([&](const OpAssignStmt *update) {
        emitUpdate(update->lhs, update->op, update->rhs);
      })
      .Case([&](const IncDecStmt *step) {
        emitUpdate(step->operand, step->op, nullptr);
      })
      .Case([&](const GoStmt *start) {
        Values call = postponeCall(start->call, "go");
        make<go::GoOp>(call.front(), mlir::ValueRange(call).drop_front());
      })
      .Case([&](const DeferStmt *defer) {
        Values call = postponeCall(defer->call, "defer");
        make<go::DeferOp>(deferFrame, call.front(),
                          mlir::ValueRange(call).drop_front());
      })
      .Case([&](const BranchStmt *branch) { emitBranch(branch); })
      .Case([&](const ReturnStmt *exit) { emitReturn(exit); })
      .Case([&](const IfStmt *choice) { emitIf(choice); })
      .Case([&](const ForStmt *loop) { emitFor(loop); })
      .Case([&](const RangeStmt *loop) { emitRange(loop); })
      .Case([&](const SwitchStmt *choice) { emitSwitch(choice); })
      .Case([&](const TypeSwitchStmt *choice) { emitTypeSwitch(choice); })
      .Case([&](const SelectStmt *select) { emitSelect(select); })
      .DefaultUnreachable("labels are handled with their list");
  if (isInBenchmarkLoop && isLive())
    observeTargets(stmt);
}

} // namespace gomlir::irgen
