// Deciding how far the heap may grow before the next collection.

#ifndef GOMLIR_RUNTIME_HEAP_PACER_H
#define GOMLIR_RUNTIME_HEAP_PACER_H

#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

namespace rt::heap {

inline constexpr int64_t unlimited = std::numeric_limits<int64_t>::max();

struct Pacer {
  /// GOGC. Negative if it is off.
  int64_t percent = 100;
  /// GOMEMLIMIT.
  int64_t memoryLimit = unlimited;

  // What the last collection found.
  uint64_t liveBytes = 0;
  uint64_t rootBytes = 0;
  /// Memory outside the heap that counts against the limit.
  uint64_t overheadBytes = 0;

  /// The size of all objects at which to collect.
  uint64_t getGoal() const;
  /// What the limit leaves for the heap.
  uint64_t getHeapLimit() const;
};

/// Parses a value of GOMEMLIMIT, such as "512MiB" or "off".
std::optional<int64_t> parseMemoryLimit(std::string_view text);

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_PACER_H
