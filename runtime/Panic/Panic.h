// Raising panics from C++. These run on a goroutine's stack with no lock held.
// C++ frames are unwound without running destructors.
//
// Go files of package runtime simply call panic, throw(string) or
// fatal(string).

#ifndef GOMLIR_RUNTIME_PANIC_PANIC_H
#define GOMLIR_RUNTIME_PANIC_PANIC_H

#include <csignal>
#include <cstdint>
#include <string_view>

namespace rt {

extern "C" {
[[noreturn]] void gort_panic_plain(const char *text, int64_t length);
[[noreturn]] void gort_panic_error(const char *text, int64_t length);
}

/// Panics with a runtime.Error whose message is the literal `text`.
[[noreturn]] inline void panicPlain(std::string_view text) {
  gort_panic_plain(text.data(), static_cast<int64_t>(text.size()));
}

/// Likewise, with "runtime error: " before the text.
[[noreturn]] inline void panicError(std::string_view text) {
  gort_panic_error(text.data(), static_cast<int64_t>(text.size()));
}

/// Handles a SIGSEGV, SIGBUS, SIGFPE or SIGILL that an instruction caused,
/// within a SignalScope. Either it ends the program, or it edits `context` so
/// that the goroutine panics when the handler returns.
void handleFault(int signal, const siginfo_t &info, void *context);

} // namespace rt

#endif // GOMLIR_RUNTIME_PANIC_PANIC_H
