#include "lib/IRGen/Scopes.h"

#include "lib/IRGen/Captures.h"
#include "lib/Syntax/Walk.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace gomlir::syntax;

namespace gomlir::irgen {

/// The last position that an op of the node can have.
static Pos getLastPos(const Node *root) {
  Pos last;
  walk(root, [&](const Node *node) {
    bool isBraced = llvm::isa<BlockStmt, CompositeLit, SwitchStmt,
                              TypeSwitchStmt, SelectStmt>(node);
    last = std::max(last, isBraced ? getEndPos(node) : node->pos);
    return !isBraced;
  });
  return last;
}

template <typename Names>
void VariableScopes::declare(const Names &names, Pos first, Pos last) {
  for (const Expr *name : names)
    if (const sema::Var *var = declaredVar(name))
      extents[var] = {first, std::max(first, last)};
}

void VariableScopes::visit(const Node *node, Pos end) {
  llvm::TypeSwitch<const Node *>(node)
      .Case<BlockStmt, IfStmt, ForStmt, SwitchStmt>(
          [&](const Node *) { end = getEndPos(node); })
      .Case<CaseClause, CommClause>(
          [&](const Node *) { end = getLastPos(node); })
      .Case([&](const TypeSwitchStmt *choice) {
        end = choice->rbrace;
        for (const CaseClause *clause : choice->clauses)
          if (const sema::Var *var = sema::varOf(clause))
            extents[var] = {clause->colon,
                            std::max(clause->colon, getLastPos(clause))};
      })
      .Case([&](const RangeStmt *loop) {
        declare(loop->lhs, loop->body->pos, loop->body->rbrace);
      })
      .Case([&](const AssignStmt *assignment) {
        if (assignment->isDefine)
          declare(assignment->lhs, getLastPos(node) + 1, end);
      })
      .Case([&](const VarDecl *decl) {
        declare(decl->names, getLastPos(node) + 1, end);
      });
  forEachChild(node, [&](const Node *child) { visit(child, end); });
}

std::optional<Extent> VariableScopes::of(const sema::Var *var) const {
  auto found = extents.find(var);
  return found == extents.end() ? std::nullopt : std::optional(found->second);
}

} // namespace gomlir::irgen
