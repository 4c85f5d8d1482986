// What a goroutine and a thread need in order to run Go code, and the switches
// between stacks. docs/runtime/stacks.md has the design.
//
// C++ that Go calls runs on the goroutine's stack without a check. It may use
// `nativeStackBudget` bytes there, callees included; more takes onSystemStack.
// C++ may call Go on a goroutine's stack, but never on the system stack.

#ifndef GOMLIR_RUNTIME_STACK_CONTEXT_H
#define GOMLIR_RUNTIME_STACK_CONTEXT_H

#include "runtime/Stack/Layout.h"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace rt {

struct Frame;
struct Goroutine;
struct Panic;
struct Thread;

constexpr size_t nativeStackBudget = 640;

/// GORT_STACK_SLACK or more, and fixed before any goroutine starts.
[[gnu::visibility("hidden")]] extern constinit size_t stackSlack;

/// One piece of a goroutine's stack. This header lies at the top of the piece,
/// so its address is the initial stack pointer.
struct alignas(16) Segment {
  uintptr_t limit;
  Segment *previous;
  /// A larger segment that is not in use, or null.
  Segment *next;
  /// The lowest live address of `previous`.
  uintptr_t previousSp;

  uintptr_t base() const { return limit - stackSlack; }
  uintptr_t top() const { return reinterpret_cast<uintptr_t>(this); }
  size_t size() const { return top() + sizeof(Segment) - base(); }
  bool contains(uintptr_t address) const {
    return base() <= address && address <= top();
  }
};

/// The state of a goroutine that entered a system call.
struct Capture {
#ifdef __x86_64__
  static constexpr size_t numRegisters = 5;
#else
  static constexpr size_t numRegisters = 23;
#endif
  /// Zero outside system calls.
  uintptr_t sp;
  uintptr_t fp;
  uintptr_t pc;
  uintptr_t registers[numRegisters];
};

/// A goroutine's stack and panics. It is the first base of Goroutine, and is
/// valid when zeroed.
struct Context {
  /// Where the registers are saved while the goroutine is not on its stack.
  uintptr_t sp = 0;
  Segment *segment = nullptr;
  /// The newest function that defers calls.
  Frame *frame = nullptr;
  /// The newest panic or Goexit in progress.
  Panic *panic = nullptr;
  Capture capture = {};
  bool panicOnFault = false;
};

/// The per-thread words that compiled code reads.
struct ThreadState {
  /// The current segment's limit, or all ones to stop the next stack check.
  std::atomic<uintptr_t> limit;
  /// All ones if the goroutine is asked to yield, and otherwise zero.
  std::atomic<uintptr_t> preempt;
  /// The running goroutine, also within onSystemStack; null between goroutines.
  Context *context;
  /// Where the system stack was left; zero while the thread is on it.
  uintptr_t systemSp;
  /// The heap's cache for inline allocation.
  void *allocator;
  /// The scheduler's record of this thread.
  Thread *thread;
};

extern "C" {
extern constinit thread_local ThreadState gort_thread
    __attribute__((tls_model("initial-exec")));
void gort_switch(Context *from, Context *to);
void gort_resume(Context *to);
void gort_suspend(Context *from);
void gort_on_system_stack(void *argument, void (*function)(void *));

/// Supplied by the scheduler. A goroutine that was asked to yield calls it at a
/// safepoint, on its own stack, after the request is cleared. It may decline.
void gort_preempted();

/// Supplied by the scheduler. `runtime.entersyscall` fills the goroutine's
/// Capture and then jumps here. See also `releaseCapture`.
void gort_enter_syscall();
}

#ifdef __x86_64__
/// Where each thread has its state, from the base of %fs.
inline uintptr_t threadStateOffset() {
  uintptr_t offset;
  asm("mov gort_thread@gottpoff(%%rip), %0" : "=r"(offset));
  return offset;
}
#endif

/// The running thread's state. A goroutine must ask again after anything that
/// may have moved it to another thread.
inline ThreadState &threadState() {
  ThreadState *state;
#if defined(__x86_64__)
  asm volatile("add %%fs:0, %0"
               : "=r"(state)
               : "0"(threadStateOffset())
               : "cc");
#elif defined(__aarch64__)
  asm volatile("mov %0, x28" : "=r"(state));
#else
  asm volatile("mv %0, x27" : "=r"(state));
#endif
  return *state;
}

/// The word at `Offset` of the running thread's state, in one instruction.
template <typename T, size_t Offset>
T loadThreadState() {
#if defined(__x86_64__)
  T value;
  asm volatile("mov %%fs:%c1(%2), %0"
               : "=r"(value)
               : "i"(Offset), "r"(threadStateOffset())
               : "memory");
  return value;
#else
  return *reinterpret_cast<T *>(reinterpret_cast<char *>(&threadState()) +
                                Offset);
#endif
}

