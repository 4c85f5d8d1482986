// The goroutines that collect, and give memory back, in the background.

#ifndef GOMLIR_RUNTIME_HEAP_WORKERS_H
#define GOMLIR_RUNTIME_HEAP_WORKERS_H

namespace rt::heap {

struct Cycle;
struct Pacer;

/// Wakes whoever can now go on. Each step of a collection ends with this, so a
/// collection that nobody is advancing always has a worker on its way.
void announceProgress();

/// Blocks the running goroutine while the demand is `Demand::Met`.
void awaitProgress();

/// At the end of a collection: decides how much memory the heap may keep.
void planRelease(const Pacer &pacer, const Cycle &cycle);

/// From a goroutine: gives the system all the memory that is free.
void releaseAllMemory();

/// Whether to collect after two minutes without a collection.
void setPeriodicCollection(bool isOn);

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_WORKERS_H
