// Waiting for file descriptors, through one edge-triggered epoll instance.

#ifndef GOMLIR_RUNTIME_POLL_POLLER_H
#define GOMLIR_RUNTIME_POLL_POLLER_H

#include "runtime/Sched/RunQueue.h"

#include <cstdint>

namespace rt::poller {

/// Whether any goroutine waits for a descriptor, or has not run since it did.
bool hasWaiters();

/// Returns the goroutines whose descriptors are ready, for the caller to queue.
/// Waits up to `nanoseconds` for one, or without limit if that is negative. At
/// most one thread waits at a time. Needs the system stack.
GoroutineList poll(int64_t nanoseconds);

/// Makes the current or the next waiting `poll` return.
void interrupt();

int64_t lastPollTime();

} // namespace rt::poller

#endif // GOMLIR_RUNTIME_POLL_POLLER_H
