// The character classes of the Go specification.

#ifndef GOMLIR_LIB_SUPPORT_UNICODE_H
#define GOMLIR_LIB_SUPPORT_UNICODE_H

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <optional>
#include <string>

namespace gomlir {

inline constexpr uint32_t replacementRune = 0xFFFD;

bool isUnicodeLetter(uint32_t rune);
bool isUnicodeDigit(uint32_t rune);
bool isUnicodeUpper(uint32_t rune);
/// As `strconv.IsPrint` has it: the only printable space is that of ASCII.
bool isUnicodePrintable(uint32_t rune);

/// Whether `rune` is in range and no surrogate.
inline bool isValidRune(uint64_t rune) {
  return rune <= 0x10FFFF && (rune < 0xD800 || rune > 0xDFFF);
}

struct DecodedRune {
  uint32_t value;
  unsigned size;
  bool isValid;
};

/// Decodes the start of the non-empty `text`. A malformed sequence counts as
/// one byte with the value U+FFFD.
DecodedRune decodeUtf8(llvm::StringRef text);

/// `UTF-16` or `UTF-32`, if `text` starts as Go does in one of those.
std::optional<llvm::StringRef> detectWideEncoding(llvm::StringRef text);

/// Whether `text` has bytes outside ASCII, of which none are part of UTF-8.
bool looksLikeLatin1(llvm::StringRef text);

/// Encodes U+FFFD in place of an invalid rune.
void appendUtf8(std::string &text, uint32_t rune);

} // namespace gomlir

#endif // GOMLIR_LIB_SUPPORT_UNICODE_H
