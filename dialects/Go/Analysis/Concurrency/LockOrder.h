// The order in which a package's functions take the mutexes of their callers.
// No run has two such functions at once, but the callers may.

#ifndef GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_LOCKORDER_H
#define GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_LOCKORDER_H

#include "dialects/Go/Analysis/Concurrency/Objects.h"
#include "dialects/Go/Analysis/Concurrency/Run.h"

#include <map>
#include <set>

namespace gomlir::go::concurrency {

class LockOrder {
public:
  /// `hold` is about to be added to `mutex`, by a goroutine that has `held`.
  void record(llvm::ArrayRef<Primitive *> held, const Primitive *mutex,
              const Primitive::Hold &hold);

  /// Adds what a run has recorded.
  void merge(const LockOrder &other);

  /// Pairs of mutexes that are taken in both orders, and read locks that are
  /// taken twice.
  llvm::SmallVector<Finding, 0> findConflicts() const;

private:
  /// A variable, or one field of all values of a type.
  using Name = std::string;

  struct Nesting {
    Primitive::Hold outer;
    Primitive::Hold inner;
    /// What else was held, exclusively, every time.
    std::set<Name> guards;
  };

  using Pair = std::pair<Name, Name>;

  void add(const Pair &names, const Nesting &nesting);

  std::map<Pair, Nesting> nestings;
  std::map<Name, mlir::Operation *> writers;
};

} // namespace gomlir::go::concurrency

#endif // GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_LOCKORDER_H
