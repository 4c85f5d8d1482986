// Finds the goroutines of a run that nothing can wake, and says why.

#ifndef GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_STUCK_H
#define GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_STUCK_H

#include "dialects/Go/Analysis/Concurrency/Scheduler.h"

namespace gomlir::go::concurrency {

/// Adds a finding to the run for each cause. `survivors` is what `main` or a
/// test had when it ended, or null if there was no such end.
void findStuck(Run &run, Heap &heap, Scheduler &scheduler,
               const llvm::SmallVectorImpl<Datum> *survivors);

/// Adds a finding for each mutex that the entry has failed to unlock before
/// `exit`, although it unlocks one on other paths.
void findKeptLocks(Run &run, const Goroutine &goroutine, mlir::Operation *exit);

} // namespace gomlir::go::concurrency

#endif // GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_STUCK_H
