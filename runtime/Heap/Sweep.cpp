#include "runtime/Heap/Sweep.h"

#include "runtime/Base/Lock.h"
#include "runtime/Base/Relaxed.h"
#include "runtime/Base/Sanitizers.h"
#include "runtime/Heap/Span.h"
#include "runtime/Heap/Specials.h"

#include <algorithm>
#include <atomic>
#include <span>

namespace rt::heap {
namespace {

constexpr size_t batchSize = 32;

/// Spans are dealt in order of address, so that low ones are filled first and
/// high ones can be given back. None at or above `nextPage` is ever freed,
/// which makes it safe to read them.
struct alignas(cacheLineSize) {
  SpinLock lock;
  Relaxed<bool> hasWork;
  std::atomic<bool> isUnderWay = false;
  size_t nextPage = 0;
  size_t endPage = 0;
  unsigned sweepers = 0;
  Census census = {};
} sweep;

// These change only with the world stopped.
Epoch previousEpoch;
bool poisons;

} // namespace

void beginSweep(bool poisonsFreedSlots) {
  previousEpoch = getLiveEpoch();
  poisons = poisonsFreedSlots;
  advanceEpoch();
  sweep.hasWork = true;
  sweep.isUnderWay = true;
  sweep.nextPage = 0;
  sweep.endPage = getSpanTable().size / pageSize;
  sweep.census = {};
}

bool hasSweepWork() { return sweep.hasWork; }

bool isSweeping() { return sweep.isUnderWay.load(std::memory_order_acquire); }

const Census &getCensus() { return sweep.census; }

static void poisonDeadObjects(Span &span, Epoch epoch) {
  for (size_t index = 0; index < span.slotCount; ++index)
    if (span.isInUse(index, previousEpoch) && span.getMarks()[index] != epoch)
      std::fill_n(reinterpret_cast<uint32_t *>(span.getSlot(index)),
                  span.slotSize / sizeof(uint32_t), 0xdeadbeef);
}

/// Redzones end with their objects, which happens before any slot is reused.
static void removeRedzones(Span &span, Epoch epoch) {
  for (size_t index = 0; index < span.slotCount; ++index)
    if (span.getMarks()[index] != epoch)
      __asan_unpoison_memory_region(
          reinterpret_cast<void *>(span.getSlot(index)),
          alignUp(span.slotSize, wordSize));
}

static size_t countMarks(Span &span, Epoch epoch) {
  // The marks are padded with zeroes to whole words.
  size_t count = 0;
  for (size_t index = 0; index < span.slotCount; index += wordSize)
    count += (matchMarks(loadMarks(span, index), epoch) >> 7) * everyByte >> 56;
  return count;
}

static void sweepSpan(Span &span, Census &census) {
  const Epoch epoch = getLiveEpoch();
  resolveSpecials(span);
  if (&__asan_unpoison_memory_region) [[unlikely]]
    removeRedzones(span, epoch);
  if (poisons)
    poisonDeadObjects(span, epoch);
  const size_t count = span.markedEpoch == epoch ? countMarks(span, epoch) : 0;
  if (count == 0)
    return freeSpan(span);

  // Twice in each round of the epochs, so that no old mark comes true again.
  if (epoch % (lastEpoch / 2) == 0)
    for (Epoch &mark : std::span(span.getMarks(), span.slotCount))
      if (mark != epoch)
        storeMark(mark, 0);

  census.objects[span.spanClass / 2] += count;
  if (span.isLarge())
    census.largeBytes += span.pageCount * pageSize;
  if (span.hasPointers())
    census.scannableBytes += count * span.slotSize;
  span.passedCount = span.cursor = 0;
  span.freeCount = span.slotCount - count;
  storeMark(span.sweptEpoch, epoch);
  if (span.freeCount != 0)
    offerSpan(span);
}

/// The caller has the lock.
static size_t dealSpans(Span *(&batch)[batchSize]) {
  // A long stretch of free pages is not passed all at once.
  const size_t end = std::min(sweep.endPage, sweep.nextPage + 64 * batchSize);
  const SpanTable table = getSpanTable();
  size_t count = 0;
  while (count < batchSize && sweep.nextPage < end) {
    Span *span = table.getSpan(sweep.nextPage);
    if (!span) {
      ++sweep.nextPage;
      continue;
    }
    sweep.nextPage = (span->base - table.base) / pageSize + span->pageCount;
    if (span->sweptEpoch != getLiveEpoch())
      batch[count++] = span;
  }
  sweep.hasWork = sweep.nextPage < sweep.endPage;
  return count;
}

Progress sweepSome() {
  Span *batch[batchSize];
  size_t count = 0;
  {
    LockGuard guard(sweep.lock);
    if (!sweep.hasWork)
      return Progress::Elsewhere;
    ++sweep.sweepers;
    count = dealSpans(batch);
  }

  Census census = {};
  for (Span *span : std::span(batch, count))
    sweepSpan(*span, census);

  LockGuard guard(sweep.lock);
  for (size_t i = 0; i < census.objects.size(); ++i)
    sweep.census.objects[i] += census.objects[i];
  sweep.census.largeBytes += census.largeBytes;
  sweep.census.scannableBytes += census.scannableBytes;
  if (--sweep.sweepers != 0 || sweep.hasWork)
    return Progress::Partial;
  sweep.isUnderWay.store(false, std::memory_order_release);
  return Progress::Complete;
}

} // namespace rt::heap
