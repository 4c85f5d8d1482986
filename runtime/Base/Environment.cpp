#include "runtime/Base/Environment.h"

#include "runtime/Base/Memory.h"

#include <unistd.h>

#include <algorithm>
#include <charconv>

namespace rt {

constinit Host host = {};

static std::string_view defaultSettings;
static char **frozenEnvironment;

char **freezeEnvironment() {
  size_t count = 0;
  while (environ && environ[count])
    ++count;
  frozenEnvironment = static_cast<char **>(
      allocatePermanent((count + 1) * sizeof(char *), alignof(char *)));
  std::copy_n(environ, count, frozenEnvironment);
  return frozenEnvironment;
}

std::string_view getEnv(const char *name) {
  const std::string_view wanted = name;
  for (char **next = frozenEnvironment ? frozenEnvironment : environ;
       next && *next; ++next)
    if (std::string_view entry = *next;
        entry.starts_with(wanted) && (*next)[wanted.size()] == '=')
      return *next + wanted.size() + 1;
  return "";
}

std::string_view cut(std::string_view &text, char separator) {
  std::string_view head(text.begin(), std::ranges::find(text, separator));
  text.remove_prefix(std::min(head.size() + 1, text.size()));
  return head;
}

std::optional<int64_t> parseInt(std::string_view text) {
  int64_t value = 0;
  auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end())
    return std::nullopt;
  return value;
}

void setDefaultDebugSettings(std::string_view settings) {
  defaultSettings = settings;
}

int64_t debugSetting(std::string_view name, int64_t fallback) {
  // The last mention wins.
  for (std::string_view list : {defaultSettings, getEnv("GODEBUG")}) {
    while (!list.empty()) {
      std::string_view item = cut(list, ',');
      if (cut(item, '=') == name)
        fallback = parseInt(item).value_or(fallback);
    }
  }
  return fallback;
}

} // namespace rt
