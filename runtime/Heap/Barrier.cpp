#include "runtime/Heap/Barrier.h"

#include "runtime/Heap/Allocate.h"
#include "runtime/Heap/Pages.h"
#include "runtime/Sched/Processor.h"

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace rt::heap {

static_assert(offsetof(Cache, log) == GORT_CACHE_LOG);

extern "C" {

alignas(cacheLineSize) uint64_t gort_marking;

/// The variables and the heap lie below this address. Above it, a write is to a
/// stack or to memory that the program has mapped, which may not be readable.
uintptr_t gort_heap_limit;

#ifdef __x86_64__
bool gort_has_xsave;
#endif

/// Called on the system stack.
void gort_empty_log() { getCache().log.count = 0; }

void gort_barrier_range(const void *begin, size_t size) {
  if (reinterpret_cast<uintptr_t>(begin) < gort_heap_limit)
    logRange(begin, size);
}

} // extern "C"

void logPointer(const void *pointer) {
  Log &log = getCache().log;
  log.words[log.count++] = reinterpret_cast<uintptr_t>(pointer);
  if (log.count >= GORT_LOG_CAPACITY)
    onSystemStack([] { gort_empty_log(); });
}

void logRange(const void *begin, size_t size) {
  const SpanTable table = getSpanTable();
  const auto first = reinterpret_cast<uintptr_t>(begin);
  for (uintptr_t slot = alignUp(first, wordSize);
       slot + wordSize <= first + size; slot += wordSize) {
    void *old =
        __atomic_load_n(reinterpret_cast<void **>(slot), __ATOMIC_RELAXED);
    if (reinterpret_cast<uintptr_t>(old) - table.base < table.size)
      logPointer(old);
  }
}

} // namespace rt::heap
