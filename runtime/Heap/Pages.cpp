// Two bitmaps describe the pages: which are used, and which are dirty, that is,
// have been used since the system last zeroed them. A used page is dirty.

#include "runtime/Heap/Pages.h"

#include "runtime/Base/Fatal.h"
#include "runtime/Base/Lock.h"
#include "runtime/Base/Memory.h"
#include "runtime/Base/Print.h"
#include "runtime/Base/Syscall.h"
#include "runtime/Base/Types.h"

#include <sys/auxv.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <bit>
#include <span>

namespace rt::heap {
namespace {

/// An emulator pays for every address that is mapped, so the heap takes few at
/// a time. A step's share of the span table is whole system pages.
constexpr size_t growthStep = size_t(64) << 20;
constexpr size_t maxPages = maxHeapSize / pageSize;

class Bitmap {
public:
  void initialize() { words = static_cast<uint64_t *>(mapPages(maxPages / 8)); }

  /// The first index in [from, limit) whose bit is `value`, or else `limit`.
  size_t find(bool value, size_t from, size_t limit) const {
    const uint64_t flip = value ? 0 : ~uint64_t(0);
    for (size_t i = from; i < limit; i = (i / 64 + 1) * 64)
      if (uint64_t bits = (words[i / 64] ^ flip) >> (i % 64))
        return std::min(limit, i + std::countr_zero(bits));
    return limit;
  }

  bool any(size_t from, size_t count) const {
    return find(true, from, from + count) != from + count;
  }

