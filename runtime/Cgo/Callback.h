// Calls between Go and C. docs/cgo.md has the design.

#ifndef GOMLIR_RUNTIME_CGO_CALLBACK_H
#define GOMLIR_RUNTIME_CGO_CALLBACK_H

#include "runtime/Sched/Thread.h"

namespace rt {

/// A request of C, on whose stack it lies, to run a Go function.
struct Callback {
  /// Null ends the goroutine of a thread that C created.
  void (*function)(void *);
  void *argument;
  bool isDone = false;
};

/// For a goroutine that a callback has resumed within its system call: runs it,
/// and waits within the system call again until C resumes the goroutine.
void serveCallback(Thread &thread);

/// For C's side, with the goroutine in a system call: returns when it has
/// served `callback`.
void awaitCallback(Thread &thread, Goroutine &goroutine, Callback &callback);

/// Gives the calling thread, which C created, a record and a goroutine that is
/// in a system call. Both last until the thread exits.
Thread &adoptForeignThread();

/// Lets such threads call Go.
void admitForeignThreads();

/// While it lives, C++ that C has called can use the thread's state.
class ForeignScope {
public:
  ForeignScope() {
#if defined(__aarch64__)
    asm volatile("mov %0, x28" : "=r"(saved));
#elif defined(__riscv)
    asm volatile("mv %0, x27" : "=r"(saved));
#endif
    bindThreadState();
  }
  ForeignScope(const ForeignScope &) = delete;
  ~ForeignScope() {
#if defined(__aarch64__)
    asm volatile("mov x28, %0" : : "r"(saved) : "memory");
#elif defined(__riscv)
    asm volatile("mv x27, %0" : : "r"(saved) : "memory");
#endif
  }

private:
  /// What C had in the register that we reserve.
  [[maybe_unused]] uintptr_t saved = 0;
};

} // namespace rt

#endif // GOMLIR_RUNTIME_CGO_CALLBACK_H
