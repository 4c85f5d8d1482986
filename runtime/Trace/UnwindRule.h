// What the unwind tables say about one instruction.
//
// libgcc's unwinder decodes them anew for each frame of each panic, and at that
// rate recovery would take several times as long as it does with gc.

#ifndef GOMLIR_RUNTIME_TRACE_UNWINDRULE_H
#define GOMLIR_RUNTIME_TRACE_UNWINDRULE_H

#include <cstddef>
#include <cstdint>
#include <optional>

namespace rt {

/// One more than the highest DWARF number of a register that calls preserve.
#ifdef __x86_64__
constexpr size_t numColumns = 17;
#else
constexpr size_t numColumns = 80;
#endif

/// DWARF's numbers of the stack pointer and the frame pointer.
#if defined(__x86_64__)
constexpr uint8_t spColumn = 7;
constexpr uint8_t fpColumn = 6;
#elif defined(__aarch64__)
constexpr uint8_t spColumn = 31;
constexpr uint8_t fpColumn = 29;
#else
constexpr uint8_t spColumn = 2;
constexpr uint8_t fpColumn = 8;
#endif

struct UnwindRule {
  struct Saved {
    uint8_t column;
    /// From the canonical frame address.
    int32_t offset;
  };
  static constexpr size_t maxSaved = numColumns < 32 ? numColumns : 32;

  /// Zero if the function has none.
  uintptr_t landingPad;
  /// The bytes pushed for the call, which the landing pad expects to be gone.
  uint32_t argumentsSize;

  /// The canonical frame address, which is the caller's stack pointer, is a
  /// register plus an offset.
  int32_t cfaOffset;
  uint8_t cfaColumn;
  uint8_t returnColumn;
  uint8_t numSaved;
  Saved saved[maxSaved];
};

/// The rule at any address, if there is one. Safe in a signal handler.
std::optional<UnwindRule> decodeUnwindRule(uintptr_t address);

/// The rule of the call that returns to `pc`. Decoding one takes the system
/// stack, and a call that has none is fatal.
const UnwindRule &findUnwindRule(uintptr_t pc);

} // namespace rt

#endif // GOMLIR_RUNTIME_TRACE_UNWINDRULE_H
