// Concatenating, comparing and converting strings.

#include "runtime/Base/Fatal.h"
#include "runtime/Base/Relative.h"
#include "runtime/Base/Types.h"
#include "runtime/Entries.h"
#include "runtime/Heap/Allocate.h"
#include "runtime/Heap/Pages.h"
#include "runtime/Value/Bytes.h"

#include <array>
#include <cstring>
#include <span>

namespace rt {

/// Each byte's value, so that interfaces and strings can point to one.
extern const std::array<uint64_t, 256>
    smallValues GO_SYMBOL("runtime.staticuint64s");
constexpr std::array<uint64_t, 256> smallValues = [] {
  std::array<uint64_t, 256> values{};
  for (size_t i = 0; i < values.size(); ++i)
    values[i] = i;
  return values;
}();

const void *getSmallValues() GO_SYMBOL("runtime.getStaticuint64s");
const void *getSmallValues() { return &smallValues; }

/// How many elements a caller's buffer holds.
static constexpr int64_t bufferLength = 32;

/// Room for `size` bytes, all of which the caller writes.
[[gnu::always_inline]] static inline char *makeRoom(void *buffer,
                                                    int64_t size) {
  if (buffer && size <= bufferLength)
    return static_cast<char *>(buffer);
  return static_cast<char *>(heap::allocateInline(size, nullptr, size));
}

/// Whether a string's bytes are known not to be on a stack.
static bool outlivesFrames(const char *data) {
  return !data || isInImage(data) ||
         heap::getSpanTable().find(reinterpret_cast<uintptr_t>(data));
}

/// Replaces what UTF-8 cannot encode.
static uint32_t sanitize(int64_t rune) {
  bool isSurrogate = 0xd800 <= rune && rune < 0xe000;
  return rune < 0 || rune > 0x10ffff || isSurrogate ? 0xfffd : rune;
}

static int64_t getEncodedSize(uint32_t rune) {
  return 1 + (rune >= 0x80) + (rune >= 0x800) + (rune >= 0x10000);
}

static void encode(char *to, uint32_t rune, int64_t size) {
  for (int64_t i = size - 1; i > 0; --i, rune >>= 6)
    to[i] = char(0x80 | (rune & 0x3f));
  to[0] = char(size == 1 ? rune : rune | 0xff00 >> size);
}

/// Decodes the rune at `cursor` and moves past it.
static int32_t decode(const uint8_t *&cursor, const uint8_t *end) {
  constexpr int32_t invalid = 0xfffd;
  const uint8_t first = *cursor++;
  if (first < 0x80)
    return first;
  const int size = std::countl_one(first);
  if (size < 2 || size > 4 || end - cursor < size - 1)
    return invalid;
  uint32_t rune = first & 0x7f >> size;
  for (int i = 0; i < size - 1; ++i) {
    if ((cursor[i] & 0xc0) != 0x80)
      return invalid;
    rune = rune << 6 | (cursor[i] & 0x3f);
  }
  if (sanitize(rune) != rune || getEncodedSize(rune) != size)
    return invalid;
  cursor += size - 1;
  return int32_t(rune);
}

/// A slice's array with room for `length` elements, and zeroes after those.
template <typename Element>
static Pair<void *, int64_t> makeArray(void *buffer, int64_t length) {
  if (buffer && length <= bufferLength)
    return {std::memset(buffer, 0, bufferLength * sizeof(Element)),
            bufferLength};
  size_t used = length * sizeof(Element);
  size_t size = heap::roundUpSize(used, false);
  return {heap::allocateInline(size, nullptr, used),
          static_cast<int64_t>(size / sizeof(Element))};
}

extern "C" {

Pair<void *, int64_t> gort_string_concat(void *buffer, const void *strings,
                                         int64_t count) {
  std::span parts(static_cast<const String *>(strings), count);
  int64_t length = 0;
  String last{};
  for (String part : parts) {
    if (__builtin_add_overflow(length, part.length, &length))
      fatal("string concatenation too long");
    if (part.length != 0)
      last = part;
  }
  if (last.length == length && (buffer || outlivesFrames(last.data)))
    return {const_cast<char *>(last.data), length};

  char *result = makeRoom(buffer, length);
  char *cursor = result;
  for (String part : parts) {
    moveBytes(cursor, part.data, part.length);
    cursor += part.length;
  }
  return {result, length};
}

int64_t gort_string_compare(const void *lhs, int64_t lhsLength, const void *rhs,
                            int64_t rhsLength) {
  return compareBytes(lhs, lhsLength, rhs, rhsLength);
}

void *gort_bytes_to_string(void *buffer, const void *bytes, int64_t length) {
  if (length == 1)
    return const_cast<uint64_t *>(
        &smallValues[*static_cast<const uint8_t *>(bytes)]);
  char *result = makeRoom(buffer, length);
  moveBytes(result, bytes, length);
  return result;
}

Pair<void *, int64_t> gort_string_to_bytes(void *buffer, const void *string,
                                           int64_t length) {
  Pair<void *, int64_t> result = makeArray<char>(buffer, length);
  moveBytes(result.first, string, length);
  return result;
}

Pair<void *, int64_t> gort_runes_to_string(void *buffer, const void *runes,
                                           int64_t count) {
  std::span elements(static_cast<const int32_t *>(runes), count);
  int64_t room = 0;
  for (int32_t rune : elements)
    room += getEncodedSize(sanitize(rune));
  char *result = makeRoom(buffer, room);
  int64_t length = 0;
  for (int32_t element : elements) {
    uint32_t rune = sanitize(element);
    int64_t size = getEncodedSize(rune);
    // Another goroutine may have changed the runes.
    if (length + size > room)
      break;
    encode(result + length, rune, size);
    length += size;
  }
  return {result, length};
}

Pair<void *, int64_t> gort_string_to_runes(void *buffer, const void *string,
                                           int64_t length, int64_t count) {
  Pair<void *, int64_t> result = makeArray<int32_t>(buffer, count);
  const auto *cursor = static_cast<const uint8_t *>(string);
  const uint8_t *end = cursor + length;
  for (int32_t &rune : std::span(static_cast<int32_t *>(result.first), count))
    rune = decode(cursor, end);
  return result;
}

Pair<void *, int64_t> gort_rune_to_string(void *buffer, int64_t rune) {
  uint32_t valid = sanitize(rune);
  int64_t size = getEncodedSize(valid);
  if (size == 1)
    return {const_cast<uint64_t *>(&smallValues[valid]), 1};
  char *result = makeRoom(buffer, size);
  encode(result, valid, size);
  return {result, size};
}

} // extern "C"

} // namespace rt
