// A closure may hold a copy of a variable that never changes once captured. The
// walk follows the order of execution, so an assignment changes a variable if
// the walk has seen a capture, or if a loop or a closure can run it again.

#include "lib/IRGen/Captures.h"

#include "lib/Syntax/Walk.h"

#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace gomlir::syntax;
using llvm::dyn_cast;
using llvm::isa;

namespace gomlir::irgen {

const sema::Var *declaredVar(const Expr *expr) {
  const auto *name = dyn_cast<Ident>(expr);
  return name && sema::isDefinition(name)
             ? dyn_cast<sema::Var>(sema::objectOf(name))
             : nullptr;
}

bool isBlank(const Expr *expr) {
  const auto *name = dyn_cast<Ident>(unparen(expr));
  return name && name->name.isBlank();
}

static const sema::Var *localVar(const Expr *expr) {
  const auto *var = llvm::dyn_cast_if_present<sema::Var>(sema::objectOf(expr));
  return var && !var->isPackageLevel ? var : nullptr;
}

static bool mayBeArray(const Expr *expr) {
  const sema::Type *type = sema::typeOf(expr);
  return type && !sema::allUnderlying(type, [](const sema::Type *each) {
           return !isa<sema::ArrayType>(each);
         });
}

/// The local variable whose storage holds what `expr` denotes, if any.
static const sema::Var *enclosingVar(const Expr *expr) {
  expr = unparen(expr);
  if (const auto *index = dyn_cast<IndexExpr>(expr))
    return mayBeArray(index->operand) ? enclosingVar(index->operand) : nullptr;
  if (const auto *selector = dyn_cast<SelectorExpr>(expr)) {
    const sema::Selection *selection = sema::selectionOf(selector);
    return selection && !selection->indirect ? enclosingVar(selector->operand)
                                             : nullptr;
  }
  return localVar(expr);
}

class Captures::Walker {
public:
  explicit Walker(Captures &facts) : facts(facts) {}

  void walk(const Node *node) {
    if (!node)
      return;
    if (const auto *expr = dyn_cast<Expr>(node);
        expr &&
        (sema::constantOf(expr) || sema::modeOf(expr) == sema::Mode::TypeExpr))
      return;
    llvm::TypeSwitch<const Node *>(node)
        .Case<Ident, UnaryExpr, SliceExpr, SelectorExpr, FuncLit, FuncDecl,
              VarDecl, AssignStmt, OpAssignStmt, IncDecStmt, LabeledStmt,
              BranchStmt, DeferStmt, ReturnStmt, BlockStmt, ForStmt, RangeStmt,
              SwitchStmt, TypeSwitchStmt, SelectStmt>(
            [&](const auto *each) { visit(each); })
        .Case<ConstDecl, TypeDecl>([](const auto *) {})
        .Default([&](const Node *) { walkChildren(node); });
  }

private:
  struct Body {
    BodyFacts *facts;
    /// Null for the body of a loop.
    const FuncType *signature;
  };

  template <typename T>
  void walk(List<T> nodes) {
    for (const T *node : nodes)
      walk(node);
  }
  void walkChildren(const Node *node) {
    forEachChild(node, [&](const Node *child) { walk(child); });
  }

  void declare(const sema::Var *var) {
    if (var)
      facts.variables[var] = {.bodyDepth = static_cast<unsigned>(bodies.size()),
                              .loopDepth = loopDepth};
  }
  void declare(List<Expr> names) {
    for (const Expr *name : names)
      declare(declaredVar(name));
  }

  void use(const sema::Var *var) {
    if (!var)
      return;
    VariableFacts &variable = facts.variables[var];
    for (Body &body : llvm::drop_begin(bodies, variable.bodyDepth)) {
      body.facts->captured.insert(var);
      variable.isCaptured = true;
    }
  }

  void assign(const Expr *target) {
    if (const sema::Var *var = enclosingVar(target)) {
      VariableFacts &variable = facts.variables[var];
      variable.changes |=
          variable.isCaptured || variable.loopDepth != loopDepth;
    }
  }

  /// The left side of an assignment or of a short variable declaration.
  void assignAll(List<Expr> targets) {
    for (const Expr *target : targets)
      if (!declaredVar(target))
        walk(target);
    for (const Expr *target : targets)
      if (!declaredVar(target))
        assign(target);
  }

  void takeAddress(const Expr *expr) {
    if (const sema::Var *var = enclosingVar(expr))
      facts.variables[var].isAddressTaken = true;
  }

  void walkFunction(const Field *receiver, const FuncType *type,
                    const BlockStmt *body) {
    bodies.push_back({&facts.bodies[body], type});
    if (receiver)
      declare(sema::varOf(receiver));
    for (const Field *param : type->params)
      declare(sema::varOf(param));
    for (const Field *result : type->results) {
      declare(sema::varOf(result));
      facts.variables[sema::varOf(result)].changes = true;
    }
    walk(body);
    bodies.pop_back();
  }

