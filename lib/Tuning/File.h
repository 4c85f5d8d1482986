// A tuning file, whose format docs/tuning.md describes.

#ifndef GOMLIR_LIB_TUNING_FILE_H
#define GOMLIR_LIB_TUNING_FILE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gomlir::tuning {

inline constexpr unsigned formatVersion = 1;

/// Each entry has its own `file:line:col`, for a warning.
struct LoopEntry {
  std::string place;
  std::optional<unsigned> unroll;
  std::optional<unsigned> interleave;
  std::optional<unsigned> vectorWidth;
  /// For this loop and those within it.
  std::vector<int64_t> tile;
};

struct FunctionEntry {
  std::string place;
  /// The highest cost of a callee at an ordinary call.
  std::optional<unsigned> inlineBudget;
  std::optional<bool> isInlined;
  std::map<std::string, LoopEntry> loops;
};

struct PackageEntry {
  /// Changes whenever the entry means something else, but not when it moves.
  std::string describe() const;

  std::string place;
  std::optional<unsigned> level;
  std::optional<unsigned> inlineBudget;
  std::map<std::string, FunctionEntry> functions;
};

struct File {
  /// An error is a FormattedError.
  static llvm::Expected<File> parse(llvm::MemoryBufferRef text);

  std::map<std::string, PackageEntry, std::less<>> packages;
};

} // namespace gomlir::tuning

#endif // GOMLIR_LIB_TUNING_FILE_H
