// The table that maps code addresses to source positions. The code generator
// writes one record for each function into the section `go_functions`, and the
// linker sorts them by address.

#ifndef GOMLIR_RUNTIME_TRACE_TABLE_H
#define GOMLIR_RUNTIME_TRACE_TABLE_H

#include "runtime/Base/Relative.h"

#include <cstdint>
#include <span>
#include <string_view>

namespace rt::table {

/// A Go function, and one of the files that its lines are in.
struct Source {
  /// Tracebacks and `recover` skip this function.
  static constexpr uint32_t wrapperFlag = uint32_t(1) << 31;

  /// Null-terminated strings.
  Relative nameText;
  Relative fileText;
  uint32_t startLineAndFlag;

  std::string_view name() const { return nameText.as<char>(); }
  std::string_view file() const { return fileText.as<char>(); }
  bool isWrapper() const { return startLineAndFlag & wrapperFlag; }
  uint32_t startLine() const { return startLineAndFlag & ~wrapperFlag; }
};

struct Position {
  uint32_t line;
  /// An index of `Function::sources`.
  uint16_t source;
  /// Zero, or one more than an index of `Function::inlinedCalls`.
  uint16_t inlinedAt;
};

struct Call {
  /// The return address, from the function's entry.
  uint32_t offset;
  Position position;
};

/// The head of a record. Its three arrays follow it.
struct Function {
  Relative entry;
  uint32_t codeSize;
  uint32_t numCalls;
  uint16_t numInlinedCalls;
  uint16_t numSources;

  /// In the order of their offsets.
  std::span<const Call> calls() const {
    return {reinterpret_cast<const Call *>(this + 1), numCalls};
  }
  std::span<const Position> inlinedCalls() const {
    return {reinterpret_cast<const Position *>(calls().data() + numCalls),
            numInlinedCalls};
  }
  /// The first is the function itself.
  std::span<const Source> sources() const {
    return {reinterpret_cast<const Source *>(inlinedCalls().data() +
                                             numInlinedCalls),
            numSources};
  }
  const Function *next() const {
    return reinterpret_cast<const Function *>(sources().data() + numSources);
  }
};

/// From this offset on, a function's instructions are at this position.
struct Row {
  uint32_t offset;
  Position position;
};

/// The head of a record of the section `go_lines`, which has the positions
/// between calls. Only signals need them, so they lie apart.
struct Lines {
  Relative entry;
  uint32_t numRows;

  /// In the order of their offsets.
  std::span<const Row> rows() const {
    return {reinterpret_cast<const Row *>(this + 1), numRows};
  }
  const Lines *next() const {
    return reinterpret_cast<const Lines *>(rows().data() + numRows);
  }
};

} // namespace rt::table

#endif // GOMLIR_RUNTIME_TRACE_TABLE_H
