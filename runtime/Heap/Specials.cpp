#include "runtime/Heap/Specials.h"

#include "runtime/Base/Lock.h"
#include "runtime/Base/Memory.h"
#include "runtime/Heap/Barrier.h"
#include "runtime/Heap/Marker.h"
#include "runtime/Heap/Span.h"
#include "runtime/Heap/Sweep.h"

namespace rt::heap {
namespace {

struct DueQueue {
  Special *head = nullptr;
  Special *tail = nullptr;
  uint64_t total = 0;

  void push(Special *special) {
    special->next = nullptr;
    (head ? tail->next : head) = special;
    tail = special;
    ++total;
  }
};

/// Guards all the lists. A record that is added while a collection marks needs
/// no barrier, as the program can reach both its object and its payload.
Mutex lock;
Special *spares;
/// The records of addresses outside the heap.
Special *immortals;
DueQueue dueFinalizers, dueCleanups;
/// How many records are attached or due.
uint64_t recordCount;

} // namespace

static DueQueue &getQueue(SpecialKind kind) {
  return kind == SpecialKind::Finalizer ? dueFinalizers : dueCleanups;
}

static void recycle(Special *special) {
  special->next = spares;
  spares = special;
  --recordCount;
}

/// The link to a record, or else to where it belongs. Objects are allocated
/// upwards, so a new one's place is usually first.
static Special **findLink(SpecialKind kind, uintptr_t address, uint64_t id) {
  Span *span = getSpanTable().find(address);
  Special **link = span ? &span->specials : &immortals;
  for (Special *special; (special = *link); link = &special->next)
    if (special->address < address ||
        (special->address == address && special->kind == kind &&
         special->id <= id))
      break;
  return link;
}

static bool matches(const Special *special, uintptr_t address, uint64_t id) {
  return special && special->address == address && special->id == id;
}

void *addSpecial(SpecialKind kind, uintptr_t address, uint64_t id,
                 void *payload) {
  LockGuard guard(lock);
  Special **link = findLink(kind, address, id);
  if (matches(*link, address, id))
    return (*link)->payload;
  Special *special = spares;
  if (special)
    spares = special->next;
  else
    special = makePermanent<Special>();
  *special = {*link, address, id, payload, kind};
  *link = special;
  ++recordCount;
  return payload;
}

void *findSpecial(SpecialKind kind, uintptr_t address, uint64_t id) {
  LockGuard guard(lock);
  Special *special = *findLink(kind, address, id);
  return matches(special, address, id) ? special->payload : nullptr;
}

void removeSpecial(SpecialKind kind, uintptr_t address, uint64_t id) {
  LockGuard guard(lock);
  Special **link = findLink(kind, address, id);
  if (Special *special = *link; matches(special, address, id)) {
    *link = special->next;
    recycle(special);
  }
}

uintptr_t loadWeak(const uintptr_t &handle) {
  if (!isSweeping()) {
    // The snapshot may lack the object.
    shade(reinterpret_cast<void *>(handle));
    return handle;
  }

  // The object may be dead though the handle has yet to be cleared. Its span
  // cannot be freed before that, and so not while the lock is held.
  LockGuard guard(lock);
  Span *span = getSpanTable().find(handle);
  if (span && loadMark(span->sweptEpoch) != getLiveEpoch() &&
      loadMark(span->getMarks()[span->getIndex(handle)]) != getLiveEpoch())
    return 0;
  return handle;
}

/// Without the lock, this may miss a record that is just being added.
static bool mayHaveSpecials(const Span &span) {
  return __atomic_load_n(&span.specials, __ATOMIC_RELAXED);
}

bool hasAnySpecial() { return recordCount != 0; }

static void shadePayloads(Marker &marker, Special *list) {
  for (Special *special = list; special; special = special->next)
    marker.shade(reinterpret_cast<uintptr_t>(special->payload));
}

void markSpecials(Marker &marker, Span &span) {
  if (!mayHaveSpecials(span))
    return;
  LockGuard guard(lock);
  shadePayloads(marker, span.specials);
  for (Special *special = span.specials; special; special = special->next)
    if (special->kind == SpecialKind::Finalizer)
      marker.queueObject(span, span.getIndex(special->address));
}

void markLooseSpecials(Marker &marker) {
  LockGuard guard(lock);
  shadePayloads(marker, immortals);
  shadePayloads(marker, dueCleanups.head);
  shadePayloads(marker, dueFinalizers.head);
  for (Special *special = dueFinalizers.head; special; special = special->next)
    marker.shade(special->address);
}

/// Resolves the records of one dead object, which start at `link`. Returns the
/// link to those of the next object.
static Special **resolveObject(Span &span, size_t index, Special **link) {
  auto belongs = [slot = span.getSlot(index)](Special *special) {
    return special && special->address >= slot;
  };
  bool isRevived = false;
  for (Special *special = *link; belongs(special); special = special->next)
    isRevived |= special->kind == SpecialKind::Finalizer;
  if (isRevived)
    span.getMarks()[index] = span.markedEpoch = getLiveEpoch();

  while (belongs(*link)) {
    Special *special = *link;
    if (isRevived && special->kind == SpecialKind::Cleanup) {
      link = &special->next;
      continue;
    }
    *link = special->next;
    if (special->kind == SpecialKind::WeakHandle) {
      *static_cast<uintptr_t *>(special->payload) = 0;
      recycle(special);
    } else {
      getQueue(special->kind).push(special);
    }
  }
  return link;
}

void resolveSpecials(Span &span) {
  // Only a live object can be getting a record now.
  if (!mayHaveSpecials(span))
    return;
  LockGuard guard(lock);
  for (Special **link = &span.specials; *link;) {
    size_t index = span.getIndex((*link)->address);
    link = span.getMarks()[index] == getLiveEpoch()
               ? &(*link)->next
               : resolveObject(span, index, link);
  }
}

Special takeDueSpecial(SpecialKind kind) {
  LockGuard guard(lock);
  DueQueue &queue = getQueue(kind);
  Special *special = queue.head;
  if (!special)
    return {};
  queue.head = special->next;
  shade(special->payload);
  if (kind == SpecialKind::Finalizer)
    shade(reinterpret_cast<void *>(special->address));
  recycle(special);
  return *special;
}

bool hasDueSpecial(SpecialKind kind) {
  LockGuard guard(lock);
  return getQueue(kind).head;
}

uint64_t countDueSpecials(SpecialKind kind) {
  LockGuard guard(lock);
  return getQueue(kind).total;
}

} // namespace rt::heap
