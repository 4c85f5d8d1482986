#include "lib/Check/Info.h"

namespace gomlir::sema {

FuncInstance funcInstanceOf(const syntax::Expr *expr) {
  expr = syntax::unparen(expr);
  if (const auto *index = llvm::dyn_cast<syntax::IndexExpr>(expr))
    expr = syntax::unparen(index->operand);
  const ExprInfo &info = infoOf(expr);
  return {llvm::dyn_cast_if_present<Func>(info.object), info.typeArgs};
}

const Builtin *builtinOf(const syntax::CallExpr *call) {
  return llvm::dyn_cast_if_present<Builtin>(
      objectOf(syntax::unparen(call->callee)));
}

} // namespace gomlir::sema