inline Context *currentContext() {
  return loadThreadState<Context *, GORT_THREAD_CONTEXT>();
}

inline Goroutine *currentGoroutine() {
  return reinterpret_cast<Goroutine *>(currentContext());
}

inline Thread *currentThread() {
  return loadThreadState<Thread *, offsetof(ThreadState, thread)>();
}

/// Makes `threadState` work. A thread calls it first, and so does a signal
/// handler, as it may have interrupted code that uses the reserved register.
inline ThreadState &bindThreadState() {
#if defined(__aarch64__)
  asm volatile("mov x28, %0" : : "r"(&gort_thread) : "memory");
#elif defined(__riscv)
  asm volatile("mv x27, %0" : : "r"(&gort_thread) : "memory");
#endif
  return gort_thread;
}

/// Lasts for the whole of a signal handler, whose stack serves as the system
/// stack meanwhile.
class SignalScope {
public:
  SignalScope() : state(bindThreadState()), systemSp(state.systemSp) {
    state.systemSp = 0;
  }
  SignalScope(const SignalScope &) = delete;
  ~SignalScope() { state.systemSp = systemSp; }

private:
  ThreadState &state;
  uintptr_t systemSp;
};

/// Readies `context` to call `entry` when it is first switched to, keeping the
/// stack of an earlier life if it has one. If `entry` returns, the goroutine
/// calls `gort_goroutine_exit`.
void prepareContext(Context &context, void (*entry)());

/// Frees the stack of a goroutine that has ended and is no longer on it.
void releaseStack(Context &context);

/// Frees the segments that a stopped or ended goroutine is not using.
void trimStack(Context &context);

/// Gives the running goroutine a spare segment, so that modest growth takes no
/// lock. A thread calls it before it forks.
void reserveSpareSegment();

/// Supplied by the scheduler: ends the running goroutine, from its own stack.
/// Goexit calls it too, after the deferred calls.
extern "C" [[noreturn]] void gort_goroutine_exit();

// In each switch, the side that is left is wholly saved before the other side
// runs, and not sooner: only the other side may hand it to another thread.

/// From the system stack, runs `to` until some goroutine calls `suspend`.
inline void resume(Context &to) { gort_resume(&to); }

/// From the running goroutine, returns from the thread's `resume`.
inline void suspend(Context &self) { gort_suspend(&self); }

/// From the running goroutine, goes straight to another.
inline void switchTo(Context &self, Context &to) { gort_switch(&self, &to); }

/// Calls `function` on the system stack, directly if the thread is already on
/// it. It may block the thread but not switch goroutines. Meanwhile the calling
/// goroutine can be scanned and traced as if it were stopped.
template <typename Function>
void onSystemStack(Function &&function) {
  gort_on_system_stack(
      const_cast<void *>(static_cast<const void *>(&function)), [](void *f) {
        (*static_cast<std::remove_reference_t<Function> *>(f))();
      });
}

/// Asks whichever goroutine runs on a thread to call `gort_preempted` soon. The
/// request outlives switches. If it races with one, only loops may notice it,
/// so a caller that waits must repeat it now and then.
inline void requestPreemption(ThreadState &state) {
  state.preempt.store(UINTPTR_MAX, std::memory_order_release);
  state.limit.store(UINTPTR_MAX, std::memory_order_release);
}

/// A safepoint, for C++ that runs long on a goroutine's stack: yields if the
/// thread was asked to.
void honourPreemption();

/// Ends what `runtime.entersyscall` began. Call it once the goroutine may run
/// Go code again, so that no collector is reading the capture.
inline void releaseCapture(Context &context) { context.capture.sp = 0; }

/// Calls `visit(begin, end)` on each range of words that may hold a live
/// pointer, registers included. The goroutine is switched out, within
/// onSystemStack or in a system call.
template <typename Visit>
void forEachStackRange(const Context &context, Visit &&visit) {
  using Words = const uintptr_t *;
  uintptr_t sp = context.sp;
  if (const Capture &capture = context.capture; capture.sp) {
    sp = capture.sp;
    visit(Words(capture.registers), capture.registers + Capture::numRegisters);
  }
  for (Segment *segment = context.segment; segment;
       segment = segment->previous) {
    // The way out of a system call may have entered a newer segment.
    if (!segment->contains(sp))
      continue;
    visit(reinterpret_cast<Words>(sp), reinterpret_cast<Words>(segment));
    sp = segment->previousSp;
  }
}

} // namespace rt

#endif // GOMLIR_RUNTIME_STACK_CONTEXT_H
