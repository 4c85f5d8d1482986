#include "runtime/Heap/CheckMark.h"

#include "runtime/Base/Fatal.h"
#include "runtime/Base/Print.h"
#include "runtime/Base/Vector.h"
#include "runtime/Heap/Mark.h"
#include "runtime/Heap/Marker.h"

#include <algorithm>

namespace rt::heap {

/// The objects that were reachable at the start.
static Vector<uintptr_t> snapshot;

template <typename Visit>
static void forEachMarkedSlot(Visit visit) {
  forEachSpan([&](Span &span) {
    for (size_t index = 0; index < span.slotCount; ++index)
      if (span.getMarks()[index] == getMarkEpoch())
        visit(span, index);
  });
}

static void markFromRoots(StackCare care = {}) {
  beginMarking(care);
  markStopped(/*workers=*/1, /*deadline=*/INT64_MAX);
}

void recordSnapshot(bool scrubsStacks) {
  markFromRoots({.scrubs = scrubsStacks});
  forEachMarkedSlot([](Span &span, size_t index) {
    snapshot.push(span.getSlot(index));
    span.getMarks()[index] = span.markedEpoch = getLiveEpoch();
  });
}

static bool isMarked(uintptr_t object) {
  Span &span = *getSpanTable().find(object);
  return span.getMarks()[span.getIndex(object)] == getMarkEpoch();
}

void checkMarks() {
  uintptr_t *end = std::remove_if(snapshot.begin(), snapshot.end(), isMarked);
  if (end != snapshot.begin()) {
    Marker marker(workPool);
    forEachMarkedSlot(
        [&](Span &span, size_t index) { marker.queueObject(span, index); });
    marker.flush();
    markFromRoots();
  }
  if (uintptr_t *lost = std::find_if(snapshot.begin(), end, isMarked);
      lost != end) {
    beginDying();
    print("runtime: the concurrent mark missed ", Hex{*lost}, ", of ",
          getSpanTable().find(*lost)->slotSize, " bytes\n");
    fatal("checkmark found unmarked object");
  }
  snapshot.release();
}

} // namespace rt::heap
