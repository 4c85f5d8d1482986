// What package syscall needs in order to exec and to reach all threads.

#include "runtime/Base/Fatal.h"
#include "runtime/Base/Syscall.h"
#include "runtime/Sched/Scheduler.h"
#include "runtime/Sched/Thread.h"
#include "runtime/Sched/World.h"
#include "runtime/Signal/Signal.h"

#include <csignal>

namespace rt {

namespace {
/// A system call that each thread is to make, while the world is stopped.
struct Broadcast {
  const long *words = nullptr;
  long expected = 0;
  Event done;

  long call() const {
    return syscall6(words[0], words[1], words[2], words[3], words[4], words[5],
                    words[6]);
  }
};
} // namespace

static constinit Broadcast broadcast;
static std::atomic<Thread *> broadcastTarget;

void handleThreadSyscall() {
  Thread *target = broadcastTarget.load();
  if (!target || !pthread_equal(pthread_self(), target->handle))
    return;
  check(broadcast.call() == broadcast.expected,
        "AllThreadsSyscall6 results differ between threads; runtime corrupted");
  broadcastTarget.store(nullptr);
  broadcast.done.signal();
}

static void repeatOnOtherThreads(Thread *threads) {
  for (Thread *thread = threads; thread; thread = thread->nextLiving) {
    if (thread == currentThread())
      continue;
    broadcastTarget.store(thread);
    pthread_kill(thread->handle, threadSyscallSignal);
    broadcast.done.wait();
  }
}

extern "C" {

/// Returns the kernel's result.
long gort_syscall(long number, long a, long b, long c, long d, long e, long f) {
  return syscall6(number, a, b, c, d, e, f);
}

/// `words` holds the number and six arguments.
long gort_syscall_on_all_threads(const long *words) {
  StoppedWorld stopped;
  Thread *threads = freezeThreads();
  broadcast.words = words;
  const long result = broadcast.expected = broadcast.call();
  if (!isSyscallError(result))
    onSystemStack([&] { repeatOnOtherThreads(threads); });
  thawThreads();
  return result;
}

/// Creating a thread fails while another is in execve.
void beforeExec() GO_SYMBOL("syscall.runtime_BeforeExec");
void beforeExec() { freezeThreads(); }

void afterExec() GO_SYMBOL("syscall.runtime_AfterExec");
void afterExec() { thawThreads(); }

[[noreturn]] void gort_exit(int status) { exitProcess(status); }

} // extern "C"

} // namespace rt
