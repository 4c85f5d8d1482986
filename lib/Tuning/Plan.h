// A package's entry in a tuning file, matched with its source.

#ifndef GOMLIR_LIB_TUNING_PLAN_H
#define GOMLIR_LIB_TUNING_PLAN_H

#include "lib/Tuning/File.h"
#include "lib/Tuning/Places.h"

namespace llvm {
class Module;
} // namespace llvm

namespace gomlir::tuning {

struct Plan {
  /// Writes a warning for each entry that matches nothing.
  static Plan match(const PackageEntry &entry,
                    std::vector<FunctionPlace> places,
                    llvm::raw_ostream &warnings);

  /// Asks LLVM to unroll, interleave and vectorise loops as the plan says.
  void addLoopHints(llvm::Module &module) const;

  struct Function {
    FunctionPlace place;
    const FunctionEntry *entry;
    /// For each loop of the place; null if it has none.
    std::vector<const LoopEntry *> loops;
  };
  std::vector<Function> functions;
};

} // namespace gomlir::tuning

#endif // GOMLIR_LIB_TUNING_PLAN_H
