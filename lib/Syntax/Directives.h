// The contents of directive comments.

#ifndef GOMLIR_LIB_SYNTAX_DIRECTIVES_H
#define GOMLIR_LIB_SYNTAX_DIRECTIVES_H

#include "lib/Support/Diagnostics.h"
#include "lib/Support/SourceManager.h"

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace gomlir::syntax {

/// Applies `file:line` or `file:line:column`, written at `textPos`, to the
/// source from `target` on. Text without a colon is an ordinary comment.
void applyLineDirective(SourceFile &source, llvm::StringRef text, Pos textPos,
                        Pos target, DiagnosticEngine &diags);

/// The least N such that the `//go:build` expression implies go1.N, or -1.
int getImpliedGoVersion(llvm::StringRef constraint);

/// Splits the arguments of `//go:embed`. Fails if a quote is left open.
std::optional<std::vector<std::string>>
parseEmbedPatterns(llvm::StringRef arguments);

} // namespace gomlir::syntax

#endif // GOMLIR_LIB_SYNTAX_DIRECTIVES_H
