// Where a walk over a goroutine's frames begins, and what keeps it in bounds.

#ifndef GOMLIR_RUNTIME_TRACE_WALK_H
#define GOMLIR_RUNTIME_TRACE_WALK_H

#include "runtime/Sched/Goroutine.h"
#include "runtime/Stack/Registers.h"
#include "runtime/Trace/Signal.h"

#include <span>

namespace rt {

/// The segment in use that holds `address`, or null.
const Segment *findSegment(const Context &context, uintptr_t address);

inline bool isOnStackOf(const Context &context, uintptr_t address) {
  return findSegment(context, address) != nullptr;
}

/// The newest frame of a goroutine that is not running on its stack.
FrameRecord stoppedFrame(const Goroutine &goroutine);

/// Stores what runtime.Callers would, starting at `newest`, and returns the
/// part of `room` that it used. It never reads outside the goroutine's stack.
std::span<uintptr_t> collectStack(const Goroutine &goroutine,
                                  FrameRecord newest,
                                  std::span<uintptr_t> room);

/// The caller of an interrupted function, which may have no frame record: it is
/// a leaf, or in its prologue. Reads nothing at or above `stackTop`, and
/// returns zeros on failure.
FrameRecord findCaller(const InterruptedFrame &frame, uintptr_t stackTop);

} // namespace rt

#endif // GOMLIR_RUNTIME_TRACE_WALK_H