  /// Gives a range of bits `value`, and counts those that changed.
  size_t assign(size_t from, size_t count, bool value) {
    size_t changed = 0;
    while (count != 0) {
      size_t length = std::min(count, 64 - from % 64);
      uint64_t mask = (~uint64_t(0) >> (64 - length)) << (from % 64);
      uint64_t &word = words[from / 64];
      uint64_t flips = (value ? ~word : word) & mask;
      word ^= flips;
      changed += std::popcount(flips);
      from += length;
      count -= length;
    }
    return changed;
  }

private:
  uint64_t *words = nullptr;
};

SpanTable table;
Mutex lock;
Bitmap used, dirty;
size_t mappedPages, usedPages, dirtyPages;

/// No run of N free pages starts below `searchFrom[N]`, unless it has a page
/// that was freed since the last search.
std::array<size_t, 65> searchFrom;
size_t lowestFreed = maxPages;

} // namespace

/// Maps exactly the given addresses, if they are free.
static bool mapAt(uintptr_t address, size_t size) {
  long result = systemCall(SYS_mmap, address, size, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (static_cast<uintptr_t>(result) == address)
    return true;
  if (!isSyscallError(result))
    systemCall(SYS_munmap, result, size);
  return false;
}

/// Maps the heap, and its table, as far as page `limit`.
static bool grow(size_t limit) {
  if (limit > maxPages)
    return false;
  size_t count = alignUp(limit - mappedPages, growthStep / pageSize);
  uintptr_t start = table.base + mappedPages * pageSize;
  size_t size = count * pageSize;
  if (!mapAt(start, size))
    return false;
  if (!mapAt(reinterpret_cast<uintptr_t>(table.entries + mappedPages),
             count * wordSize)) {
    systemCall(SYS_munmap, start, size);
    return false;
  }
  // A program that hardly allocates should not pay for a huge page.
  size_t exempt = mappedPages == 0 ? hugePageSize : 0;
  systemCall(SYS_madvise, start + exempt, size - exempt, MADV_HUGEPAGE);
  mappedPages += count;
  return true;
}

void initializePages() {
  used.initialize();
  dirty.initialize();
  // Far from where the system maps things. Addresses at the first look like
  // neither text nor small numbers; the second suits 39 address bits, and the
  // third AddressSanitizer.
  for (uintptr_t base : {0xc0UL << 32, 0x10UL << 32, 0x20c0UL << 32}) {
    table.base = base;
    table.entries = reinterpret_cast<Span **>(base) - maxPages;
    if (grow(1))
      return;
  }
  fatal("runtime: cannot reserve arena virtual address space");
}

SpanTable getSpanTable() {
  return {table.base, __atomic_load_n(&table.size, __ATOMIC_RELAXED),
          table.entries};
}

/// The lowest page that starts `count` free ones, mapped or not.
static size_t findFreeRun(size_t count) {
  if (lowestFreed != maxPages) {
    const size_t start = lowestFreed - std::min(lowestFreed, searchFrom.size());
    for (size_t &from : searchFrom)
      from = std::min(from, start);
    lowestFreed = maxPages;
  }
  // `releasePages` may hold pages up to the end of the last huge one.
  const size_t extent = alignUp(table.size, hugePageSize) / pageSize;
  size_t start = searchFrom[std::min(count, searchFrom.size() - 1)];
  while (true) {
    start = used.find(false, start, extent);
    size_t limit = std::min(start + count, extent);
    size_t end = used.find(true, start, limit);
    if (end == limit)
      break;
    start = end;
  }
  if (count < searchFrom.size())
    searchFrom[count] = start;
  return start;
}

PageRange allocatePages(size_t count) {
  lock.lock();
  size_t start = findFreeRun(count);
  size_t limit = start + count;
  if (limit > mappedPages && !grow(limit)) {
    lock.unlock();
    beginDying();
    print("runtime: out of memory: cannot allocate ", count * pageSize,
          "-byte block (", usedPages * pageSize, " in use)\n");
    fatal("out of memory");
  }
  if (limit * pageSize > table.size)
    __atomic_store_n(&table.size, limit * pageSize, __ATOMIC_RELAXED);
  usedPages += used.assign(start, count, true);
  size_t cleanPages = dirty.assign(start, count, true);
  dirtyPages += cleanPages;
  lock.unlock();
  return {table.base + start * pageSize, cleanPages == count};
}

static void setEntries(uintptr_t base, size_t count, Span *span) {
  for (Span *&entry :
       std::span(table.entries + (base - table.base) / pageSize, count))
    __atomic_store_n(&entry, span, __ATOMIC_RELAXED);
}

void assignPages(uintptr_t base, size_t count, Span *span) {
  // A marker, or a sweeper, may find the span at once.
  std::atomic_thread_fence(std::memory_order_release);
  setEntries(base, count, span);
}

/// The caller has the lock.
static void markFree(size_t start, size_t count) {
  used.assign(start, count, false);
  lowestFreed = std::min(lowestFreed, start);
}

void freePages(uintptr_t base, size_t count) {
  setEntries(base, count, nullptr);
  LockGuard guard(lock);
  markFree((base - table.base) / pageSize, count);
  usedPages -= count;
}

size_t releasePages(size_t target, bool isUrgent, size_t end) {
  constexpr size_t maxLooks = 1024;
  const size_t systemPage = std::max<size_t>(getauxval(AT_PAGESZ), pageSize);
  const size_t unit = (isUrgent ? systemPage : hugePageSize) / pageSize;
  auto isReleasable = [&](size_t page) {
    return !used.any(page, unit) && dirty.any(page, unit);
  };

  LockGuard guard(lock);
  if (dirtyPages * pageSize <= target)
    return 0;
  end = std::min(end, alignUp(table.size / pageSize, unit));
  for (size_t looks = 0; end != 0 && !isReleasable(end - unit); end -= unit)
    if (++looks == maxLooks)
      return end;
  size_t start = end;
  while (start != 0 && (end - start) * pageSize < hugePageSize &&
         isReleasable(start - unit))
    start -= unit;
  const size_t count = end - start;

  // The pages pass for used, so that nobody waits for the system meanwhile.
  used.assign(start, count, true);
  lock.unlock();
  const long result = systemCall(SYS_madvise, table.base + start * pageSize,
                                 count * pageSize, MADV_DONTNEED);
  lock.lock();
  markFree(start, count);
  // The system refuses for memory that the program has locked.
  if (result != 0)
    return 0;
  dirtyPages -= dirty.assign(start, count, false);
  return start;
}

PageCounts getPageCounts() {
  LockGuard guard(lock);
  return {usedPages * pageSize, dirtyPages * pageSize, table.size};
}

} // namespace rt::heap
