// What Go code asks of the sanitizers, and their settings.

#include "runtime/Base/Sanitizers.h"

#include "runtime/Base/Types.h"
#include "runtime/Heap/Span.h"
#include "runtime/Sched/Goroutine.h"
#include "runtime/Sched/World.h"

namespace rt {

/// Has what these words point to in C's heap count as reachable.
static void keepTargets(const uintptr_t *begin, const uintptr_t *end) {
  constexpr uintptr_t lowestAddress = 4096;
  const heap::SpanTable table = heap::getSpanTable();
  for (uintptr_t word : std::span(begin, end))
    if (word >= lowestAddress && word - table.base >= table.size)
      __lsan_ignore_object(reinterpret_cast<void *>(word));
}

/// Any word counts, since programs keep C's pointers as integers too.
static void keepTargetsOfObjects() {
  heap::forEachSpan([](heap::Span &span) {
    for (size_t index = 0; index < span.slotCount; ++index) {
      const auto *words = reinterpret_cast<uintptr_t *>(span.getSlot(index));
      if (span.isInUse(index, heap::getLiveEpoch()))
        keepTargets(words, words + span.slotSize / wordSize);
    }
  });
}

extern "C" {

bool gort_finds_leaks() { return &__lsan_do_leak_check != nullptr; }

/// Ends the process if C's memory has leaked. Garbage would hide that, so a
/// collection must have just ended.
void gort_check_leaks() {
  StoppedWorld stopped;
  onSystemStack([] {
    keepTargetsOfObjects();
    forEachGoroutine([](Goroutine &goroutine) {
      forEachStackRange(goroutine, keepTargets);
    });
    __lsan_do_leak_check();
  });
}

// The quick way to trace a call of malloc stops at the end of the system stack,
// short of Go's frames.
#define DEFAULT_OPTIONS(function, symbol)                                      \
  [[gnu::visibility("default")]] const char *function() GO_SYMBOL(symbol);     \
  const char *function() { return "fast_unwind_on_malloc=0"; }
DEFAULT_OPTIONS(addressOptions, "__asan_default_options")
DEFAULT_OPTIONS(leakOptions, "__lsan_default_options")
#undef DEFAULT_OPTIONS

} // extern "C"

} // namespace rt
