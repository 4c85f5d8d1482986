// What is dead in a frame during each of its calls. The code generator writes
// the entries into the section `go_frames`, and the linker sorts them by
// address.

#ifndef GOMLIR_RUNTIME_STACK_FRAMEMAP_H
#define GOMLIR_RUNTIME_STACK_FRAMEMAP_H

#include "runtime/Base/Relative.h"

#include <compare>
#include <cstdint>
#include <span>

namespace rt::table {

/// Words that lie `begin` to `end` words below the canonical frame address.
struct DeadWords {
  auto operator<=>(const DeadWords &) const = default;

  uint16_t begin;
  uint16_t end;
};

/// Its ranges follow it.
struct FrameMap {
  std::span<const DeadWords> words() const {
    return {reinterpret_cast<const DeadWords *>(this + 1), numRanges};
  }

  /// A bit for the DWARF number of each register that calls preserve, and whose
  /// value the function has no more use for.
  uint32_t deadRegisters;
  uint32_t numRanges;
};

/// A call during which nothing is dead has none.
struct FrameMapEntry {
  Relative returnAddress;
  Relative map;
};

} // namespace rt::table

#endif // GOMLIR_RUNTIME_STACK_FRAMEMAP_H
