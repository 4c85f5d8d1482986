#include "runtime/Heap/Pacer.h"

#include "runtime/Base/Environment.h"

#include <algorithm>

namespace rt::heap {

uint64_t Pacer::getHeapLimit() const {
  // The margin is for free slots of sizes that the program does not ask for.
  uint64_t limit = memoryLimit - memoryLimit / 32;
  return limit - std::min(limit, overheadBytes);
}

uint64_t Pacer::getGoal() const {
  constexpr uint64_t smallestHeap = 4 << 20;
  constexpr uint64_t smallestGrowth = 64 << 10;
  // The limit is soft: a program that cannot meet it must still make progress.
  uint64_t goal = std::max(getHeapLimit(), liveBytes + liveBytes / 8);
  if (percent >= 0) {
    uint64_t base = std::max(liveBytes + rootBytes, smallestHeap);
    __uint128_t growth = __uint128_t(base / 100) * percent;
    if (liveBytes + growth < goal)
      goal = liveBytes + uint64_t(growth);
  }
  return std::max(goal, liveBytes + smallestGrowth);
}

std::optional<int64_t> parseMemoryLimit(std::string_view text) {
  if (text.empty() || text == "off")
    return unlimited;
  unsigned shift = 0;
  if (text.size() > 3 && text.ends_with("iB")) {
    size_t unit = std::string_view("KMGT").find(text[text.size() - 3]);
    if (unit == std::string_view::npos)
      return std::nullopt;
    shift = 10 * (unit + 1);
    text.remove_suffix(3);
  } else if (text.ends_with('B')) {
    text.remove_suffix(1);
  }
  std::optional<int64_t> number = parseInt(text);
  if (!number || *number < 0 || *number > unlimited >> shift)
    return std::nullopt;
  return *number << shift;
}

} // namespace rt::heap
