// The CPU profile. The kernel sends SIGPROF to whichever thread has used up the
// process's interval, and the handler logs that thread's stack.

#include "runtime/Base/Clock.h"
#include "runtime/Base/Lock.h"
#include "runtime/Base/Syscall.h"
#include "runtime/Heap/Roots.h"
#include "runtime/Profile/Profile.h"
#include "runtime/Trace/Location.h"
#include "runtime/Trace/Signal.h"
#include "runtime/Trace/Walk.h"

#include <sys/time.h>

#include <algorithm>

namespace rt::profile {

static constexpr size_t logCapacity = size_t{1} << 16;

static std::atomic<bool> isSampling;
/// A function that stands for all of the runtime's C++.
static uintptr_t nativeMarker;

/// A handler only tries the lock, as it may have interrupted the holder.
static Mutex logLock;
/// Each sample is its length, its labels, a count and a stack, as in package
/// pprof except for the labels.
static uintptr_t samples[logCapacity];
static size_t logLength;
static std::atomic<uint64_t> lostSamples;

static void append(void *labels, std::span<const uintptr_t> stack) {
  const size_t length = 3 + stack.size();
  if (!logLock.tryLock()) {
    ++lostSamples;
    return;
  }
  if (logLength + length <= logCapacity) {
    uintptr_t *sample = samples + logLength;
    sample[0] = length;
    sample[1] = reinterpret_cast<uintptr_t>(labels);
    sample[2] = 1;
    std::ranges::copy(stack, sample + 3);
    logLength += length;
  } else {
    ++lostSamples;
  }
  logLock.unlock();
}

bool sampleCpu(const void *signalContext, bool interruptedGoroutine) {
  if (!isSampling.load())
    return false;
  const auto interrupted = InterruptedFrame::of(signalContext);
  uintptr_t room[maxDepth];
  size_t depth = 0;
  if (!Location::find(interrupted.pc))
    room[depth++] = nativeMarker + 1;

  const Goroutine *goroutine = currentGoroutine();
  // A goroutine that is waiting or ending may be losing its stack to a switch.
  const Status status = goroutine ? goroutine->status.load() : Status::Dead;
  if (status != Status::Running && status != Status::Syscall)
    goroutine = nullptr;
  if (goroutine) {
    FrameRecord newest = interruptedGoroutine
                             ? FrameRecord{interrupted.fp, interrupted.pc + 1}
                             : stoppedFrame(*goroutine);
    depth +=
        collectStack(*goroutine, newest, std::span(room).subspan(depth)).size();
  }
  append(goroutine ? goroutine->roots.labels : nullptr, {room, depth});
  return true;
}

static void markLabels(heap::Marker &marker) {
  LockGuard guard(logLock);
  for (size_t i = 0; i < logLength; i += samples[i])
    heap::markPointer(marker, reinterpret_cast<void *>(samples[i + 1]));
}

struct Harvest {
  size_t words;
  uint64_t lostSamples;
};

extern "C" {

/// Zero stops the sampling. Callers take turns.
void gort_set_cpu_rate(int64_t hertz, const FuncValue *marker) {
  if (!nativeMarker) {
    static heap::RootSource labelRoots = {markLabels};
    heap::addRootSource(labelRoots);
    nativeMarker = reinterpret_cast<uintptr_t>(marker->code);
  }
  isSampling.store(hertz != 0);
  const int64_t interval = hertz ? second / hertz : 0;
  const timeval period = {interval / second, interval % second / microsecond};
  const itimerval timer = {period, period};
  systemCall(SYS_setitimer, ITIMER_PROF, &timer, nullptr);
}

/// Moves the log to `room`, which has `logCapacity` words. The caller is pinned
/// until it holds the labels as pointers.
Harvest gort_take_cpu_samples(uintptr_t *room) {
  LockGuard guard(logLock);
  std::copy_n(samples, logLength, room);
  const size_t length = logLength;
  logLength = 0;
  return {length, lostSamples.exchange(0)};
}

} // extern "C"

} // namespace rt::profile
