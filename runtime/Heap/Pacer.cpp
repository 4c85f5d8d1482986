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
  constexpr uint64_t smallestHeap = 3 << 20;
  constexpr uint64_t smallestGrowth = 64 << 10;
  // The limit is soft: a program that cannot meet it must still make progress.
  uint64_t goal =
      std::max(getHeapLimit(), liveBytes + (liveBytes - newBytes) / 8);
  if (percent >= 0) {
    uint64_t base = std::max(liveBytes - newBytes + rootBytes, smallestHeap);
    __uint128_t growth = __uint128_t(base / 100) * percent;
    if (liveBytes + growth < goal)
      goal = liveBytes + uint64_t(growth);
  }
  return std::max(goal, liveBytes + smallestGrowth);
}

bool Pacer::expectsBriefMarking() const {
  // About half a millisecond.
  return markWork < 128 << 10;
}

bool Pacer::affordsScrubbing() const {
  // Four bytes of a stack take about one unit of work.
  return !expectsBriefMarking() && 2 * stackBytes < markWork;
}

uint64_t Pacer::getTrigger() const {
  const uint64_t goal = getGoal();
  if (expectsBriefMarking())
    return goal;
  // Leave the room that the workers would have needed to do it all alone. But
  // what is allocated meanwhile survives, so a long run-up costs memory.
  const uint64_t growth = goal - liveBytes;
  const uint64_t workerWork = markWork - std::min(assistWork, markWork - 1);
  const double wanted =
      1.25 * double(newBytes) * double(markWork) / double(workerWork);
  return goal - std::clamp(uint64_t(std::min(wanted, double(growth))),
                           growth / 16, growth / 3);
}

uint64_t Pacer::getHardGoal() const {
  const uint64_t goal = getGoal();
  return goal + (goal - liveBytes) / 4;
}

uint64_t Pacer::getDueWork(uint64_t startBytes, uint64_t heapBytes) const {
  // Up to the goal, expect as much work as last time. Beyond it, expect the
  // worst: that every word is a pointer to follow.
  const auto goal = double(std::max(getGoal(), startBytes));
  const auto runway = goal - double(startBytes);
  const double excess = double(heapBytes) - goal;
  const double due =
      excess < 0 ? double(markWork) * (1 + excess / runway)
                 : (runway > 0 ? double(markWork) : 0) +
                       goal / 8 * excess / double(getHardGoal() - getGoal());
  return uint64_t(std::clamp(due, 0.0, 0x1p60));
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
