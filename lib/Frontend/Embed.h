// Which files a `//go:embed` directive means.

#ifndef GOMLIR_LIB_FRONTEND_EMBED_H
#define GOMLIR_LIB_FRONTEND_EMBED_H

#include "lib/Load/Package.h"
#include "lib/Syntax/Ast.h"

#include "llvm/ADT/StringMap.h"

#include <string>
#include <vector>

namespace gomlir {

/// For each pattern in `files`, those of the package's `embedFiles` that it
/// matches.
llvm::StringMap<std::vector<std::string>>
matchEmbedPatterns(const load::Package &package,
                   llvm::ArrayRef<const syntax::File *> files);

} // namespace gomlir

#endif // GOMLIR_LIB_FRONTEND_EMBED_H
