#include "lib/Syntax/Ast.h"

#include "llvm/ADT/STLExtras.h"

using llvm::StringRef;

namespace gomlir::syntax {

StringRef getSpelling(UnaryOp op) {
  static constexpr StringRef spellings[] = {"+", "-", "!",  "^",
                                            "*", "&", "<-", "~"};
  return spellings[static_cast<unsigned>(op)];
}

StringRef getSpelling(BinaryOp op) {
  static constexpr StringRef spellings[] = {
      "||", "&&", "==", "!=", "<", "<=", ">",  ">=", "+", "-",
      "|",  "^",  "*",  "/",  "%", "&",  "&^", "<<", ">>"};
  return spellings[static_cast<unsigned>(op)];
}

const Expr *unparen(const Expr *expr) {
  while (const auto *paren = llvm::dyn_cast<ParenExpr>(expr))
    expr = paren->operand;
  return expr;
}

bool Decl::hasDirective(StringRef verb) const {
  return llvm::any_of(directives,
                      [&](const Directive &d) { return d.verb == verb; });
}

bool FuncDecl::isGeneric() const {
  if (!receiver)
    return !typeParams.empty();
  const Expr *base = unparen(receiver->type);
  if (const auto *pointer = llvm::dyn_cast<UnaryExpr>(base))
    base = unparen(pointer->operand);
  return llvm::isa<IndexExpr>(base);
}

} // namespace gomlir::syntax
