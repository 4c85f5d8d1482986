// From code addresses to Go's frames.

#ifndef GOMLIR_RUNTIME_TRACE_LOCATION_H
#define GOMLIR_RUNTIME_TRACE_LOCATION_H

#include "runtime/Stack/Registers.h"
#include "runtime/Trace/Table.h"

#include <optional>

namespace rt {

/// A place in one Go function, which may have been inlined into another.
///
/// The *program counter* that Go programs see names a location. Its low 48 bits
/// are a code address, and the rest count the inlined calls to step out of.
class Location {
public:
  /// Returns nothing unless `pc` is in Go code. The byte after a call counts
  /// as part of it.
  static std::optional<Location> find(uintptr_t pc);

  uintptr_t pc() const { return programCounter; }
  uint32_t line() const { return position.line; }
  const table::Source &source() const {
    return function->sources()[position.source];
  }
  /// The function whose machine code this is.
  const table::Function &container() const { return *function; }

  bool isInlined() const { return position.inlinedAt != 0; }
  /// Moves from an inlined function to its call.
  void stepOut();

private:
  Location(const table::Function &function, table::Position position,
           uintptr_t pc)
      : function(&function), position(position), programCounter(pc) {}

  const table::Function *function;
  table::Position position;
  uintptr_t programCounter;
};

/// The record that `source` is part of.
const table::Function &containerOf(const table::Source &source);

/// Calls `visit(location)` on the Go frames of the call that returns to `pc`,
/// innermost first. Stops and returns false as soon as `visit` does.
template <typename Visit>
bool forEachFrameOfCall(uintptr_t pc, Visit &&visit) {
  std::optional<Location> location = Location::find(pc - 1);
  if (!location)
    return true;
  while (visit(*location)) {
    if (!location->isInlined())
      return true;
    location->stepOut();
  }
  return false;
}

/// Hides the wrappers in a sequence of frames, innermost first.
class WrapperFilter {
public:
  bool shows(const Location &location);

private:
  const table::Source *callee = nullptr;
};

} // namespace rt

#endif // GOMLIR_RUNTIME_TRACE_LOCATION_H
