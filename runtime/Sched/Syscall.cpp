// System calls of Go code. The thread keeps its processor, on loan: the monitor
// may take it, and the world counts as stopped without it.

#include "runtime/Heap/Barrier.h"
#include "runtime/Sched/Processor.h"

namespace rt {

static uintptr_t syscallState(Thread &thread) {
  return reinterpret_cast<uintptr_t>(&thread);
}

void gort_enter_syscall() {
  Thread &thread = *currentThread();
  Processor &processor = *thread.processor;
  Goroutine &self = *currentGoroutine();
  self.since = recentTime;
  self.status.store(Status::Syscall, std::memory_order_relaxed);
  processor.syscalls += 1;
  // Publishes the processor and the goroutine's capture.
  processor.state.store(syscallState(thread), std::memory_order_release);
}

static bool tryReclaim(Thread &thread, Processor::State state) {
  uintptr_t expected = syscallState(thread);
  return thread.processor &&
         thread.processor->state.compare_exchange_strong(expected, state);
}

void expectLongSyscall() {
  Thread &thread = *currentThread();
  if (!tryReclaim(thread, Processor::Idle))
    return;
  noteDetachedSyscall();
  handOver(detachProcessor(thread));
}

[[gnu::noinline]] static void findProcessor(Thread &thread, Goroutine &self) {
  thread.processor = nullptr;
  honourFreeze();
  if (finishDetachedSyscall(thread, self))
    honourWorldStop(thread);
  else
    leaveThread(thread, self);
}

void exitSyscall() {
  Thread &thread = *currentThread();
  Goroutine &self = *currentGoroutine();
  if (tryReclaim(thread, Processor::Running)) [[likely]]
    honourWorldStop(thread);
  else
    findProcessor(thread, self);
  heap::admit(self);
  self.status.store(Status::Running, std::memory_order_relaxed);
  releaseCapture(self);
}

} // namespace rt
