// Starting a process. Package syscall expects vfork: the child shares the
// parent's memory, and goes on in the calling goroutine's frames until it
// execs. Compiled code does not allow for a call that returns twice, so the
// parent puts those frames back as they were before it returns in turn.

#include "runtime/Base/Syscall.h"
#include "runtime/Base/Vector.h"
#include "runtime/Sched/Scheduler.h"
#include "runtime/Signal/Signal.h"

#include <linux/sched.h>
#include <sched.h>

#include <cerrno>

namespace rt {
namespace {

/// The live part of the stack of a goroutine that is within onSystemStack.
class StackSnapshot {
public:
  explicit StackSnapshot(Context &context) : context(context), saved(context) {
    forEachWord([&](uintptr_t &word) { words.push(word); });
  }
  StackSnapshot(const StackSnapshot &) = delete;
  ~StackSnapshot() { words.release(); }

  void restore() {
    context = saved;
    const uintptr_t *next = words.begin();
    forEachWord([&](uintptr_t &word) { word = *next++; });
    ThreadState &state = threadState();
    state.systemSp = 0;
    state.limit.store(context.segment->limit | state.preempt.load());
  }

private:
  template <typename Visit>
  void forEachWord(Visit &&visit) {
    uintptr_t sp = context.sp;
    for (Segment *segment = context.segment; segment;
         segment = segment->previous) {
      for (; sp < segment->top(); sp += wordSize)
        visit(*reinterpret_cast<uintptr_t *>(sp));
      visit(segment->previousSp);
      sp = segment->previousSp;
    }
  }

  Context &context;
  const Context saved;
  Vector<uintptr_t> words;
};

} // namespace

/// A forking goroutine is pinned, and its child sees the same variable.
static thread_local uint64_t maskBeforeFork;

/// Returns from the parent's `onSystemStack`, with a system stack of its own.
static int continueInChild(void *context) {
  resume(*static_cast<Context *>(context));
  return 0;
}

static long cloneSharingMemory(int flags, int *pidFile) {
  long result = 0;
  // Not every caller has done so, and the child must not enter the scheduler.
  pin();
  onSystemStack([&] {
    alignas(16) char childStack[32 << 10];
    StackSnapshot snapshot(*currentContext());
    int file = -1;
    long pid = clone(continueInChild, childStack + sizeof(childStack), flags,
                     currentContext(), &file);
    if (pid < 0)
      pid = -errno;
    snapshot.restore();
    result = pid;
    if (pid > 0 && (flags & CLONE_PIDFD))
      *pidFile = file;
  });
  if (result != 0)
    unpin();
  return result;
}

/// Does a clone or a clone3, and returns the kernel's result.
extern "C" long gort_fork(long number, long a, long b, long c) {
  if (number == SYS_clone && (a & CLONE_VM))
    return cloneSharingMemory(static_cast<int>(a), reinterpret_cast<int *>(c));

  // The rare forms copy the memory, and with it any lock of the pool of stacks.
  reserveSpareSegment();
  if (number == SYS_clone3)
    reinterpret_cast<clone_args *>(a)->flags &= ~uint64_t{CLONE_VM};
  return systemCall(number, a, b, c);
}

/// No handler may run in the child until they have been reset.
void beforeFork() GO_SYMBOL("syscall.runtime_BeforeFork");
void beforeFork() {
  pin();
  maskBeforeFork = exchangeSignalMask(UINT64_MAX);
}

void afterFork() GO_SYMBOL("syscall.runtime_AfterFork");
void afterFork() {
  exchangeSignalMask(maskBeforeFork);
  unpin();
}

void afterForkInChild() GO_SYMBOL("syscall.runtime_AfterForkInChild");
void afterForkInChild() {
  resetSignalHandlers();
  exchangeSignalMask(maskBeforeFork);
}

} // namespace rt
