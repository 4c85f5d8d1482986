// cgroups(7) and proc_pid_mountinfo(5) give the formats.

#include "runtime/OS/CpuLimit.h"

#include "runtime/Base/Environment.h"
#include "runtime/Base/Syscall.h"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>
#include <string_view>
#include <utility>

namespace rt {
namespace {

/// A null-terminated path. One that grows too long is cut, and names no file.
class Path {
public:
  Path &append(std::string_view part) {
    for (char c : part)
      push(c);
    return *this;
  }

  /// The kernel writes white space and backslashes as three octal digits.
  Path &appendEscaped(std::string_view part) {
    for (size_t i = 0; i < part.size(); ++i) {
      int c = static_cast<unsigned char>(part[i]);
      if (c == '\\' && i + 3 < part.size()) {
        c = 0;
        for (int digit = 0; digit < 3; ++digit)
          c = c * 8 + (part[++i] - '0');
      }
      push(static_cast<char>(c));
    }
    return *this;
  }

  std::string_view view() const { return {text, length}; }
  const char *data() const { return text; }

private:
  void push(char c) {
    if (length + 1 < sizeof(text))
      text[length++] = c;
  }

  char text[PATH_MAX] = {};
  size_t length = 0;
};

} // namespace

static bool listsCpu(std::string_view controllers) {
  while (!controllers.empty())
    if (cut(controllers, ',') == "cpu")
      return true;
  return false;
}

/// Visits the lines of a file, but for those too long to be about a group.
/// Returns zero or a negated errno.
template <typename Visit>
static long forEachLine(const char *path, Visit &&visit) {
  const long file =
      systemCall(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return file;
  char buffer[4 * PATH_MAX];
  size_t used = 0;
  bool isTooLong = false;
  long size = 0;
  while ((size = systemCall(SYS_read, file, buffer + used,
                            sizeof(buffer) - used)) > 0) {
    std::string_view rest(buffer, used + size);
    while (std::ranges::find(rest, '\n') != rest.end())
      if (std::string_view line = cut(rest, '\n');
          !std::exchange(isTooLong, false))
        visit(line);
    isTooLong |= rest.size() == sizeof(buffer);
    used = isTooLong ? 0 : rest.size();
    std::copy_n(rest.data(), used, buffer);
  }
  systemCall(SYS_close, file);
  return size;
}

/// What follows `root` in the path `group`, if the group lies beneath it.
static std::optional<std::string_view> findBeneath(std::string_view root,
                                                   std::string_view group) {
  if (root == "/")
    root = {};
  if (!group.starts_with(root))
    return std::nullopt;
  group.remove_prefix(root.size());
  // A group outside the process's namespace begins with "/..".
  if ((!group.empty() && group.front() != '/') || group == "/.." ||
      group.starts_with("/../"))
    return std::nullopt;
  return group;
}

void CpuLimit::locate(const char *groups, const char *mounts) {
  // The controller is in the unified hierarchy unless an older one has it.
  Path group;
  isUnified = true;
  forEachLine(groups, [&](std::string_view line) {
    cut(line, ':');
    const std::string_view controllers = cut(line, ':');
    if (listsCpu(controllers) || (controllers.empty() && isUnified)) {
      isUnified = controllers.empty();
      group = Path().append(line);
    }
  });

  folder[0] = '\0';
  if (group.view().empty())
    return;
  forEachLine(mounts, [&](std::string_view line) {
    for (int field = 0; field < 3; ++field)
      cut(line, ' ');
    const std::string_view root = cut(line, ' ');
    const std::string_view mountPoint = cut(line, ' ');
    while (!line.empty() && cut(line, ' ') != "-") {
    }
    const std::string_view type = cut(line, ' ');
    cut(line, ' '); // the source
    if (folder[0] ||
        (isUnified ? type != "cgroup2" : type != "cgroup" || !listsCpu(line)))
      return;
    if (std::optional rest =
            findBeneath(Path().appendEscaped(root).view(), group.view()))
      std::copy_n(Path().appendEscaped(mountPoint).append(*rest).data(),
                  sizeof(folder), folder);
  });
}

std::optional<int64_t> CpuLimit::read() const {
  if (!folder[0])
    return unlimited;
  // The quota, which is "max" or -1 if there is none, and then the period.
  int64_t numbers[2] = {};
  size_t count = 0;
  auto readNumbers = [&](std::string_view name) {
    const long error = forEachLine(
        Path().append(folder).append(name).data(), [&](std::string_view line) {
          while (!line.empty() && count < std::size(numbers))
            numbers[count++] = parseInt(cut(line, ' ')).value_or(0);
        });
    // A group has no such file unless the controller is enabled for it.
    return error == 0 || error == -ENOENT;
  };
  if (isUnified ? !readNumbers("/cpu.max")
                : !readNumbers("/cpu.cfs_quota_us") ||
                      !readNumbers("/cpu.cfs_period_us"))
    return std::nullopt;
  const auto [quota, period] = numbers;
  return quota > 0 && period > 0 ? (quota - 1) / period + 1 : unlimited;
}

} // namespace rt
