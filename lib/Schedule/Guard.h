// The code that decides, before a nest, whether its raised form may run.

#ifndef GOMLIR_LIB_SCHEDULE_GUARD_H
#define GOMLIR_LIB_SCHEDULE_GUARD_H

#include "lib/Schedule/Polynomial.h"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/DenseSet.h"

namespace gomlir::schedule {

/// A chain of blocks, each of which ends by testing one requirement. They are
/// in no function until `moveBefore`.
///
/// The first variables of its polynomials are the *counters* of the nest's
/// loops, outer before inner, which count iterations from zero. The others are
/// *atoms*: integers that do not change in the nest, read as signed.
class Guard {
public:
  Guard(mlir::Location loc, unsigned numLoops);
  Guard(const Guard &) = delete;
  Guard &operator=(const Guard &) = delete;
  ~Guard() { blocks.dropAllReferences(); }

  /// Copies `op` with other operands, unless the guard has its like.
  mlir::Operation *hoist(mlir::Operation *op, mlir::ValueRange operands);

  template <typename Op, typename... Args>
  mlir::Value create(Args &&...args) {
    return unify(Op::create(builder, loc, std::forward<Args>(args)...))
        ->getResult(0);
  }

  Polynomial getAtom(mlir::Value value);
  mlir::Value getValue(Variable atom) const {
    return atoms[atom - trips.size()];
  }

  /// The counter that a term is multiplied by, if any.
  std::optional<Variable> getCounter(const Monomial &monomial) const;
  bool isInvariant(const Polynomial &polynomial) const;
  /// Whether each counter has a constant coefficient.
  bool isAffine(const Polynomial &polynomial) const;

  const Polynomial &getTrips(Variable counter) const { return trips[counter]; }
  void setTrips(Variable counter, Polynomial count) {
    trips[counter] = std::move(count);
  }

  /// Computes, in 128 bits, the least or the greatest value in any iteration.
  mlir::Value getLeast(Polynomial polynomial);
  mlir::Value getGreatest(const Polynomial &polynomial);
  mlir::Value getWide(const llvm::APInt &constant);

  void require(mlir::Value condition);
  void requireAtLeast(const Polynomial &polynomial, int64_t bound);
  /// That a machine's integer can hold the polynomial in every iteration.
  void requireFit(const Polynomial &polynomial, unsigned width, bool isSigned);

  struct Ends {
    mlir::Block *entry;
    /// These two are not yet terminated.
    mlir::Block *passed;
    mlir::Block *failed;
  };
  Ends moveBefore(mlir::Block *block);

private:
  struct Equivalence : llvm::DenseMapInfo<mlir::Operation *> {
    static unsigned getHashValue(const mlir::Operation *op);
    static bool isEqual(const mlir::Operation *lhs, const mlir::Operation *rhs);
  };

  mlir::Operation *unify(mlir::Operation *op);
  mlir::Value evaluate(const Polynomial &invariant);
  Polynomial eliminateDependent(Polynomial polynomial);

  mlir::Location loc;
  mlir::OpBuilder builder;
  mlir::Region blocks;
  mlir::Block *failed;
  llvm::DenseSet<mlir::Operation *, Equivalence> known;
  llvm::DenseSet<mlir::Value> required;
  llvm::SmallVector<mlir::Value> atoms;
  llvm::SmallVector<Polynomial> trips;
};

} // namespace gomlir::schedule

#endif // GOMLIR_LIB_SCHEDULE_GUARD_H
