// A package's interface is its own source, less what importers cannot need.

#ifndef GOMLIR_LIB_SYNTAX_INTERFACE_H
#define GOMLIR_LIB_SYNTAX_INTERFACE_H

#include "lib/Support/SourceManager.h"
#include "lib/Syntax/Ast.h"

#include <string>

namespace gomlir::syntax {

/// The text of `file`, which was parsed from `source` without errors, less its
/// comments and the statements of its non-generic functions. Directives stay,
/// and every token keeps its line and column.
std::string extractInterface(SourceFile &source, const File &file);

} // namespace gomlir::syntax

#endif // GOMLIR_LIB_SYNTAX_INTERFACE_H
