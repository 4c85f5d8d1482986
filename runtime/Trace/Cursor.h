// Follows the registers of a stopped goroutine from one frame to the next.

#ifndef GOMLIR_RUNTIME_TRACE_CURSOR_H
#define GOMLIR_RUNTIME_TRACE_CURSOR_H

#include "runtime/Stack/Registers.h"
#include "runtime/Trace/UnwindRule.h"

#include <array>
#include <span>

namespace rt {

/// Goes from the newest frame to the oldest, whose `fp` is zero. It needs the
/// system stack.
class Cursor {
public:
  /// Starts where a goroutine left its stack.
  explicit Cursor(const Context &context)
      : stackPointer(context.sp + sizeof(SavedRegisters)) {
    auto &saved = *reinterpret_cast<SavedRegisters *>(context.sp);
    places[fpColumn] = &saved.fp;
    for (size_t i = 0; i < std::size(otherColumns); ++i)
      places[otherColumns[i]] = &saved.others[i];
    returnAddress = saved.pc;
  }

  uintptr_t pc() const { return returnAddress; }
  uintptr_t sp() const { return stackPointer; }
  uintptr_t fp() const { return *places[fpColumn]; }
  /// Where a newer frame keeps this one's value of a register that calls
  /// preserve.
  uintptr_t *placeOf(size_t column) const { return places[column]; }

  const UnwindRule &rule() {
    if (!knownRule)
      knownRule = &findUnwindRule(returnAddress);
    return *knownRule;
  }
  /// The caller's stack pointer.
  uintptr_t frameAddress() {
    uint8_t column = rule().cfaColumn;
    return (column == spColumn ? stackPointer : *places[column]) +
           rule().cfaOffset;
  }

  void stepToCaller() {
    stackPointer = frameAddress();
    for (UnwindRule::Saved saved : std::span(rule().saved, rule().numSaved))
      places[saved.column] =
          reinterpret_cast<uintptr_t *>(stackPointer + saved.offset);
    returnAddress = *places[rule().returnColumn];
    knownRule = nullptr;
  }

  /// This frame's registers, but for the program counter.
  void copyRegisters(SavedRegisters &registers) const {
    registers.fp = fp();
    for (size_t i = 0; i < std::size(otherColumns); ++i)
      registers.others[i] = *places[otherColumns[i]];
  }

private:
  // DWARF's numbers of the other registers, in the order of SavedRegisters.
#if defined(__x86_64__)
  static constexpr uint8_t otherColumns[] = {3, 12, 13, 14, 15};
#elif defined(__aarch64__)
  static constexpr uint8_t otherColumns[] = {19, 20, 21, 22, 23, 24, 25, 26, 27,
                                             72, 73, 74, 75, 76, 77, 78, 79};
#else
  static constexpr uint8_t otherColumns[] = {9,  18, 19, 20, 21, 22, 23, 24,
                                             25, 26, 40, 41, 50, 51, 52, 53,
                                             54, 55, 56, 57, 58, 59};
#endif

  std::array<uintptr_t *, numColumns> places = {};
  uintptr_t stackPointer;
  uintptr_t returnAddress;
  const UnwindRule *knownRule = nullptr;
};

} // namespace rt

#endif // GOMLIR_RUNTIME_TRACE_CURSOR_H
