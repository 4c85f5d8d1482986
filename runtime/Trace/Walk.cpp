#include "runtime/Trace/Walk.h"

#include "runtime/Trace/Location.h"
#include "runtime/Trace/UnwindRule.h"

namespace rt {

const Segment *findSegment(const Context &context, uintptr_t address) {
  const Segment *segment = context.segment;
  while (segment && !segment->contains(address))
    segment = segment->previous;
  return segment;
}

FrameRecord stoppedFrame(const Goroutine &goroutine) {
  if (goroutine.capture.sp)
    return {goroutine.capture.fp, goroutine.capture.pc};
  if (const FuncValue *unstarted = goroutine.roots.function)
    return {0, reinterpret_cast<uintptr_t>(unstarted->code) + 1};
  if (!isOnStackOf(goroutine, goroutine.sp))
    return {};
  return {savedRegisters(goroutine).fp, savedRegisters(goroutine).pc};
}

std::span<uintptr_t> collectStack(const Goroutine &goroutine,
                                  FrameRecord newest,
                                  std::span<uintptr_t> room) {
  size_t count = 0;
  WrapperFilter filter;
  auto collect = [&](const Location &location) {
    if (filter.shows(location))
      room[count++] = location.pc() + 1;
    return count < room.size();
  };
  // The bound ends a walk that a half-made frame has led into a circle.
  FrameRecord frame = newest;
  for (size_t steps = 0;
       steps < 4 * room.size() && forEachFrameOfCall(frame.pc, collect) &&
       frame.fp % wordSize == 0 && isOnStackOf(goroutine, frame.fp);
       ++steps)
    frame = FrameRecord::at(frame.fp);
  return room.first(count);
}

FrameRecord findCaller(const InterruptedFrame &frame, uintptr_t stackTop) {
  const std::optional<UnwindRule> rule = decodeUnwindRule(frame.pc);
  if (!rule || (rule->cfaColumn != spColumn && rule->cfaColumn != fpColumn)) {
    const bool hasRecord = frame.fp % wordSize == 0 && frame.sp <= frame.fp &&
                           frame.fp + sizeof(FrameRecord) <= stackTop;
    return hasRecord ? FrameRecord::at(frame.fp) : FrameRecord{};
  }

  const uintptr_t cfa =
      (rule->cfaColumn == spColumn ? frame.sp : frame.fp) + rule->cfaOffset;
  if (cfa < frame.sp || cfa > stackTop || cfa % wordSize != 0)
    return {};
  FrameRecord caller = {frame.fp, frame.link};
  for (UnwindRule::Saved saved : std::span(rule->saved, rule->numSaved)) {
    // An epilogue has already restored what lies below the stack pointer.
    const uintptr_t slot = cfa + saved.offset;
    if (slot < frame.sp || slot >= stackTop)
      continue;
    if (saved.column == fpColumn)
      caller.fp = *reinterpret_cast<const uintptr_t *>(slot);
    else if (saved.column == rule->returnColumn)
      caller.pc = *reinterpret_cast<const uintptr_t *>(slot);
  }
  return caller;
}

} // namespace rt
