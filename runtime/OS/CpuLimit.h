#ifndef GOMLIR_RUNTIME_OS_CPULIMIT_H
#define GOMLIR_RUNTIME_OS_CPULIMIT_H

#include <climits>
#include <cstdint>
#include <optional>

namespace rt {

/// The CPU bandwidth of the process's control group, of either version. Its
/// functions need the system stack.
class CpuLimit {
public:
  static constexpr int64_t unlimited = INT64_MAX;

  /// Finds the group's folder from two files in the formats of
  /// /proc/self/cgroup and /proc/self/mountinfo.
  void locate(const char *groups, const char *mounts);

  /// The limit in cores, rounded up. Returns nothing if it cannot be read, as
  /// when the process has no descriptor to spare.
  std::optional<int64_t> read() const;

private:
  bool isUnified = false;
  /// Empty if the process is in no group that it can see.
  char folder[PATH_MAX] = {};
};

} // namespace rt

#endif // GOMLIR_RUNTIME_OS_CPULIMIT_H
