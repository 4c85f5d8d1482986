// One function at each stage of a build, as ssa.html shows it.

#ifndef GOMLIR_LIB_INSPECT_REPORT_H
#define GOMLIR_LIB_INSPECT_REPORT_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/raw_ostream.h"

#include <chrono>
#include <compare>
#include <optional>
#include <string>
#include <vector>

namespace gomlir::inspect {

using Clock = std::chrono::steady_clock;

struct Position {
  std::string file;
  unsigned line = 0;
  /// 0 stands for the whole line.
  unsigned column = 0;

  auto operator<=>(const Position &) const = default;
};

/// Where code was written, and then each call through which it was inlined.
using Origin = llvm::SmallVector<Position, 1>;

struct Line {
  std::string text;
  Origin origin;
  /// The name of the op or instruction that starts on this line, if one does.
  std::string operation;
};

/// A node of the control-flow graph, which lasts until the next one's line.
struct Block {
  std::string name;
  unsigned firstLine = 0;
  /// Indices of blocks.
  llvm::SmallVector<unsigned, 2> successors;
};

enum class Language : uint8_t { Go, Tree, MLIR, LLVM, Assembly };

struct Stage {
  std::string title;
  std::string description;
  Language language = Language::MLIR;
  std::optional<Clock::duration> time;
  /// If so, the stage before it has the lines and the blocks.
  bool isUnchanged = false;
  /// None if the function is gone.
  std::vector<Line> lines;
  std::vector<Block> blocks;
};

struct Report {
  std::string symbol;
  /// Such as `linux/amd64 -O2`.
  std::string configuration;
  /// Whether the build drops the function, and it was kept only to be shown.
  bool isKeptAlive = false;
  std::vector<Stage> stages;
};

/// Writes a page that needs no other file.
void printPage(llvm::raw_ostream &os, const Report &report);

/// Writes the stages one below another.
void printText(llvm::raw_ostream &os, const Report &report);

} // namespace gomlir::inspect

#endif // GOMLIR_LIB_INSPECT_REPORT_H
