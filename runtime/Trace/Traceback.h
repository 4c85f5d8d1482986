// Tracebacks in gc's format, on standard error. All of these work on any stack.

#ifndef GOMLIR_RUNTIME_TRACE_TRACEBACK_H
#define GOMLIR_RUNTIME_TRACE_TRACEBACK_H

#include "runtime/Base/Fatal.h"

#include <cstdint>

namespace rt {

/// Who is to blame for the end of the program, which decides how much is shown.
enum class Blame : uint8_t {
  /// An unrecovered panic: the running goroutine.
  Panic,
  /// A fatal error of the program, such as a deadlock: the running goroutine,
  /// or all if none runs.
  Program,
  /// A broken invariant, an exhausted resource or a signal: every goroutine,
  /// with the runtime's own frames.
  Runtime,
};

/// Spells a signal that ends a program with tracebacks, as "SIGQUIT: quit".
const char *describeSignal(int signal);

/// Prints the line "[signal ...]".
void printFault(int signal, int code, uintptr_t address, uintptr_t pc);

/// Prints the tracebacks that GOTRACEBACK asks for and exits with status 2. The
/// caller has printed the cause. `signalContext` is a handler's ucontext_t.
[[noreturn]] void dieWithTraceback(Blame blame,
                                   const void *signalContext = nullptr);

} // namespace rt

#endif // GOMLIR_RUNTIME_TRACE_TRACEBACK_H
