#include "test/unit/Sched/Harness.h"

#include "runtime/Base/Fatal.h"
#include "runtime/Base/Lock.h"
#include "runtime/Heap/Heap.h"
#include "runtime/Sched/Thread.h"

#include <cstdlib>
#include <memory>
#include <mutex>
#include <thread>

// What package runtime would supply.
namespace rt {
void clearCaches() GO_SYMBOL("runtime.clearCaches");
void clearCaches() {}
extern "C" void gort_assist(size_t);
void assistCollector(size_t) GO_SYMBOL("runtime.assistCollector");
void assistCollector(size_t bytes) { gort_assist(bytes); }
void offerToYield() GO_SYMBOL("runtime.offerToYield");
void offerToYield() { rt::honourPreemption(); }
void enterSyscall() GO_SYMBOL("runtime.entersyscall");
} // namespace rt

extern "C" {
void gort_panic_plain(const char *text, int64_t length) {
  rt::fatal(rt::String{text, length}.view());
}
void gort_panic_fault(uintptr_t) { rt::fatal("fault"); }
void gort_semaphore_acquire(std::atomic<uint32_t> *, bool, rt::WaitReason);
void gort_semaphore_release(std::atomic<uint32_t> *, bool);
}

namespace rt::test {

using Body = std::function<void()>;

static const Body *job;
static Event jobIsSet;
static Event jobIsDone;

void inSyscall(const Body &body) {
  enterSyscall();
  body();
  exitSyscall();
}

static void serveJobs() {
  finishInitialization();
  for (;;) {
    inSyscall([] { jobIsSet.wait(); });
    (*job)();
    jobIsDone.signal();
  }
}

void runInScheduler(uint32_t processors, const Body &body) {
  static std::once_flag once;
  std::call_once(once, [] {
    std::thread([] {
      heap::initialize();
      runScheduler({reinterpret_cast<void *>(serveJobs)});
    }).detach();
  });
  const Body whole = [&] {
    setProcessorCount(processors);
    body();
  };
  job = &whole;
  jobIsSet.signal();
  jobIsDone.wait();
}

/// C++ cannot read the closure register, so the body travels as the labels.
static void runLabels() {
  auto *body = static_cast<Body *>(currentGoroutine()->roots.labels);
  (*body)();
  onSystemStack([&] { delete body; });
}

void go(Body body) {
  static const FuncValue function = {reinterpret_cast<void *>(runLabels)};
  Origin origin = Origin::at(nullptr);
  onSystemStack([&] { origin.labels = new Body(std::move(body)); });
  spawn(function, origin);
}

void forkJoin(int count, const std::function<void(int)> &body) {
  struct {
    const std::function<void(int)> &body;
    std::atomic<uint32_t> finished;
  } group = {body, 0};
  for (int i = 0; i < count; ++i) {
    go([&group, i] {
      group.body(i);
      release(group.finished);
    });
  }
  for (int i = 0; i < count; ++i)
    acquire(group.finished);
}

void pollPreemption() {
  if (threadState().preempt.exchange(0))
    gort_preempted();
}

void acquire(std::atomic<uint32_t> &semaphore) {
  gort_semaphore_acquire(&semaphore, false, WaitReason::Semaphore);
}

void release(std::atomic<uint32_t> &semaphore) {
  gort_semaphore_release(&semaphore, false);
}

INSTANTIATE_TEST_SUITE_P(Processors, SchedulerTest, testing::Values(1, 2, 64),
                         testing::PrintToStringParamName());

} // namespace rt::test
