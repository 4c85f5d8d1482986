// Loops of the gossa dialect, understood as counted loops over arrays.

#ifndef GOMLIR_LIB_SCHEDULE_NEST_H
#define GOMLIR_LIB_SCHEDULE_NEST_H

#include "lib/Schedule/Guard.h"

#include "mlir/Analysis/CFGLoopInfo.h"
#include "mlir/IR/Dominance.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace gomlir::schedule {

/// Reports, at `loc`, why a nest cannot be raised.
llvm::LogicalResult refuseRaising(mlir::Location loc,
                                  const llvm::Twine &reason);

struct CountedLoop {
  mlir::CFGLoop *blocks;
  /// The edges into the header, and the one out of the loop.
  mlir::BlockOperand *entry = nullptr;
  mlir::BlockOperand *back = nullptr;
  mlir::BlockOperand *exit = nullptr;
  /// The argument of the header that its condition tests.
  mlir::Value tested;

  mlir::Block *getHeader() const { return blocks->getHeader(); }
  mlir::Value getInitial(mlir::BlockArgument variable) const;
  mlir::Value getNext(mlir::BlockArgument variable) const;
  mlir::Location getLoc() const;
};

/// An integer that changes by `step` in each iteration.
struct Induction {
  mlir::Value step;
  bool falls;
};

/// An address within the variable at `base`, which does not change.
struct Address {
  struct Index {
    Polynomial value;
    int64_t stride;
  };

  mlir::Value base;
  llvm::SmallVector<Index> indices;

  Polynomial getOffset() const;
};

/// One or more loops that follow each other, with the loops within them. What
/// does not change in them is copied to a guard, which also proves that none of
/// their checks fails.
class Nest {
public:
  Nest(llvm::ArrayRef<mlir::CFGLoop *> outermost, mlir::CFGLoopInfo &cycles,
       mlir::DominanceInfo &dominance);

  /// The guard requires `minTrips` of each loop whose count is not constant.
  llvm::LogicalResult analyze(int64_t minTrips);

  /// In preorder, so that the index of a loop is its counter.
  llvm::ArrayRef<CountedLoop> getLoops() const { return loops; }
  const CountedLoop &getLastOutermost() const { return *findLoop(last); }
  /// The innermost loop of the nest that has the block, or null.
  const CountedLoop *findLoop(mlir::Block *block) const {
    return findLoop(cycles.getLoopFor(block));
  }
  Variable getCounter(const CountedLoop &loop) const {
    return &loop - loops.begin();
  }

  /// In an order of execution, in which those of each loop are adjacent.
  llvm::ArrayRef<mlir::Block *> getBlocks() const {
    return blocks.getArrayRef();
  }
  bool contains(mlir::Block *block) const { return blocks.contains(block); }
  /// Whether some iterations of its loop may skip the block.
  bool isConditional(mlir::Block *block) const;

  /// The same value for use in or after the guard; null if it varies.
  mlir::Value getInvariant(mlir::Value value) const;
  std::optional<Induction> getInduction(mlir::BlockArgument variable) const;

  Guard guard;
  /// The loads and stores that stay in the loops.
  llvm::MapVector<mlir::Operation *, Address> accesses;
  /// The loads of the guard, which no store may reach.
  llvm::SetVector<mlir::Operation *> hoistedLoads;

private:
  /// That a polynomial equals the machine's value only if it fits.
  struct Fit {
    Polynomial value;
    unsigned width;
    bool isSigned;
  };

  const CountedLoop *findLoop(mlir::CFGLoop *cycle) const;
  llvm::LogicalResult findEdges(CountedLoop &loop);
  llvm::LogicalResult orderBlocks();
  void findIndexInputs();

  llvm::LogicalResult visitHeader(CountedLoop &loop, int64_t minTrips);
  llvm::LogicalResult countTrips(CountedLoop &loop, int64_t minTrips);
  llvm::LogicalResult visitJoin(mlir::Block *block);
  llvm::LogicalResult visit(mlir::Operation *op);
  llvm::LogicalResult visitCheck(mlir::Operation *op);
  llvm::LogicalResult visitAccess(mlir::Operation *op, mlir::Value pointer);
  llvm::LogicalResult requireAtLeast(mlir::Value value, int64_t bound,
                                     mlir::Operation *user);
  bool hoist(mlir::Operation *op);

  /// These look at values from the block that is being visited.
  std::optional<Polynomial> getPolynomial(mlir::Value value);
  std::optional<Polynomial> derivePolynomial(mlir::Value value);
  Polynomial getInvariantPolynomial(mlir::Value value, unsigned depth = 0);
  std::optional<Address> getAddress(mlir::Value pointer);
  void requireFits();

  mlir::CFGLoopInfo &cycles;
  mlir::DominanceInfo &dominance;
  mlir::CFGLoop *last;
  llvm::SmallVector<CountedLoop> loops;
  llvm::SetVector<mlir::Block *> blocks;
  mlir::Block *current = nullptr;
  /// What addresses, checks and the conditions of loops are computed from.
  llvm::SetVector<mlir::Value> indexInputs;
  llvm::DenseMap<mlir::Value, mlir::Value> hoisted;
  llvm::DenseMap<mlir::Value, std::optional<Polynomial>> polynomials;
  llvm::SmallVector<Fit> pendingFits;
};

} // namespace gomlir::schedule

#endif // GOMLIR_LIB_SCHEDULE_NEST_H
