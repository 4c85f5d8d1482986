// Deciding when the next collection starts, and how fast it must go.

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
  /// The part of that which was allocated while it marked, and may be dead.
  uint64_t newBytes = 0;
  uint64_t rootBytes = 0;
  /// The part of that which is stacks.
  uint64_t stackBytes = 0;
  /// Memory outside the heap that counts against the limit.
  uint64_t overheadBytes = 0;
  uint64_t markWork = 0;
  /// The part of that which allocating goroutines had to do.
  uint64_t assistWork = 0;

  /// The size of all objects at which marking should end.
  uint64_t getGoal() const;
  /// The size at which it starts.
  uint64_t getTrigger() const;
  /// The size at which allocation waits for it.
  uint64_t getHardGoal() const;
  /// What the limit leaves for the heap.
  uint64_t getHeapLimit() const;

  /// Whether marking is likely to be so brief that it is best done in a stop.
  bool expectsBriefMarking() const;
  /// Whether leaving out the dead words of stacks would add little to it.
  bool affordsScrubbing() const;

  /// How much marking that began at `startBytes` must have done by `heapBytes`.
  uint64_t getDueWork(uint64_t startBytes, uint64_t heapBytes) const;
};

/// Parses a value of GOMEMLIMIT, such as "512MiB" or "off".
std::optional<int64_t> parseMemoryLimit(std::string_view text);

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_PACER_H
