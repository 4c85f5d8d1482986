#ifndef GOMLIR_RUNTIME_BASE_FATAL_H
#define GOMLIR_RUNTIME_BASE_FATAL_H

#include <string_view>

namespace rt {

/// Prints "fatal error: MESSAGE", calls the reporter and exits with status 2.
[[noreturn, gnu::cold]] void fatal(std::string_view message);

/// Makes this the only thread that prints from now on, and copies what it
/// prints to the file of debug.SetCrashOutput. Call it before printing any
/// lines that precede `fatal`.
void beginDying();

/// Sets that file, or none if negative. Returns the previous one.
int64_t exchangeCrashDescriptor(int64_t descriptor);

/// Sets what prints the tracebacks of a fatal error. It may end the process.
void setFatalReporter(void (*reporter)());

/// Ends the process at once.
[[noreturn]] void exitProcess(int status);

/// Checks one of the runtime's own invariants, in every build.
inline void check(bool condition, std::string_view message) {
  if (!condition) [[unlikely]]
    fatal(message);
}

} // namespace rt

#endif // GOMLIR_RUNTIME_BASE_FATAL_H
