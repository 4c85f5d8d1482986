// The half of panic.go that reads frames. docs/runtime/stacks.md has the
// design.

#include "runtime/Base/Fatal.h"
#include "runtime/Entries.h"
#include "runtime/Panic/Records.h"
#include "runtime/Sched/Processor.h"
#include "runtime/Stack/Registers.h"
#include "runtime/Trace/Cursor.h"
#include "runtime/Trace/Location.h"

#include <unwind.h>

namespace rt {

static bool owns(Cursor &cursor, const Frame *frame) {
  // Only a function with a pad can, which rules out gort_morestack, whose frame
  // spans two segments.
  auto address = reinterpret_cast<uintptr_t>(frame);
  return cursor.rule().landingPad && cursor.sp() <= address &&
         address < cursor.frameAddress();
}

/// Walks to the function of the newest Frame, and drops the panics on the way.
/// Returns its stack pointer, or zero on meeting a Goexit, which nothing stops.
static uintptr_t findLanding(Context &context, SavedRegisters &landing) {
  Cursor cursor(context);
  for (; !owns(cursor, context.frame); cursor.stepToCaller()) {
    check(cursor.fp(), "cannot recover in a function that makes no calls");
    Panic *panic = context.panic;
    if (!panic || panic->fp != cursor.fp())
      continue;
    if (panic->isGoexit)
      return 0;
    context.panic = panic->link;
    currentProcessor().panics -= 1;
  }
  cursor.copyRegisters(landing);
  landing.pc = cursor.rule().landingPad;
  return cursor.sp() + cursor.rule().argumentsSize;
}

/// Whether exactly one function that is not a wrapper lies between `frame` and
/// the maker of a panic's deferred calls.
static bool isDeferredCallOf(const Panic &panic, FrameRecord frame) {
  unsigned numFunctions = 0;
  auto count = [&](const Location &location) {
    numFunctions += !location.source().isWrapper();
    return numFunctions <= 1;
  };
  for (; frame.fp != panic.fp; frame = FrameRecord::at(frame.fp))
    if (!forEachFrameOfCall(frame.pc, count))
      return false;
  return numFunctions == 1;
}

extern "C" {

// The code generator expands calls of the next three.

void gort_frame_enter(Frame *frame) {
  Context &context = *currentContext();
  *frame = {nullptr, context.frame};
  context.frame = frame;
}

void gort_frame_leave(Frame *frame) { currentContext()->frame = frame->link; }

bool gort_frame_catch(Frame *frame) { return true; }

/// No foreign exception may cross Go's frames, and panics need no personality.
_Unwind_Reason_Code gort_personality() { return _URC_FATAL_PHASE1_ERROR; }

void gort_begin_panic(Panic *panic) {
  Context &context = *currentContext();
  panic->fp = ownFrameRecord().fp;
  panic->link = context.panic;
  context.panic = panic;
  currentProcessor().panics += !panic->isGoexit;
}

/// Ends the goroutine after a Goexit, and with it the panics that it cut short.
void gort_end_goexit() {
  for (Panic *panic = currentContext()->panic; panic; panic = panic->link)
    currentProcessor().panics -= !panic->isGoexit;
  gort_goroutine_exit();
}

/// Whether some goroutine seems to be in the middle of a panic.
bool gort_is_any_panicking() {
  int64_t count = 0;
  for (Processor *processor : allProcessors())
    count += processor->panics;
  return count != 0;
}

Panic *gort_newest_panic() { return currentContext()->panic; }

/// Takes the goroutine's newest deferred call. Its Frame stays the newest.
const FuncValue *gort_take_deferred_call() {
  Context &context = *currentContext();
  for (; Frame *frame = context.frame; context.frame = frame->link) {
    if (DeferredCall *call = frame->head) {
      frame->head = call->next;
      return call->function;
    }
  }
  return nullptr;
}

Pair<const Type *, void *> gort_recover() {
  Panic *panic = currentContext()->panic;
  if (!panic || panic->isGoexit || panic->isRecovered ||
      !isDeferredCallOf(*panic, ownFrameRecord()))
    return {};
  panic->isRecovered = true;
  return {panic->value.type, panic->value.data};
}

/// Goes on in the function whose deferred call recovered. Returns only if that
/// would abandon a Goexit.
void gort_end_panic() {
  SavedRegisters landing;
  uintptr_t sp = 0;
  onSystemStack([&] { sp = findLanding(*currentContext(), landing); });
  if (sp)
    jumpToFrame(landing, sp);
}

} // extern "C"

} // namespace rt
