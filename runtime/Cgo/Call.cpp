// C runs on the system stack, while its goroutine is in a system call. The two
// stacks are coroutines: a callback resumes the goroutine where it left for C.

#include "runtime/Base/Environment.h"
#include "runtime/Base/Fatal.h"
#include "runtime/Cgo/Callback.h"
#include "runtime/Sched/Processor.h"

#include <cerrno>
#include <utility>

namespace rt {

void runCallback(const FuncValue *function, void *argument, bool isAllowed)
    GO_SYMBOL("runtime.cgocallback");

void serveCallback(Thread &thread) {
  Goroutine &self = *currentGoroutine();
  Callback &callback = *std::exchange(thread.callback, nullptr);
  exitSyscall();
  if (!callback.function)
    gort_goroutine_exit();
  const bool isHidden = self.isSystem && thread.isForeign;
  if (isHidden)
    setSystem(false);
  const FuncValue function = {reinterpret_cast<void *>(callback.function)};
  runCallback(&function, callback.argument,
              !std::exchange(self.forbidsCallbacks, false));
  if (isHidden)
    setSystem(true);
  enterSyscall();
  callback.isDone = true;
  suspend(self);
}

void awaitCallback(Thread &thread, Goroutine &goroutine, Callback &callback) {
  thread.callback = &callback;
  thread.callbackStacks += 1;
  updateLock(thread, goroutine);
  enterGoroutine(goroutine);
  while (!callback.isDone && !thread.mustExit)
    execute(thread, awaitLockedGoroutine(thread));
  if (thread.mustExit) {
    check(!callback.function, "runtime.Goexit called in a thread that was not "
                              "created by the Go runtime");
    return;
  }
  thread.callbackStacks -= 1;
  updateLock(thread, goroutine);
  threadState().context = &goroutine;
}

namespace {
struct Call {
  int (*function)(void *);
  void *argument;
  int result = 0;
  bool hasCalledBack = false;
  uintptr_t systemSp = 0;
};
} // namespace

/// The registers that the goroutine saved when it left for C are gone, so the
/// system stack cannot simply return to it.
[[gnu::noinline]] static void returnAfterCallbacks(const Call &call) {
  threadState().systemSp = call.systemSp;
  Context abandoned;
  switchTo(abandoned, *currentContext());
}

extern "C" {

int gort_call_c(int (*function)(void *), void *argument) {
  Thread &thread = *currentThread();
  thread.processor->cgoCalls += 1;
  Call call = {.function = function,
               .argument = argument,
               .systemSp = loadThreadState<uintptr_t, GORT_THREAD_SYSTEM_SP>()};
  enterSyscall();
  gort_on_system_stack(&call, [](void *opaque) {
    Call &call = *static_cast<Call *>(opaque);
    call.result = call.function(call.argument);
    if (call.hasCalledBack) [[unlikely]]
      returnAfterCallbacks(call);
  });
  while (thread.callback) [[unlikely]] {
    call.hasCalledBack = true;
    thread.outerSystemSp = call.systemSp;
    serveCallback(thread);
  }
  exitSyscall();
  return call.result;
}

/// Where the system stack was before the C that has just called back, or zero
/// if C owns the whole of it.
uintptr_t gort_stack_before_c() {
  return std::exchange(currentThread()->outerSystemSp, 0);
}

/// Drops the frames of C that a panic or Goexit passes.
void gort_abandon_c(uintptr_t stackBefore) {
  if (!stackBefore)
    return;
  Thread &thread = *currentThread();
  threadState().systemSp = stackBefore;
  thread.callbackStacks -= 1;
  updateLock(thread, *currentGoroutine());
}

void gort_forbid_callbacks(bool forbids) {
  currentGoroutine()->forbidsCallbacks = forbids;
}

/// Calls a function of libc that returns -1 when it fails, and gives its errno.
int64_t gort_call_libc(int (*function)(long, long, long), long a, long b,
                       long c) {
  auto call = [&] { return function(a, b, c) == -1 ? errno : 0; };
  return gort_call_c(
      [](void *opaque) { return (*static_cast<decltype(call) *>(opaque))(); },
      &call);
}

int64_t gort_cgo_call_count() {
  int64_t count = 0;
  for (Processor *processor : allProcessors())
    count += processor->cgoCalls;
  return count;
}

bool gort_uses_cgo() { return host.usesCgo; }

// What the C files of `go tool cgo` call.

void crosscall(void (*function)(void *), void *argument)
    GO_SYMBOL("crosscall2");
void crosscall(void (*function)(void *), void *argument) {
  const ForeignScope scope;
  Thread &thread = currentThread() ? *currentThread() : adoptForeignThread();
  Goroutine *goroutine = currentGoroutine();
  check(goroutine && goroutine->status == Status::Syscall &&
            !threadState().systemSp,
        "C called Go, but was not itself called through cgo");
  Callback callback = {function, argument};
  awaitCallback(thread, *goroutine, callback);
}

/// `adoptForeignThread` does the waiting.
uintptr_t awaitRuntime() GO_SYMBOL("_cgo_wait_runtime_init_done");
uintptr_t awaitRuntime() { return 0; }

void releaseContext(uintptr_t) GO_SYMBOL("_cgo_release_context");
void releaseContext(uintptr_t) {}

/// Callers only ask how far the stack has moved, and ours never do.
void *topOfStack() GO_SYMBOL("_cgo_topofstack");
void *topOfStack() { return nullptr; }

} // extern "C"

} // namespace rt
