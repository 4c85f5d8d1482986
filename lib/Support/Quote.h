// Text as it is spelled within other text.

#ifndef GOMLIR_LIB_SUPPORT_QUOTE_H
#define GOMLIR_LIB_SUPPORT_QUOTE_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace gomlir {

/// A string literal of Go, as `strconv.Quote` writes it.
std::string quoteForGo(llvm::StringRef text);

/// Linkers take what follows an `@`, which a tag may hold, for a version.
std::string escapeSymbol(std::string symbol);

/// An import path as gc spells it in symbols, such as `gopkg.in/yaml%2ev3`.
std::string escapePath(llvm::StringRef path);
std::string unescapePath(llvm::StringRef escaped);

} // namespace gomlir

#endif // GOMLIR_LIB_SUPPORT_QUOTE_H
