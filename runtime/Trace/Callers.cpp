// What runtime/go/runtime/callers.go calls.

#include "runtime/Base/Types.h"
#include "runtime/Trace/Location.h"
#include "runtime/Trace/Symbols.h"

namespace rt {

/// Mirrors `frameInfo`.
struct FrameInfo {
  const table::Source *source;
  String file;
  int64_t line;
  int64_t startLine;
  uintptr_t entry;
  bool isInlined;
};

extern "C" {

/// Stores the program counters of the calling frames, each plus one as if it
/// were a return address, and returns their number.
int64_t gort_callers(int64_t skip, uintptr_t *counters, int64_t capacity) {
  int64_t count = 0;
  WrapperFilter filter;
  auto collect = [&](const Location &location) {
    if (filter.shows(location) && --skip < 0)
      counters[count++] = location.pc() + 1;
    return count < capacity;
  };
  if (capacity == 0)
    return 0;
  FrameRecord frame = ownFrameRecord();
  while (forEachFrameOfCall(frame.pc, collect) && frame.fp)
    frame = FrameRecord::at(frame.fp);
  return count;
}

bool gort_describe_frame(uintptr_t pc, FrameInfo *info) {
  std::optional<Location> location = Location::find(pc);
  if (!location)
    return false;
  const table::Function &container = location->container();
  const table::Source &source = location->source();
  // A function has one identity, whichever files its lines claim to be in.
  *info = {location->isInlined() ? &source : &container.sources().front(),
           String::of(source.file()),
           location->line(),
           source.startLine(),
           container.entry.address(),
           location->isInlined()};
  return true;
}

bool gort_is_in_text(uintptr_t pc) { return isInProgramText(pc); }

String gort_native_name(uintptr_t pc) {
  std::string_view name;
  onSystemStack([&] { name = findNativeName(pc); });
  return String::of(name);
}

/// The counter of the frame that `counter` was inlined into, or zero. Skips
/// wrappers.
uintptr_t gort_inlining_caller(uintptr_t counter) {
  std::optional<Location> location = Location::find(counter - 1);
  while (location && location->isInlined()) {
    location->stepOut();
    if (!location->source().isWrapper())
      return location->pc() + 1;
  }
  return 0;
}

String gort_function_name(const table::Source *source) {
  return String::of(source->name());
}

uintptr_t gort_function_entry(const table::Source *source) {
  return containerOf(*source).entry.address();
}

} // extern "C"

} // namespace rt
