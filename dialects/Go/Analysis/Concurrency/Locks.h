// Which goroutines hold a mutex, and which wait for them.

#ifndef GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_LOCKS_H
#define GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_LOCKS_H

#include "dialects/Go/Analysis/Concurrency/Goroutine.h"

namespace gomlir::go::concurrency {

/// Whether it waits for a mutex or a `Once`.
bool waitsForLock(const Goroutine &goroutine);

/// Those that keep a goroutine from its lock.
llvm::SmallVector<Goroutine *> getBlockers(const Goroutine &goroutine);

/// Null if the goroutine does not hold the mutex.
const Primitive::Hold *findHold(const Primitive *mutex,
                                const Goroutine *holder);

/// The goroutines, from this one on, that each wait for a lock of the next.
/// Empty unless they come back to it.
llvm::SmallVector<Goroutine *> findLockCycle(Goroutine *first);

/// A mutex that it holds and another goroutine waits for, or null.
Primitive *findContended(const Goroutine &goroutine);

} // namespace gomlir::go::concurrency

#endif // GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_LOCKS_H
