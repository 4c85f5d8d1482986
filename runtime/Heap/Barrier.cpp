#include "runtime/Heap/Barrier.h"

#include "runtime/Base/Relative.h"
#include "runtime/Heap/Allocate.h"
#include "runtime/Heap/Mark.h"
#include "runtime/Heap/Marker.h"
#include "runtime/Sched/Processor.h"

#include <span>
#include <utility>

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace rt::heap {

static_assert(offsetof(Cache, log) == GORT_CACHE_LOG);

static void emptyLog(Log &log) {
  Marker marker(workPool);
  for (uintptr_t word : std::span(log.words, std::exchange(log.count, 0)))
    marker.shade(word);
  marker.flush();
}

extern "C" {

alignas(cacheLineSize) uint64_t gort_marking;

/// The heap lies below this address. Above it, a write outside the image is to
/// a stack or to memory that the program has mapped, which may not be readable.
uintptr_t gort_heap_limit;

#ifdef __x86_64__
bool gort_has_xsave;
#endif

/// `gort_barrier` calls this on the memory of the system stack, but without the
/// bookkeeping: it must not use `onSystemStack`.
void rt_heap_empty_log() { emptyLog(getCache().log); }

/// Needs far less of the caller's stack than `onSystemStack` would.
void gort_empty_full_log();

void gort_barrier_range(const void *begin, size_t size) {
  if (reinterpret_cast<uintptr_t>(begin) < gort_heap_limit || isInImage(begin))
    logRange(begin, size);
}

} // extern "C"

void initializeBarrier() {
  gort_heap_limit = getSpanTable().base + maxHeapSize;
#ifdef __x86_64__
  unsigned ignored = 0;
  unsigned features = 0;
  __get_cpuid(1, &ignored, &ignored, &features, &ignored);
  gort_has_xsave = features & bit_OSXSAVE;
#endif
}

void setMarking(bool isOn) { gort_marking = isOn ? UINT64_MAX : 0; }

void emptyLogs() {
  for (Processor *processor : allProcessors())
    emptyLog(processor->heapCache.log);
}

void logPointer(const void *pointer) {
  Log &log = getCache().log;
  log.words[log.count++] = reinterpret_cast<uintptr_t>(pointer);
  if (log.count >= GORT_LOG_CAPACITY)
    gort_empty_full_log();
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
