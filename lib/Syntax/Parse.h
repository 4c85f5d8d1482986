// From source text to syntax trees.

#ifndef GOMLIR_LIB_SYNTAX_PARSE_H
#define GOMLIR_LIB_SYNTAX_PARSE_H

#include "lib/Support/Diagnostics.h"
#include "lib/Support/SourceManager.h"
#include "lib/Syntax/Ast.h"

#include "llvm/Support/raw_ostream.h"

namespace gomlir::syntax {

/// No tree is deeper than this, so that later stages can recurse over it on a
/// stack of known size.
inline constexpr unsigned maxNestingDepth = 100'000;
/// The names of nested function literals take quadratic room.
inline constexpr unsigned maxBlockDepth = 2'000;

enum class ParseMode : uint8_t { Whole, ImportsOnly };

/// Parses a file and records its line directives. Returns null if there is no
/// package clause; after other errors the tree may hold BadExprs. Like gc, the
/// driver checks types only if there were no syntax errors.
const File *parseFile(SourceFile &source, AstContext &context,
                      DiagnosticEngine &diags,
                      ParseMode mode = ParseMode::Whole);

/// Whether an error left a tree incomplete. Lesser ones, such as a malformed
/// literal or a misplaced directive, do not get in the way of type checking.
bool hasSyntaxErrors(const DiagnosticEngine &diags);

/// Prints each token with its position.
void dumpTokens(llvm::raw_ostream &os, SourceFile &source,
                DiagnosticEngine &diags);

} // namespace gomlir::syntax

#endif // GOMLIR_LIB_SYNTAX_PARSE_H
