// "Terminating statements" in the Go specification.

#ifndef GOMLIR_LIB_CHECK_TERMINATING_H
#define GOMLIR_LIB_CHECK_TERMINATING_H

#include "lib/Syntax/Ast.h"

namespace gomlir::sema {

/// `stmt` must have been checked.
bool isTerminating(const syntax::Stmt *stmt);

} // namespace gomlir::sema

#endif // GOMLIR_LIB_CHECK_TERMINATING_H
