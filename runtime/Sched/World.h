// Stopping every goroutine but the caller.

#ifndef GOMLIR_RUNTIME_SCHED_WORLD_H
#define GOMLIR_RUNTIME_SCHED_WORLD_H

#include <cstdint>
#include <type_traits>

namespace rt {

enum class StopReason : uint8_t { Collection, Other };

/// Returns once no other goroutine runs or is pinned, so that the stack of each
/// can be read. The caller is a goroutine, on either stack, and holds no lock:
/// it may first be stopped by another caller. Until the matching
/// `startTheWorld` it may run Go code, which is not preempted and must not
/// block. Nests.
void stopTheWorld(StopReason reason = StopReason::Other);
void startTheWorld();

class [[nodiscard]] StoppedWorld {
public:
  explicit StoppedWorld(StopReason reason = StopReason::Other) {
    stopTheWorld(reason);
  }
  ~StoppedWorld() { startTheWorld(); }
  StoppedWorld(const StoppedWorld &) = delete;
  StoppedWorld &operator=(const StoppedWorld &) = delete;
};

/// While the world is stopped, calls `work(argument, worker)` on the system
/// stacks of up to `workers` threads, and returns when all those calls have.
/// The caller is worker 0, and the others count up from 1. They join as they
/// wake, but not after the caller's own call has returned, so a worker must
/// never wait for another to arrive.
void runInParallel(uint32_t workers, void (*work)(void *, uint32_t),
                   void *argument);

template <typename Work>
void runInParallel(uint32_t workers, Work &&work) {
  runInParallel(
      workers,
      [](void *function, uint32_t worker) {
        (*static_cast<std::remove_reference_t<Work> *>(function))(worker);
      },
      &work);
}

} // namespace rt

#endif // GOMLIR_RUNTIME_SCHED_WORLD_H
