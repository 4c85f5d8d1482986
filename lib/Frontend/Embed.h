// Which files a `//go:embed` directive means.

#ifndef GOMLIR_FRONTEND_EMBED_H
#define GOMLIR_FRONTEND_EMBED_H

#include "lib/Load/Package.h"
#include "lib/Syntax/Ast.h"

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace gomlir {

/// Those of the package's `embedFiles` that the directives of `var` match.
std::vector<llvm::StringRef> matchEmbedFiles(const load::Package &package,
                                             const syntax::VarDecl &var);

} // namespace gomlir

#endif // GOMLIR_FRONTEND_EMBED_H
