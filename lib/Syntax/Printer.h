// Syntax trees as text.

#ifndef GOMLIR_LIB_SYNTAX_PRINTER_H
#define GOMLIR_LIB_SYNTAX_PRINTER_H

#include "lib/Syntax/Ast.h"

#include "llvm/Support/raw_ostream.h"

#include <string>

namespace gomlir::syntax {

/// Prints an expression on one line for a message. The contents of function
/// and composite literals are shown as `…`.
void printExpr(llvm::raw_ostream &os, const Expr *expr);
std::string toString(const Expr *expr);

/// An expression as the argument of a Diagnostic.
struct ExprText {
  ExprText(const Expr *expr) : expr(expr) {}
  const Expr *expr;
};

inline llvm::raw_ostream &operator<<(llvm::raw_ostream &os, ExprText text) {
  printExpr(os, text.expr);
  return os;
}

/// Prints a tree with one node on each line.
void dumpAst(llvm::raw_ostream &os, const Node *root,
             const SourceManager &sources);

} // namespace gomlir::syntax

#endif // GOMLIR_LIB_SYNTAX_PRINTER_H