  void visit(const Ident *name) { use(localVar(name)); }
  void visit(const FuncLit *func) {
    walkFunction(nullptr, func->type, func->body);
  }
  void visit(const FuncDecl *func) {
    walkFunction(func->receiver, func->type, func->body);
  }

  void visit(const UnaryExpr *expr) {
    walk(expr->operand);
    if (expr->op == UnaryOp::Address)
      takeAddress(expr->operand);
  }
  void visit(const SliceExpr *expr) {
    walkChildren(expr);
    if (mayBeArray(expr->operand))
      takeAddress(expr->operand);
  }
  void visit(const SelectorExpr *expr) {
    walk(expr->operand);
    const sema::Selection *selection = sema::selectionOf(expr);
    if (selection && !selection->isMethodExpr && selection->needsAddress())
      takeAddress(expr->operand);
  }

  void visit(const VarDecl *decl) {
    walk(decl->values);
    for (const Ident *name : decl->names)
      declare(declaredVar(name));
  }
  void visit(const AssignStmt *stmt) {
    walk(stmt->rhs);
    assignAll(stmt->lhs);
    declare(stmt->lhs);
  }
  void visit(const OpAssignStmt *stmt) {
    walk(stmt->rhs);
    assignAll(stmt->lhs);
  }
  void visit(const IncDecStmt *stmt) { assignAll(stmt->operand); }

  /// A `goto` can make a loop of the rest of a label's block.
  void visit(const LabeledStmt *stmt) {
    ++loopDepth;
    walk(stmt->stmt);
  }
  void visit(const BlockStmt *block) {
    llvm::SaveAndRestore depth(loopDepth);
    walk(block->stmts);
  }
  void visit(const BranchStmt *stmt) {
    if (stmt->branchKind == BranchKind::Goto)
      facts.gotoTargets.insert(sema::targetOf(stmt));
  }

  void visit(const DeferStmt *stmt) {
    walk(stmt->call);
    for (Body &body : llvm::reverse(bodies)) {
      body.facts->defers = true;
      if (body.signature)
        break;
    }
  }
  void visit(const ReturnStmt *stmt) {
    walk(stmt->results);
    auto function = llvm::find_if(llvm::reverse(bodies),
                                  [](Body &body) { return body.signature; });
    for (const Field *result : function->signature->results)
      use(sema::varOf(result));
  }

  void visit(const ForStmt *loop) {
    walk(loop->init);
    llvm::SaveAndRestore depth(loopDepth, loopDepth + 1);
    const auto *init = llvm::dyn_cast_if_present<AssignStmt>(loop->init);
    if (init && sema::hasPerIterationVars(loop))
      declare(init->lhs);
    // An iteration's own variables meet the post statement first.
    walk(loop->post);
    walk(loop->condition);
    walk(loop->body);
  }

  void visit(const RangeStmt *loop) {
    walk(loop->operand);
    bool sharesVars = !sema::hasPerIterationVars(loop);
    if (sharesVars)
      declare(loop->lhs);
    llvm::SaveAndRestore depth(loopDepth, loopDepth + 1);
    bool isFunction = llvm::isa_and_present<sema::Signature>(
        sema::coreType(sema::typeOf(loop->operand)));
    if (isFunction)
      bodies.push_back({&facts.bodies[loop->body], nullptr});
    if (loop->isDefine && !sharesVars) {
      declare(loop->lhs);
    } else {
      walk(loop->lhs);
      for (const Expr *target : loop->lhs)
        assign(target);
    }
    walk(loop->body);
    if (isFunction)
      bodies.pop_back();
  }

  void visit(const SwitchStmt *stmt) {
    walk(stmt->init);
    walk(stmt->tag);
    for (const CaseClause *clause : stmt->clauses)
      walk(clause->cases);
    for (const CaseClause *clause : stmt->clauses)
      walk(clause->body);
  }
  void visit(const TypeSwitchStmt *stmt) {
    walk(stmt->init);
    walk(stmt->guard->operand);
    for (const CaseClause *clause : stmt->clauses) {
      declare(sema::varOf(clause));
      walk(clause->body);
    }
  }
  void visit(const SelectStmt *stmt) {
    for (const CommClause *clause : stmt->clauses) {
      const auto *receive = llvm::dyn_cast_if_present<AssignStmt>(clause->comm);
      if (receive)
        walk(receive->rhs);
      else
        walk(clause->comm);
    }
    for (const CommClause *clause : stmt->clauses) {
      if (const auto *receive =
              llvm::dyn_cast_if_present<AssignStmt>(clause->comm)) {
        assignAll(receive->lhs);
        declare(receive->lhs);
      }
      walk(clause->body);
    }
  }

  Captures &facts;
  llvm::SmallVector<Body> bodies;
  unsigned loopDepth = 0;
};

void Captures::analyze(const Node *root) {
  if (analyzed.insert(root).second)
    Walker(*this).walk(root);
}

} // namespace gomlir::irgen
