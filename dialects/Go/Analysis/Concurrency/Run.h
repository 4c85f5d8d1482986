// The state of one run that all parts of the simulation share.

#ifndef GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_RUN_H
#define GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_RUN_H

#include "dialects/Go/Analysis/Concurrency/Program.h"

#include <random>
#include <string>

namespace gomlir::go::concurrency {

struct Finding {
  struct Note {
    mlir::Operation *op;
    std::string message;
  };

  /// Does nothing for a null op.
  Finding &note(mlir::Operation *at, const llvm::Twine &text) {
    if (at)
      notes.push_back({at, text.str()});
    return *this;
  }

  mlir::Operation *op;
  std::string message;
  llvm::SmallVector<Note, 0> notes;
  /// Where a report would be about the same bug.
  llvm::SmallVector<mlir::Operation *, 0> related;
  /// Several goroutines wait for one another's mutexes.
  bool isLockCycle = false;
};

/// The function that a run starts with.
struct Entry {
  Function *function;
  /// It is `main.main`, so the package's variables have known values.
  bool isMain = false;
  /// It is in a test file. A test has no inputs, so every guess is doubtful,
  /// and neither its errors nor its long timeouts are meant to happen.
  bool isTest = false;
  /// Other packages can call it.
  bool isExported = false;
};

struct Run {
  /// A number below `count`.
  uint64_t pick(uint64_t count) {
    hasChosen |= count > 1;
    return count > 1 ? random() % count : 0;
  }
  bool oneIn(uint64_t count) { return pick(count) == 0; }

  /// Notes a guess, which may be impossible if it is about something opaque.
  void noteGuess(bool isOpaque) { isDoubtful |= isOpaque || entry.isTest; }

  /// Ends a run that crashes, or that cannot be followed.
  void abandon() { isAbandoned = true; }
  bool isOver() const { return isAbandoned || (isDoubtful && entry.isTest); }

  Program &program;
  const Entry &entry;
  std::mt19937_64 &random;

  /// Sleeping orders nothing, so the run is good only for finding lock cycles.
  bool isHasty = false;

  uint64_t steps = 0;
  /// Another run could differ.
  bool hasChosen = false;
  /// It made a guess that may be impossible.
  bool isDoubtful = false;
  bool hasGuessedNilChannel = false;
  bool hasGuessedError = false;
  bool hasSlept = false;
  bool isAbandoned = false;
  llvm::SmallVector<Finding, 0> findings;
};

} // namespace gomlir::go::concurrency

#endif // GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_RUN_H
