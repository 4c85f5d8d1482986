// The samples behind package runtime/pprof.

#ifndef GOMLIR_RUNTIME_PROFILE_PROFILE_H
#define GOMLIR_RUNTIME_PROFILE_PROFILE_H

#include "runtime/Base/Relaxed.h"
#include "runtime/Sched/Goroutine.h"

#include <csignal>
#include <cstdint>

namespace rt::profile {

/// The most frames that a sample can keep.
inline constexpr size_t maxDepth = 1024;

/// The most that it does keep, by GODEBUG=profstackdepth.
size_t depthLimit();

/// Handles SIGPROF. Returns false if no CPU profile is being taken.
bool sampleCpu(const siginfo_t &info, const void *signalContext);

/// For each thread as it starts and ends, under the lock of `freezeThreads`.
void startCpuTimer(Thread &thread);
void stopCpuTimer(Thread &thread);

/// One wait is sampled for so many nanoseconds of waiting; none if zero.
extern constinit Relaxed<int64_t> blockRate;
/// One in so many waits for a mutex is sampled; none if zero.
extern constinit Relaxed<int64_t> mutexRate;

/// The running goroutine has waited for so long.
void noteBlocked(WaitReason reason, int64_t nanoseconds);

/// The running goroutine has made others wait for a mutex.
void noteContention(int64_t nanoseconds);

} // namespace rt::profile

#endif // GOMLIR_RUNTIME_PROFILE_PROFILE_H
