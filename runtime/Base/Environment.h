// The environment that the process started with.

#ifndef GOMLIR_RUNTIME_BASE_ENVIRONMENT_H
#define GOMLIR_RUNTIME_BASE_ENVIRONMENT_H

#include <cstdint>
#include <optional>
#include <string_view>

namespace rt {

/// What shares the process with Go. It is fixed before the runtime starts.
struct Host {
  /// C may have threads and signal handlers, and may call Go.
  bool usesCgo;
  /// The program is C's, and Go is a library in it.
  bool isLibrary;
  /// One of LLVM's sanitizers intercepts libc.
  bool hasSanitizer;
};
extern constinit Host host;

/// Keeps the environment as it is now, since C may change it at any time.
char **freezeEnvironment();

/// Returns the empty string if the variable is not set.
std::string_view getEnv(const char *name);

/// Removes and returns what precedes `separator`, and removes that too.
std::string_view cut(std::string_view &text, char separator);

/// Parses a whole string as a decimal number.
std::optional<int64_t> parseInt(std::string_view text);

/// Sets the GODEBUG settings that the program was built with.
void setDefaultDebugSettings(std::string_view settings);

/// The value of a numeric setting in GODEBUG, or else among the defaults.
int64_t debugSetting(std::string_view name, int64_t fallback = 0);

} // namespace rt

#endif // GOMLIR_RUNTIME_BASE_ENVIRONMENT_H
