// Where a walk over a goroutine's frames begins, and what keeps it in bounds.

#ifndef GOMLIR_RUNTIME_TRACE_WALK_H
#define GOMLIR_RUNTIME_TRACE_WALK_H

#include "runtime/Sched/Goroutine.h"
#include "runtime/Stack/Registers.h"

namespace rt {

bool isOnStackOf(const Context &context, uintptr_t address);

/// The newest frame of a goroutine that is not running on its stack.
FrameRecord stoppedFrame(const Goroutine &goroutine);

} // namespace rt

#endif // GOMLIR_RUNTIME_TRACE_WALK_H
