// The allocator's state for one processor.

#ifndef GOMLIR_RUNTIME_HEAP_CACHE_H
#define GOMLIR_RUNTIME_HEAP_CACHE_H

#include "runtime/Heap/Layout.h"
#include "runtime/Stack/Layout.h"

#include <cstdint>

namespace rt::heap {

/// Pointers that the write barrier has saved, and no marker has seen yet.
struct Log {
  size_t count;
  uintptr_t words[GORT_LOG_CAPACITY + GORT_BARRIER_WORDS];
};

/// Only the goroutine that is running on the processor uses its cache, unless
/// the world is stopped. A cache starts out zeroed and is never destroyed: the
/// heap finds it again through a list that it joins on first use.
struct Cache {
  Run runs[spanClassCount];
  Log log;
  /// Slots handed to runs so far, by span class.
  uint64_t slotsTaken[spanClassCount];
  /// Which of those, counting from 1, the memory profile is to record next.
  /// Zero if that has yet to be drawn.
  uint64_t nextSample[spanClassCount];
  Cache *next;
  bool isListed;
};

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_CACHE_H
