// Tracebacks in gc's format, on standard error. All of these work on any stack.

#ifndef GOMLIR_RUNTIME_TRACE_TRACEBACK_H
#define GOMLIR_RUNTIME_TRACE_TRACEBACK_H

#include <cstdint>

namespace rt {

/// Who is to blame for the end of the program, which decides how much is shown.
enum class Blame : uint8_t {
  /// An unrecovered panic: the running goroutine.
  Panic,
  /// A fatal error of the program, such as a deadlock.
  Program,
  /// A broken invariant: every goroutine, with the runtime's own frames.
  Runtime,
};

/// Makes this the only thread that prints from now on, and copies what it
/// prints to the file of debug.SetCrashOutput.
void beginDying();

/// Prints the tracebacks that GOTRACEBACK asks for and exits with status 2. The
/// caller has printed the cause. `signalContext` is a handler's ucontext_t.
[[noreturn]] void dieWithTraceback(Blame blame,
                                   const void *signalContext = nullptr);

} // namespace rt

#endif // GOMLIR_RUNTIME_TRACE_TRACEBACK_H
