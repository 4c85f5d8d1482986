// Repeats the runs of one entry, and decides which findings to believe.

#ifndef GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_EXPLORATION_H
#define GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_EXPLORATION_H

#include "dialects/Go/Analysis/Concurrency/Machine.h"

namespace gomlir::go::concurrency {

class Exploration {
public:
  Exploration(Program &program, const Entry &entry, uint64_t effort,
              LockOrder &lockOrder)
      : program(program), entry(entry), effort(effort), lockOrder(lockOrder) {}

  llvm::SmallVector<Finding, 0> explore();

  /// Adds the functions that need no runs of their own after these.
  void addExplored(llvm::DenseSet<mlir::Operation *> &functions) const;

private:
  struct Sighting {
    Finding finding;
    unsigned doubtfulRuns = 0;
    bool isCertain = false;
  };

  /// Returns whether another could differ.
  bool runOnce(uint64_t patience);
  void record(const Run &run, Finding finding);

  Program &program;
  const Entry &entry;
  uint64_t effort;
  LockOrder &lockOrder;

  /// Its seed is fixed, so that the same code gets the same reports.
  std::mt19937_64 random;
  Coverage coverage;
  llvm::MapVector<mlir::Operation *, Sighting> sightings;
  uint64_t steps = 0;
  unsigned doubtfulRuns = 0;
  bool startsGoroutines = false;
  bool sleeps = false;
  /// A doubtful run has gone well, so the findings of others may be due to
  /// their guesses.
  bool dependsOnGuesses = false;
  bool isCutShort = false;
};

} // namespace gomlir::go::concurrency

#endif // GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_EXPLORATION_H
