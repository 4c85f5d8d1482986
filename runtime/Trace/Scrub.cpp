#include "runtime/Trace/Scrub.h"

#include "runtime/Stack/FrameMap.h"
#include "runtime/Trace/Cursor.h"
#include "runtime/Trace/Location.h"

#include <algorithm>
#include <bit>

namespace rt {

// A test program may have no Go code.
extern const table::FrameMapEntry firstEntry __asm__("__start_go_frames")
    __attribute__((weak));
extern const table::FrameMapEntry pastLastEntry __asm__("__stop_go_frames")
    __attribute__((weak));

static const table::FrameMap *findMap(uintptr_t returnAddress) {
  const table::FrameMapEntry *entry =
      std::ranges::lower_bound(&firstEntry, &pastLastEntry, returnAddress, {},
                               [](const table::FrameMapEntry &each) {
                                 return each.returnAddress.address();
                               });
  if (entry == &pastLastEntry ||
      entry->returnAddress.address() != returnAddress)
    return nullptr;
  return entry->map.as<table::FrameMap>();
}

static void scrubFrame(Cursor &cursor, const table::FrameMap &map) {
  for (uint32_t rest = map.deadRegisters; rest; rest &= rest - 1)
    *cursor.placeOf(std::countr_zero(rest)) = 0;
  auto *top = reinterpret_cast<uintptr_t *>(cursor.frameAddress());
  for (table::DeadWords range : map.words())
    std::fill(top - range.end, top - range.begin, 0);
}

std::optional<GoFrame> scrubStack(Context &context) {
  if (!context.segment || context.capture.sp)
    return std::nullopt;
  std::optional<Cursor> newest;
  for (Cursor cursor(context); cursor.fp(); cursor.stepToCaller()) {
    std::optional<Location> location = Location::find(cursor.pc() - 1);
    if (!location)
      continue;
    if (!newest)
      newest = cursor;
    // Assembly, whose record lists no calls, may move SP without saying so.
    if (location->container().calls().empty())
      break;
    if (const table::FrameMap *map = findMap(cursor.pc()))
      scrubFrame(cursor, *map);
  }
  if (!newest)
    return std::nullopt;
  GoFrame frame{.sp = newest->sp()};
  newest->copyRegisters(frame.registers);
  return frame;
}

} // namespace rt
