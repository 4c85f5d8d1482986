// How many goroutines should run at once.

#include "runtime/Base/Clock.h"
#include "runtime/Base/Environment.h"
#include "runtime/Base/Syscall.h"
#include "runtime/OS/CpuLimit.h"
#include "runtime/Sched/Processor.h"
#include "runtime/Sched/World.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace rt {

/// The program or its environment has chosen GOMAXPROCS.
static std::atomic<bool> isChosen;
/// GODEBUG=containermaxprocs=0 made a difference at the start.
static bool ignoresLimit;

/// The goroutine that changes GOMAXPROCS for the monitor, which cannot stop the
/// world. Null while it is at work, and if GODEBUG forbids updates.
static std::atomic<Goroutine *> idleUpdater;

static uint32_t countAllowedCores() {
  uint64_t mask[128] = {};
  systemCall(SYS_sched_getaffinity, 0, sizeof(mask), mask);
  uint32_t count = 0;
  for (uint64_t word : mask)
    count += std::popcount(word);
  return std::max(count, 1U);
}

uint32_t coreCount() {
  // The first call precedes every other thread.
  static uint32_t count;
  if (count == 0)
    onSystemStack([] { count = countAllowedCores(); });
  return count;
}

static uint32_t applyCpuLimit(uint32_t cores) {
  // A limit is an average, so even a small one lets two threads run in bursts.
  constexpr int64_t lowestLimit = 2;
  if (cores <= lowestLimit)
    return cores;

  static constinit Mutex lock;
  static constinit CpuLimit limit;
  static int64_t lastRead = 0;
  LockGuard guard(lock);
  if (lastRead == 0) {
    limit.locate("/proc/self/cgroup", "/proc/self/mountinfo");
    lastRead = CpuLimit::unlimited;
  }
  lastRead = limit.read().value_or(lastRead);
  return std::clamp<int64_t>(lastRead, lowestLimit, cores);
}

static uint32_t defaultProcessorCount() {
  uint32_t count = 0;
  onSystemStack([&] {
    count = countAllowedCores();
    if (debugSetting("containermaxprocs", 1))
      count = applyCpuLimit(count);
  });
  return std::min(count, maxProcessors);
}

uint32_t initialProcessorCount() {
  ignoresLimit = !debugSetting("containermaxprocs", 1) &&
                 applyCpuLimit(coreCount()) != coreCount();
  const int64_t chosen = parseInt(getEnv("GOMAXPROCS")).value_or(0);
  isChosen = chosen > 0;
  return isChosen ? std::min<int64_t>(chosen, maxProcessors)
                  : defaultProcessorCount();
}

static void updateProcessorCount() {
  for (;;) {
    const uint32_t count = defaultProcessorCount();
    stopTheWorld();
    if (!isChosen)
      resizeProcessors(count);
    startTheWorld();
    wakeProcessor();
    // Leaves the processor, which may have been retired.
    yield();

    Goroutine &self = beginWait(WaitReason::ProcessorUpdate);
    idleUpdater = &self;
    park(self);
  }
}

void createProcessorUpdater() {
  static const FuncValue body = {
      reinterpret_cast<void *>(updateProcessorCount)};
  if (debugSetting("updatemaxprocs", 1))
    idleUpdater = &createSleeper(currentProcessor(), body, {.isSystem = true},
                                 WaitReason::ProcessorUpdate);
}

void followCpuLimit(int64_t now) {
  static int64_t nextLook;
  if (now < nextLook)
    return;
  const bool isFirst = std::exchange(nextLook, now + second) == 0;
  if (!isFirst && !isChosen && idleUpdater.load() &&
      defaultProcessorCount() != processorCount())
    ready(*idleUpdater.exchange(nullptr));
}

extern "C" {

/// Returns the old count, and keeps it if the new one is not positive.
int64_t gort_choose_processor_count(int64_t count) {
  const int64_t old = processorCount();
  if (count > 0) {
    isChosen = true;
    if (count != old)
      setProcessorCount(count);
  }
  return old;
}

void gort_use_default_processor_count() {
  if (const uint32_t count = defaultProcessorCount(); count != processorCount())
    setProcessorCount(count);
  isChosen = false;
}

bool gort_ignores_cpu_limit() { return ignoresLimit; }

} // extern "C"

} // namespace rt
