// How many goroutines should run at once.

#include "runtime/Base/Environment.h"
#include "runtime/Base/Syscall.h"
#include "runtime/Sched/Scheduler.h"

#include <fcntl.h>

#include <algorithm>
#include <bit>
#include <climits>
#include <initializer_list>
#include <span>

namespace rt {

static uint32_t countAllowedCores() {
  uint64_t mask[128] = {};
  systemCall(SYS_sched_getaffinity, 0, sizeof(mask), mask);
  uint32_t count = 0;
  for (uint64_t word : mask)
    count += std::popcount(word);
  return std::max(count, 1U);
}

uint32_t coreCount() {
  // The first call precedes every other thread.
  static uint32_t count;
  if (count == 0)
    onSystemStack([] { count = countAllowedCores(); });
  return count;
}

/// Removes and returns what precedes `separator`, and removes that too.
static std::string_view cut(std::string_view &text, char separator) {
  std::string_view head(text.begin(), std::ranges::find(text, separator));
  text.remove_prefix(std::min(head.size() + 1, text.size()));
  return head;
}

/// Returns the start of the file whose path is the sum of `parts`, or nothing.
static std::string_view readFile(std::initializer_list<std::string_view> parts,
                                 std::span<char> buffer) {
  char path[PATH_MAX];
  char *end = path;
  for (std::string_view part : parts) {
    if (part.size() >= static_cast<size_t>(path + sizeof(path) - end))
      return {};
    end = std::ranges::copy(part, end).out;
  }
  *end = '\0';
  long file = systemCall(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return {};
  long size = systemCall(SYS_read, file, buffer.data(), buffer.size());
  systemCall(SYS_close, file);
  return {buffer.data(), static_cast<size_t>(std::max(size, 0L))};
}

/// Reads the CPU limit of a cgroup of either version, in whole cores.
static std::optional<int64_t> readLimit(bool isUnified,
                                        std::string_view group) {
  char first[64];
  char second[64];
  std::string_view quotaText;
  std::string_view periodText;
  if (isUnified) {
    periodText = readFile({"/sys/fs/cgroup", group, "/cpu.max"}, first);
    quotaText = cut(periodText, ' ');
  } else {
    constexpr std::string_view root = "/sys/fs/cgroup/cpu";
    quotaText = readFile({root, group, "/cpu.cfs_quota_us"}, first);
    periodText = readFile({root, group, "/cpu.cfs_period_us"}, second);
  }
  int64_t quota = parseInt(cut(quotaText, '\n')).value_or(0);
  int64_t period = parseInt(cut(periodText, '\n')).value_or(0);
  if (quota <= 0 || period <= 0)
    return std::nullopt;
  return (quota + period - 1) / period;
}

static std::optional<int64_t> findCgroupLimit() {
  char buffer[4096];
  for (std::string_view lines = readFile({"/proc/self/cgroup"}, buffer);
       !lines.empty();) {
    // Each line reads ID:CONTROLLER,...:GROUP.
    std::string_view group = cut(lines, '\n');
    cut(group, ':');
    std::string_view controllers = cut(group, ':');
    const bool isUnified = controllers.empty();
    bool controlsCpu = isUnified;
    while (!controllers.empty())
      controlsCpu |= cut(controllers, ',') == "cpu";
    if (!controlsCpu)
      continue;
    // A container often sees its own group mounted as the root.
    for (std::string_view path : {group, std::string_view()})
      if (std::optional limit = readLimit(isUnified, path))
        return limit;
  }
  return std::nullopt;
}

uint32_t defaultProcessorCount() {
  constexpr int64_t lowestLimit = 2;
  int64_t count = 0;
  onSystemStack([&] {
    count = countAllowedCores();
    if (count > lowestLimit && debugSetting("containermaxprocs", 1))
      count = std::clamp(findCgroupLimit().value_or(count), lowestLimit, count);
  });
  return count;
}

} // namespace rt
