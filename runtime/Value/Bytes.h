// Moving, comparing and searching bytes. Most inputs are short, and for those a
// call into libc costs more than the work.

#ifndef GOMLIR_RUNTIME_VALUE_BYTES_H
#define GOMLIR_RUNTIME_VALUE_BYTES_H

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace rt {

/// Moves from one to two times the size of `Chunk`.
template <typename Chunk>
void moveEnds(char *to, const char *from, size_t size) {
  Chunk head;
  Chunk tail;
  std::memcpy(&head, from, sizeof head);
  std::memcpy(&tail, from + size - sizeof tail, sizeof tail);
  std::memcpy(to, &head, sizeof head);
  std::memcpy(to + size - sizeof tail, &tail, sizeof tail);
}

/// memmove, which also takes null with a size of zero.
inline void moveBytes(void *target, const void *source, size_t size) {
  char *to = static_cast<char *>(target);
  const char *from = static_cast<const char *>(source);
  if (size > 16)
    std::memmove(to, from, size);
  else if (size >= 8)
    moveEnds<uint64_t>(to, from, size);
  else if (size >= 4)
    moveEnds<uint32_t>(to, from, size);
  else if (size >= 2)
    moveEnds<uint16_t>(to, from, size);
  else if (size == 1)
    *to = *from;
}

/// Orders two sequences of bytes: -1, 0 or 1.
inline int64_t compareBytes(const void *lhs, int64_t lhsLength, const void *rhs,
                            int64_t rhsLength) {
  int64_t common = lhsLength < rhsLength ? lhsLength : rhsLength;
  if (common != 0 && lhs != rhs) {
    int order =
        *static_cast<const uint8_t *>(lhs) - *static_cast<const uint8_t *>(rhs);
    if (order == 0)
      order = std::memcmp(lhs, rhs, common);
    if (order != 0)
      return order < 0 ? -1 : 1;
  }
  return (lhsLength > rhsLength) - (lhsLength < rhsLength);
}

/// These return -1 if there is no match.
int64_t findByte(std::string_view text, char byte);
int64_t findBytes(std::string_view text, std::string_view pattern);

int64_t countByte(std::string_view text, char byte);

} // namespace rt

#endif // GOMLIR_RUNTIME_VALUE_BYTES_H
