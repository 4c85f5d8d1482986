// Labels, and the targets of branch statements.

#ifndef GOMLIR_LIB_CHECK_BRANCHES_H
#define GOMLIR_LIB_CHECK_BRANCHES_H

#include "lib/Support/Diagnostics.h"
#include "lib/Syntax/Ast.h"

namespace gomlir::sema {

/// Annotates the branches of one function, but not of the literals within it.
void resolveBranches(const syntax::BlockStmt *body, DiagnosticEngine &diags);

/// Checks the branches of the functions that were parsed without errors. This
/// much needs no types, so it can accompany syntax errors elsewhere.
void checkIntactFunctions(const syntax::File *file, DiagnosticEngine &diags);

/// `stmts` without the empty statements at its end.
syntax::List<syntax::Stmt> trimEmptyStmts(syntax::List<syntax::Stmt> stmts);

} // namespace gomlir::sema

#endif // GOMLIR_LIB_CHECK_BRANCHES_H
