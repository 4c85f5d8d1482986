// The state of deferred calls and panics, which lies on a goroutine's stack.

#ifndef GOMLIR_RUNTIME_PANIC_RECORDS_H
#define GOMLIR_RUNTIME_PANIC_RECORDS_H

#include "runtime/Base/Types.h"
#include "runtime/Stack/Layout.h"

namespace rt {

struct DeferredCall {
  DeferredCall *next;
  const FuncValue *function;
};

/// Belongs to an active function that defers calls; see docs/abi.md.
struct Frame {
  DeferredCall *head;
  /// The next older frame of the goroutine.
  Frame *link;
};
static_assert(offsetof(Frame, head) == GORT_FRAME_HEAD);
static_assert(offsetof(Frame, link) == GORT_FRAME_LINK);

/// A panic or Goexit in progress. It mirrors `panicRecord` in panic.go.
struct Panic {
  /// The one whose deferred call raised this one.
  Panic *link;
  Eface value;
  /// The frame pointer of the function that makes the deferred calls.
  uintptr_t fp;
  bool isGoexit;
  bool isRecovered;
};

} // namespace rt

#endif // GOMLIR_RUNTIME_PANIC_RECORDS_H
