// Package testing promises that the body of `for b.Loop()` is not optimised
// away: what its statements compute counts as used.

#include "lib/IRGen/Function.h"

using namespace gomlir::syntax;
using llvm::dyn_cast;
using mlir::Value;

namespace gomlir::irgen {

bool isBenchmarkLoop(const ForStmt *loop) {
  const auto *call =
      loop->condition ? dyn_cast<CallExpr>(unparen(loop->condition)) : nullptr;
  const auto *callee =
      call ? dyn_cast<SelectorExpr>(unparen(call->callee)) : nullptr;
  const sema::Selection *selection =
      callee ? sema::selectionOf(callee) : nullptr;
  return selection && selection->method &&
         selection->method->name.str() == "Loop" &&
         selection->method->package->path == "testing";
}

/// `go.keep_alive` holds only pointers, so the value is put behind one.
void FunctionGen::observe(Value value) { make<go::KeepAliveOp>(spill(value)); }

void FunctionGen::emitObservedCall(const CallExpr *expr) {
  hoistOperands(expr);
  Call call = prepareCall(expr);
  Values results = emitCall(call);
  for (Value result : results)
    observe(result);
  if (results.empty())
    for (const Operand &argument : call.operands)
      observe(argument.value);
}

void FunctionGen::observeTargets(const Stmt *stmt) {
  llvm::SmallVector<const Expr *> targets;
  if (const auto *assignment = dyn_cast<AssignStmt>(stmt))
    targets.assign(assignment->lhs.begin(), assignment->lhs.end());
  else if (const auto *update = dyn_cast<OpAssignStmt>(stmt))
    targets = {update->lhs};
  else if (const auto *step = dyn_cast<IncDecStmt>(stmt))
    targets = {step->operand};
  else if (const auto *declaration = dyn_cast<DeclStmt>(stmt))
    for (const Decl *decl : declaration->decls)
      if (const auto *var = dyn_cast<VarDecl>(decl))
        llvm::append_range(targets, var->names);

  for (const Expr *target : targets) {
    const sema::Var *var = declaredVar(target);
    if (!var)
      var =
          llvm::dyn_cast_if_present<sema::Var>(sema::objectOf(unparen(target)));
    if (!var || isBlank(target) || !llvm::isa<Ident>(unparen(target)))
      continue;
    Value address = emitVariable(var).handle;
    if (module.layoutOf(typeOf(var)).livesInMemory)
      make<go::KeepAliveOp>(address);
    else
      observe(load(address));
  }
}

} // namespace gomlir::irgen
