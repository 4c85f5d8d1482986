// The searches of internal/bytealg.

#include "runtime/Value/Bytes.h"

#include "runtime/Base/Types.h"

#include <algorithm>
#include <bit>

namespace rt {
namespace {

#ifdef __riscv
constexpr bool hasVectors = false;
#else
constexpr bool hasVectors = true;
#endif

constexpr size_t lanes = 16;
using Vector = signed char __attribute__((vector_size(lanes)));
using LaneFlags = bool __attribute__((ext_vector_type(lanes)));

/// All ones in the lanes where the bytes at `data` equal `byte`.
Vector match(const char *data, char byte) {
  Vector bytes;
  std::memcpy(&bytes, data, sizeof bytes);
  return bytes == static_cast<signed char>(byte);
}

unsigned toBits(Vector flags) {
  return std::bit_cast<uint16_t>(__builtin_convertvector(flags, LaneFlags));
}

} // namespace

int64_t findByte(std::string_view text, char byte) {
  return static_cast<int64_t>(text.find(byte));
}

int64_t findBytes(std::string_view text, std::string_view pattern) {
  const size_t last = pattern.size() - 1;
  if (!hasVectors || pattern.empty() || text.size() < last + lanes)
    return static_cast<int64_t>(text.find(pattern));
  // Few places match at both ends. The final block overlaps the one before.
  const size_t finalBlock = text.size() - last - lanes;
  for (size_t block = 0;; block = std::min(block + lanes, finalBlock)) {
    const char *data = text.data() + block;
    for (unsigned bits = toBits(match(data, pattern.front()) &
                                match(data + last, pattern.back()));
         bits != 0; bits &= bits - 1)
      if (int lane = std::countr_zero(bits);
          std::memcmp(data + lane, pattern.data(), last) == 0)
        return static_cast<int64_t>(block + lane);
    if (block == finalBlock)
      return -1;
  }
}

int64_t countByte(std::string_view text, char byte) {
  int64_t count = 0;
  while (hasVectors && text.size() >= lanes) {
    // Each lane counts for itself, for as long as it cannot overflow.
    const size_t blocks = std::min<size_t>(text.size() / lanes, 127);
    Vector counts = {};
    for (size_t i = 0; i < blocks; ++i)
      counts -= match(text.data() + i * lanes, byte);
    for (size_t lane = 0; lane < lanes; ++lane)
      count += counts[lane];
    text.remove_prefix(blocks * lanes);
  }
  return count + std::ranges::count(text, byte);
}

// A slice brings its capacity as a third word.
#define HOOK(function, symbol, parameters, call)                               \
  int64_t function parameters GO_SYMBOL(symbol);                               \
  int64_t function parameters { return call; }
using Data = const char *;

HOOK(indexByteOfSlice, "internal/bytealg.IndexByte",
     (Data text, size_t size, size_t, uint8_t byte),
     findByte({text, size}, byte))
HOOK(indexByteOfString, "internal/bytealg.IndexByteString",
     (Data text, size_t size, uint8_t byte), findByte({text, size}, byte))
HOOK(countInSlice, "internal/bytealg.Count",
     (Data text, size_t size, size_t, uint8_t byte),
     countByte({text, size}, byte))
HOOK(countInString, "internal/bytealg.CountString",
     (Data text, size_t size, uint8_t byte), countByte({text, size}, byte))
HOOK(indexOfSlice, "internal/bytealg.Index",
     (Data text, size_t size, size_t, Data pattern, size_t patternSize, size_t),
     findBytes({text, size}, {pattern, patternSize}))
HOOK(indexOfString, "internal/bytealg.IndexString",
     (Data text, size_t size, Data pattern, size_t patternSize),
     findBytes({text, size}, {pattern, patternSize}))
HOOK(compareSlices, "internal/bytealg.Compare",
     (Data lhs, int64_t lhsSize, size_t, Data rhs, int64_t rhsSize, size_t),
     compareBytes(lhs, lhsSize, rhs, rhsSize))
HOOK(compareStrings, "runtime.cmpstring",
     (Data lhs, int64_t lhsSize, Data rhs, int64_t rhsSize),
     compareBytes(lhs, lhsSize, rhs, rhsSize))
#undef HOOK

} // namespace rt
