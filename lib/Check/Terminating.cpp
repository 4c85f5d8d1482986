#include "lib/Check/Terminating.h"

#include "lib/Check/Branches.h"
#include "lib/Check/Info.h"
#include "lib/Syntax/Walk.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace gomlir::syntax;
using llvm::dyn_cast;

namespace gomlir::sema {

static bool isLeftByBreak(const Stmt *stmt) {
  bool found = false;
  walk(stmt, [&](const Node *node) {
    if (const auto *branch = dyn_cast<BranchStmt>(node))
      found |=
          branch->branchKind == BranchKind::Break && targetOf(branch) == stmt;
    return !found && !llvm::isa<Expr>(node);
  });
  return found;
}

static bool endsInTerminator(List<Stmt> stmts) {
  stmts = trimEmptyStmts(stmts);
  return !stmts.empty() && isTerminating(stmts.back());
}

template <typename Choice>
static bool allClausesTerminate(const Choice *choice) {
  return llvm::all_of(choice->clauses,
                      [](const auto *clause) {
                        return endsInTerminator(clause->body);
                      }) &&
         !isLeftByBreak(choice);
}

bool isTerminating(const Stmt *stmt) {
  return llvm::TypeSwitch<const Stmt *, bool>(stmt)
      .Case([](const ReturnStmt *) { return true; })
      .Case([](const BranchStmt *branch) {
        return branch->branchKind == BranchKind::Goto ||
               branch->branchKind == BranchKind::Fallthrough;
      })
      .Case([](const ExprStmt *simple) {
        const auto *call = dyn_cast<CallExpr>(unparen(simple->expr));
        const Builtin *builtin = call ? builtinOf(call) : nullptr;
        return builtin && builtin->id == BuiltinId::Panic;
      })
      .Case([](const LabeledStmt *labeled) {
        return isTerminating(labeled->stmt);
      })
      .Case(
          [](const BlockStmt *block) { return endsInTerminator(block->stmts); })
      .Case([](const IfStmt *conditional) {
        return conditional->elseStmt && isTerminating(conditional->thenBlock) &&
               isTerminating(conditional->elseStmt);
      })
      .Case([](const ForStmt *loop) {
        return !loop->condition && !isLeftByBreak(loop);
      })
      .Case<SwitchStmt, TypeSwitchStmt>([](const auto *choice) {
        return llvm::any_of(choice->clauses,
                            [](const CaseClause *clause) {
                              return clause->cases.empty();
                            }) &&
               allClausesTerminate(choice);
      })
      .Case(
          [](const SelectStmt *select) { return allClausesTerminate(select); })
      .Default(false);
}

} // namespace gomlir::sema
