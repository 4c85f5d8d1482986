// What finalizer.go needs to know about objects and their records.

#include "runtime/Heap/Finalize.h"

#include "runtime/Base/Lock.h"
#include "runtime/Heap/Span.h"
#include "runtime/Heap/Specials.h"
#include "runtime/Sched/Scheduler.h"

#include <utility>

// A function with C linkage needs its result type complete.
template struct rt::Pair<void *, uintptr_t>;
template struct rt::Pair<uintptr_t, size_t>;

namespace rt::heap {

/// The goroutine that waits for each kind of record.
static SpinLock waiterLock;
static Goroutine *finalizerWaiter, *cleanupWaiter;

static Goroutine *&getWaiter(SpecialKind kind) {
  return kind == SpecialKind::Finalizer ? finalizerWaiter : cleanupWaiter;
}

void wakeFinalizers() {
  LockGuard guard(waiterLock);
  for (SpecialKind kind : {SpecialKind::Finalizer, SpecialKind::Cleanup})
    if (getWaiter(kind) && hasDueSpecial(kind))
      ready(*std::exchange(getWaiter(kind), nullptr));
}

extern "C" {

/// One goroutine calls this for each kind.
void gort_await_special(SpecialKind kind) {
  waiterLock.lock();
  if (hasDueSpecial(kind))
    return waiterLock.unlock();
  Goroutine &self =
      beginWait(kind == SpecialKind::Finalizer ? WaitReason::FinalizerWait
                                               : WaitReason::CleanupWait);
  getWaiter(kind) = &self;
  waiterLock.unlock();
  PlainWait wait(self);
  park(self);
}

Pair<void *, uintptr_t> gort_take_special(SpecialKind kind) {
  Special special = takeDueSpecial(kind);
  return {special.payload, special.address};
}

uint64_t gort_count_due_specials(SpecialKind kind) {
  return countDueSpecials(kind);
}

void *gort_add_special(SpecialKind kind, uintptr_t address, uint64_t id,
                       void *payload) {
  return addSpecial(kind, address, id, payload);
}

void *gort_find_special(SpecialKind kind, uintptr_t address, uint64_t id) {
  return findSpecial(kind, address, id);
}

void gort_remove_special(SpecialKind kind, uintptr_t address, uint64_t id) {
  removeSpecial(kind, address, id);
}

/// Not Go, so that no collection can come between the load and its result.
uintptr_t makeStrong(const uintptr_t *)
    GO_SYMBOL("weak.runtime_makeStrongFromWeak");
uintptr_t makeStrong(const uintptr_t *handle) { return loadWeak(*handle); }

/// An opaque use, which keeps the pointer in the caller's frame until then.
void gort_keep_alive(const void *) {}

Pair<uintptr_t, size_t> gort_find_object(uintptr_t address) {
  Span *span = getSpanTable().find(address);
  if (!span)
    return {};
  return {span->getSlot(span->getIndex(address)), span->slotSize};
}

bool gort_may_hold_pointers(uintptr_t address) {
  Span *span = getSpanTable().find(address);
  return span && span->hasPointers();
}

bool gort_holds_pointer(uintptr_t address) {
  Span *span = getSpanTable().find(address);
  return span && holdsPointer(*span, address);
}

} // extern "C"

} // namespace rt::heap
