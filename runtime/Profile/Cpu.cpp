// The CPU profile. Each thread has a timer that counts its own processor time
// and sends it SIGPROF, and the handler logs the thread's stack. The process's
// timer stands in for a thread that could get none: alone, it would merge the
// signals of many busy threads.

#include "runtime/Base/Clock.h"
#include "runtime/Base/Environment.h"
#include "runtime/Base/Lock.h"
#include "runtime/Base/Syscall.h"
#include "runtime/Heap/Roots.h"
#include "runtime/Profile/Profile.h"
#include "runtime/Sched/Thread.h"
#include "runtime/Signal/Signal.h"
#include "runtime/Trace/Location.h"
#include "runtime/Trace/Symbols.h"
#include "runtime/Trace/Walk.h"

#include <sys/time.h>

#include <algorithm>
#include <ctime>
#include <utility>

namespace rt::profile {

static constexpr size_t logCapacity = size_t{1} << 16;
static constexpr size_t sampleDepth = 128;

/// Nanoseconds between samples, or zero. Set under the lock of `freezeThreads`.
static std::atomic<int64_t> interval;

static Mutex logLock;
/// Each sample is its length, its labels, a count and a stack, as in package
/// pprof except for the labels.
static uintptr_t samples[logCapacity];
static size_t logLength;
static uint64_t lostSamples;

namespace {
/// Locks the log outside the handler, which must not interrupt the holder.
class [[nodiscard]] LogGuard {
public:
  LogGuard() : mask(exchangeSignalMask(UINT64_MAX)) { logLock.lock(); }
  LogGuard(const LogGuard &) = delete;
  ~LogGuard() {
    logLock.unlock();
    exchangeSignalMask(mask);
  }

private:
  uint64_t mask;
};
} // namespace

void startCpuTimer(Thread &thread) {
  const int64_t period = interval.load();
  if (period == 0 || thread.id == 0)
    return;
  // The kernel's encoding of a thread's clock; see CPUCLOCK_PERTHREAD_MASK.
  const int clock = ~thread.id * 8 + 6;
  sigevent event = {.sigev_signo = SIGPROF, .sigev_notify = SIGEV_THREAD_ID};
  event._sigev_un._tid = thread.id;
  int timer = -1;
  if (systemCall(SYS_timer_create, clock, &event, &timer) != 0)
    return;
  // A random start gives a thread that runs briefly its fair chance.
  const int64_t first = 1 + currentThread()->random.below(period);
  const itimerspec setting = {toTimespec(period), toTimespec(first)};
  systemCall(SYS_timer_settime, timer, 0, &setting, nullptr);
  thread.cpuTimer = timer;
}

void stopCpuTimer(Thread &thread) {
  if (thread.cpuTimer >= 0)
    systemCall(SYS_timer_delete, thread.cpuTimer.get());
  thread.cpuTimer = -1;
}

static void append(void *labels, uint64_t count,
                   std::span<const uintptr_t> stack) {
  const size_t length = 3 + stack.size();
  LockGuard guard(logLock);
  // The reader needs room for the record of what was lost.
  if (logLength + length + 4 > logCapacity) {
    lostSamples += count;
    return;
  }
  uintptr_t *sample = samples + logLength;
  sample[0] = length;
  sample[1] = reinterpret_cast<uintptr_t>(labels);
  sample[2] = count;
  std::ranges::copy(stack, sample + 3);
  logLength += length;
}

/// Stores the frames of the runtime that were interrupted, and then those of
/// `goroutine`, which may be null. Returns their number.
static size_t collectSample(const InterruptedFrame &interrupted,
                            const Goroutine *goroutine,
                            std::span<uintptr_t> room) {
  const Segment *segment =
      goroutine ? findSegment(*goroutine, interrupted.sp) : nullptr;
  uintptr_t top = segment ? segment->top() : 0;
  // A switch may have left the stack pointer in some other goroutine's stack.
  constexpr size_t maxSystemStackUse = size_t{128} << 10;
  if (const Thread *thread = currentThread();
      !segment && thread &&
      thread->systemStackTop - interrupted.sp < maxSystemStackUse)
    top = thread->systemStackTop;

  size_t depth = 0;
  FrameRecord frame = findCaller(interrupted, top);
  if (goroutine && Location::find(interrupted.pc)) {
    depth = collectStack(*goroutine, {0, interrupted.pc + 1}, room).size();
  } else {
    // Without cgo, nothing runs outside the program's text but the vDSO's
    // clock.
    room[depth++] = 1 + (isInProgramText(interrupted.pc) || host.usesCgo
                             ? interrupted.pc
                             : reinterpret_cast<uintptr_t>(clock_gettime));
    while (depth < room.size() / 2 && isInProgramText(frame.pc) &&
           !Location::find(frame.pc - 1)) {
      room[depth++] = frame.pc;
      const bool isReadable =
          frame.fp % wordSize == 0 &&
          ((interrupted.sp < frame.fp && frame.fp < top) ||
           (goroutine && isOnStackOf(*goroutine, frame.fp)));
      frame = isReadable ? FrameRecord::at(frame.fp) : FrameRecord{};
    }
    // Some of libc keeps no frame pointer.
    if (goroutine && !segment && !Location::find(frame.pc - 1))
      frame = stoppedFrame(*goroutine);
  }
  if (goroutine)
    depth += collectStack(*goroutine, frame, room.subspan(depth)).size();
  return depth;
}

bool sampleCpu(const siginfo_t &info, const void *signalContext) {
  if (interval.load() == 0)
    return false;
  const Thread *thread = currentThread();
  const bool isOwnTimer = info.si_code == SI_TIMER;
  if (!isOwnTimer && thread && thread->cpuTimer >= 0)
    return true;

  const Goroutine *goroutine = currentGoroutine();
  // A goroutine that is ending may be losing its stack to its successor.
  if (goroutine && goroutine->isDead())
    goroutine = nullptr;
  uintptr_t room[sampleDepth];
  const size_t depth =
      collectSample(InterruptedFrame::of(signalContext), goroutine, room);
  append(goroutine ? goroutine->roots.labels : nullptr,
         1 + (isOwnTimer ? info.si_overrun : 0), {room, depth});
  return true;
}

static void markLabels(heap::Marker &marker) {
  LogGuard guard;
  for (size_t i = 0; i < logLength; i += samples[i])
    heap::markPointer(marker, reinterpret_cast<void *>(samples[i + 1]));
}

struct Harvest {
  size_t words;
  uint64_t lostSamples;
};

extern "C" {

/// Zero stops the sampling. Callers take turns.
void gort_set_cpu_rate(int64_t hertz) {
  static bool isRegistered;
  static heap::RootSource labelRoots = {markLabels};
  if (!std::exchange(isRegistered, true))
    heap::addRootSource(labelRoots);

  handleProfilingSignal();
  const int64_t period = hertz ? second / hertz : 0;
  Thread *threads = freezeThreads();
  interval.store(period);
  for (Thread *thread = threads; thread; thread = thread->nextLiving) {
    stopCpuTimer(*thread);
    startCpuTimer(*thread);
  }
  thawThreads();
  const timeval time = {period / second, period % second / microsecond};
  const itimerval timer = {time, time};
  systemCall(SYS_setitimer, ITIMER_PROF, &timer, nullptr);
}

/// Moves the log to `room`, which has `logCapacity` words. The caller is pinned
/// until it holds the labels as pointers.
Harvest gort_take_cpu_samples(uintptr_t *room) {
  LogGuard guard;
  std::copy_n(samples, logLength, room);
  return {std::exchange(logLength, 0), std::exchange(lostSamples, 0)};
}

} // extern "C"

} // namespace rt::profile
