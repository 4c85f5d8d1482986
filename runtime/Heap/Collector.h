// When collections happen, and their record. docs/runtime/heap.md has the
// design.

#ifndef GOMLIR_RUNTIME_HEAP_COLLECTOR_H
#define GOMLIR_RUNTIME_HEAP_COLLECTOR_H

#include <cstddef>

namespace rt::heap {

/// Count allocated bytes towards the next collection.
void countSmallAllocations(size_t bytes);
void countLargeAllocation(size_t bytes);

/// Collects if `bytes` more would take the heap past its goal. The goroutine
/// may be on another processor afterwards.
void collectIfDue(size_t bytes);

/// Under GODEBUG=gcstress=N, every allocation must call `collectIfDue`, and
/// every Nth call collects.
bool isStressed();

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_COLLECTOR_H
