// The samples behind package runtime/pprof.

#ifndef GOMLIR_RUNTIME_PROFILE_PROFILE_H
#define GOMLIR_RUNTIME_PROFILE_PROFILE_H

#include "runtime/Base/Relaxed.h"
#include "runtime/Sched/Goroutine.h"
#include "runtime/Stack/Registers.h"

#include <cstdint>
#include <span>

namespace rt::profile {

/// The most frames that a sample keeps.
inline constexpr size_t maxDepth = 128;

/// Stores what runtime.Callers would, starting at `newest`, and returns the
/// part of `room` that it used. It never reads outside the goroutine's stack.
std::span<uintptr_t> collectStack(const Goroutine &goroutine,
                                  FrameRecord newest,
                                  std::span<uintptr_t> room);

/// Handles SIGPROF. Returns false if no CPU profile is being taken.
bool sampleCpu(const void *signalContext, bool interruptedGoroutine);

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
