// What the scheduler tells runtime/metrics and GODEBUG=schedtrace.

#ifndef GOMLIR_RUNTIME_SCHED_STATISTICS_H
#define GOMLIR_RUNTIME_SCHED_STATISTICS_H

#include "runtime/Base/Relaxed.h"

#include <cstdint>

namespace rt {

/// Whether waits are timed, which they are in a program that imports
/// runtime/metrics.
extern constinit Relaxed<bool> measuresWaits;

/// Some goroutine has waited so long for a mutex of package sync.
void noteMutexWait(int64_t nanoseconds);

/// The collector has stopped the world, or is about to start it.
void notePause(bool isPaused);

/// What the idle lists know, at one instant.
struct IdleCensus {
  /// The integral over time of GOMAXPROCS, and two parts of it that do not
  /// overlap: the collector's pauses, and the idle processors outside them.
  int64_t totalTime;
  int64_t pauseTime;
  int64_t idleTime;
  int64_t detachedSyscalls;
  int64_t idleThreads;
};
IdleCensus takeIdleCensus();

/// For the monitor: prints the scheduler's state if that is due, and returns
/// when it next will be.
int64_t traceScheduler(int64_t now);

} // namespace rt

#endif // GOMLIR_RUNTIME_SCHED_STATISTICS_H
