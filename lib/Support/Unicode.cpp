#include "lib/Support/Unicode.h"

#include "llvm/Support/ConvertUTF.h"

#include <unicode/uchar.h>

namespace gomlir {

static bool isInCategories(uint32_t rune, uint32_t mask) {
  return (U_GET_GC_MASK(static_cast<UChar32>(rune)) & mask) != 0;
}

bool isUnicodeLetter(uint32_t rune) {
  return isInCategories(rune, U_GC_L_MASK);
}

bool isUnicodeDigit(uint32_t rune) {
  return isInCategories(rune, U_GC_ND_MASK);
}

bool isUnicodeUpper(uint32_t rune) {
  return isInCategories(rune, U_GC_LU_MASK);
}

DecodedRune decodeUtf8(llvm::StringRef text) {
  const llvm::UTF8 *cursor = text.bytes_begin();
  if (*cursor < 0x80)
    return {*cursor, 1, true};
  llvm::UTF32 rune = 0;
  if (llvm::convertUTF8Sequence(&cursor, text.bytes_end(), &rune,
                                llvm::strictConversion) != llvm::conversionOK)
    return {replacementRune, 1, false};
  return {rune, static_cast<unsigned>(cursor - text.bytes_begin()), true};
}

void appendUtf8(std::string &text, uint32_t rune) {
  char bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT];
  char *end = bytes;
  llvm::ConvertCodePointToUTF8(isValidRune(rune) ? rune : replacementRune, end);
  text.append(bytes, end);
}

} // namespace gomlir
