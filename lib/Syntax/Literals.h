// The values of literals that the lexer has accepted.

#ifndef GOMLIR_LIB_SYNTAX_LITERALS_H
#define GOMLIR_LIB_SYNTAX_LITERALS_H

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <string>

namespace gomlir::syntax {

/// The bytes of a raw or interpreted string literal.
std::string decodeString(llvm::StringRef text);

/// The code point of a rune literal.
uint32_t decodeRune(llvm::StringRef text);

/// A number in parts: `digits`, read in `radix`, times `exponentBase` to the
/// power `exponent`. The point is folded into the exponent, which saturates far
/// beyond any constant's range.
struct NumberParts {
  std::string digits;
  unsigned radix = 10;
  unsigned exponentBase = 10;
  int64_t exponent = 0;
};

/// Splits an integer, floating-point or imaginary literal.
NumberParts decodeNumber(llvm::StringRef text);

} // namespace gomlir::syntax

#endif // GOMLIR_LIB_SYNTAX_LITERALS_H
