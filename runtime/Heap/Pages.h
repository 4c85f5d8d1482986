// The heap's address space: one range that grows upwards, in pages.

#ifndef GOMLIR_RUNTIME_HEAP_PAGES_H
#define GOMLIR_RUNTIME_HEAP_PAGES_H

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace rt::heap {

struct Span;

inline constexpr size_t pageSize = 8192;
inline constexpr size_t hugePageSize = size_t(2) << 20;
inline constexpr size_t maxHeapSize = size_t(1) << 40;

/// Finds the span that an address lies in.
struct SpanTable {
  uintptr_t base = 0;
  /// The extent of the pages that have ever been in use.
  uintptr_t size = 0;
  /// The span of each page, or null.
  Span **entries = nullptr;

  /// What is read through the result depends on this load, so it sees the span
  /// as `assignPages` published it.
  Span *getSpan(size_t page) const {
    return __atomic_load_n(&entries[page], __ATOMIC_RELAXED);
  }

  Span *find(uintptr_t address) const {
    uintptr_t offset = address - base;
    return offset < size ? getSpan(offset / pageSize) : nullptr;
  }
};

/// Chooses the heap's addresses.
void initializePages();

/// The table as it is now. It covers every object that the caller can reach.
SpanTable getSpanTable();

struct PageRange {
  uintptr_t base;
  /// Whether the system has yet to see a write to any of the pages.
  bool isZeroed;
};

/// Takes the lowest `count` consecutive free pages. Running out is fatal.
PageRange allocatePages(size_t count);

/// Makes `span` the owner of pages that were just allocated.
void assignPages(uintptr_t base, size_t count, Span *span);

/// Frees pages and forgets their span.
void freePages(uintptr_t base, size_t count);

/// One step of giving free pages back to the system, highest first, until the
/// heap holds no more than `target` bytes. It looks below the page `end`, and
/// returns the next step's, or zero after the last. Huge pages stay whole
/// unless `isUrgent`.
size_t releasePages(size_t target, bool isUrgent, size_t end);

struct PageCounts {
  size_t usedBytes;
  /// Used pages, and free ones that the system still has to keep.
  size_t residentBytes;
  size_t extentBytes;
};

PageCounts getPageCounts();

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_PAGES_H
