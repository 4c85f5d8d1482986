// The text of tracebacks, in gc's format.

#ifndef GOMLIR_RUNTIME_TRACE_PRINTER_H
#define GOMLIR_RUNTIME_TRACE_PRINTER_H

#include "runtime/Base/Print.h"
#include "runtime/Sched/Goroutine.h"
#include "runtime/Stack/Registers.h"
#include "runtime/Trace/Location.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace rt {

/// Where a traceback begins.
struct TraceStart {
  FrameRecord newest;
  /// The instruction that a signal interrupted, in a callee of `newest`.
  uintptr_t interruptedPc = 0;
  /// How many frames to leave out.
  size_t skip = 0;
};

/// Formats tracebacks into a buffer, or to standard error. It needs the system
/// stack.
class TracePrinter {
public:
  explicit TracePrinter(bool showsRuntime) : showsRuntime(showsRuntime) {}
  TracePrinter(bool showsRuntime, std::span<char> buffer)
      : showsRuntime(showsRuntime), room(buffer) {}

  void printGoroutine(const Goroutine &goroutine, TraceStart start);
  /// Prints those of one synctest bubble, or all if `bubble` is zero.
  void printGoroutinesOtherThan(const Goroutine *self, bool areStopped,
                                uint64_t bubble = 0);
  size_t unusedRoom() const { return room ? room->size() : 0; }

private:
  void printHeader(const Goroutine &goroutine, std::string_view state);
  void printLabels(const Goroutine &goroutine);
  void printFrames(const Goroutine &goroutine, TraceStart start);
  void printFrame(const Location &location);
  void printPosition(const Location &location);
  void printCreator(uintptr_t pc, uint64_t parentId);
  void printAncestor(const Ancestor &ancestor);
  bool shows(const Location &location, bool isFirst) const;

  void put(std::string_view text);
  void put(uint64_t number, int base = 10);
  void put(Hex number);
  void putQuoted(std::string_view text);
  template <typename... Args>
  void write(const Args &...args) {
    (put(args), ...);
  }

  bool showsRuntime;
  std::optional<std::span<char>> room;
};

} // namespace rt

#endif // GOMLIR_RUNTIME_TRACE_PRINTER_H
