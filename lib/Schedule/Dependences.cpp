#include "lib/Schedule/Dependences.h"

#include "lib/Schedule/Kernel.h"

#include "mlir/Dialect/Affine/Analysis/AffineAnalysis.h"
#include "mlir/Dialect/Affine/Analysis/AffineStructures.h"
#include "mlir/Dialect/Affine/Analysis/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::affine;
using mlir::presburger::BoundType;
using mlir::presburger::IntegerRelation;

namespace gomlir::schedule {

SmallVector<Operation *> findAccesses(ArrayRef<Operation *> roots) {
  SmallVector<Operation *> accesses;
  for (Operation *root : roots)
    root->walk([&](Operation *op) {
      if (isa<AffineLoadOp, AffineStoreOp>(op))
        accesses.push_back(op);
    });
  return accesses;
}

LogicalResult refuse(Operation *where, const Twine &step, const Twine &reason) {
  return emitError(where->getLoc(), "cannot " + step + ": " + reason);
}

namespace {

/// The pairs of iterations in which two accesses reach one element, the source
/// first. Its variables begin with the source's counters, then the target's.
struct Dependence {
  /// Keeps the pairs in which the target's counter at a depth is ahead of the
  /// source's by at least, exactly or at most `distance`.
  Dependence where(unsigned depth, BoundType bound, int64_t distance) const {
    Dependence part = *this;
    SmallVector<int64_t> row(pairs.getNumCols());
    row[depth] = -1;
    row[getNestingDepth(source) + depth] = 1;
    part.pairs.addBound(bound, row, distance);
    return part;
  }
  Dependence behind(unsigned depth) const {
    return where(depth, BoundType::UB, -1);
  }
  bool exists() const { return !pairs.isEmpty(); }

  Operation *source;
  Operation *target;
  IntegerRelation pairs;
};

/// The analysis gives up on an access within `scf.if`. This one is as if it ran
/// unconditionally.
class Unconditional {
public:
  explicit Unconditional(Operation *access) : op(access) {
    if (auto branch = dyn_cast<scf::IfOp>(access->getParentOp()))
      standIn = op = OpBuilder(branch).clone(*access);
  }
  MemRefAccess get() const { return MemRefAccess(op); }

private:
  Operation *op;
  OwningOpRef<Operation *> standIn;
};

} // namespace

/// Finds the dependence whose iterations first differ at `depth`.
static std::optional<Dependence>
findDependence(Operation *source, Operation *target, unsigned depth) {
  Value array = getArray(source);
  if (array != getArray(target) ||
      (isa<AffineLoadOp>(source) && isa<AffineLoadOp>(target)))
    return std::nullopt;
  // Each iteration of the loops around a variable has a new one.
  if (depth < getNestingDepth(array.getDefiningOp()))
    return std::nullopt;

  FlatAffineValueConstraints pairs;
  DependenceResult result = checkMemrefAccessDependence(
      Unconditional(source).get(), Unconditional(target).get(), depth + 1,
      &pairs);
  if (noDependence(result))
    return std::nullopt;
  if (hasDependence(result))
    return Dependence{source, target, pairs};
  return Dependence{source, target,
                    IntegerRelation(presburger::PresburgerSpace::getSetSpace(
                        getNestingDepth(source) + getNestingDepth(target)))};
}

static StringRef getVerb(Operation *access) {
  return isa<AffineLoadOp>(access) ? "read" : "write";
}

/// As in "a later i and an earlier j".
static std::string describeDistance(const Dependence &dependence,
                                    unsigned depths) {
  SmallVector<Loop> loops;
  getAffineForIVs(*dependence.target, &loops);
  SmallVector<std::string> parts;
  for (auto [depth, loop] :
       llvm::enumerate(ArrayRef(loops).take_front(depths))) {
    auto may = [&](BoundType bound, int64_t distance) {
      return dependence.where(depth, bound, distance).exists();
    };
    const bool rises = may(BoundType::LB, 1);
    const bool falls = may(BoundType::UB, -1);
    if (!rises && !falls)
      continue;
    parts.push_back((Twine(rises && falls ? "another "
                           : rises        ? "a later "
                                          : "an earlier ") +
                     getName(loop))
                        .str());
  }
  return llvm::join(parts, " and ");
}

/// `depths` is the number of loops that the two accesses are to share.
static LogicalResult refuse(Loop loop, const Twine &step,
                            const Dependence &dependence, unsigned depths) {
  StringRef array = getName(getArray(dependence.source).getDefiningOp());
  InFlightDiagnostic error = emitError(loop.getLoc(), "cannot " + step + ": ");
  error << "a " << getVerb(dependence.source) << " of " << array
        << " must precede its " << getVerb(dependence.target) << " for "
        << describeDistance(dependence, depths);
  error.attachNote(dependence.source->getLoc())
      << "the " << getVerb(dependence.source) << " that comes first";
  error.attachNote(dependence.target->getLoc())
      << "the " << getVerb(dependence.target) << " that depends on it";
  return error;
}

/// Refuses the step if `findReversed` finds pairs in a dependence from one of
/// `sources` to one of `targets`, whose iterations first differ at `depth`.
static LogicalResult check(
    Loop loop, const Twine &step, ArrayRef<Operation *> sources,
    ArrayRef<Operation *> targets, unsigned depth, unsigned depths,
    function_ref<SmallVector<Dependence, 0>(const Dependence &)> findReversed) {
  for (Operation *source : findAccesses(sources))
    for (Operation *target : findAccesses(targets))
      if (std::optional<Dependence> all = findDependence(source, target, depth))
        for (const Dependence &reversed : findReversed(*all))
          if (reversed.exists())
            return refuse(loop, step, reversed, depths);
  return success();
}

static LogicalResult checkBand(
    Band band, const Twine &step,
    function_ref<SmallVector<Dependence, 0>(const Dependence &)> findReversed) {
  Operation *innermost = band.back();
  return success(llvm::all_of(band, [&](Loop loop) {
    return succeeded(check(band.front(), step, innermost, innermost,
                           getNestingDepth(loop),
                           getNestingDepth(innermost) + 1, findReversed));
  }));
}

LogicalResult checkPermutable(Band band, const Twine &step) {
  return checkBand(band, step, [&](const Dependence &dependence) {
    return llvm::map_to_vector<0>(band, [&](Loop loop) {
      return dependence.behind(getNestingDepth(loop));
    });
  });
}

LogicalResult checkOrder(Band band, ArrayRef<Loop> order, const Twine &step) {
  return checkBand(band, step, [&](Dependence undecided) {
    SmallVector<Dependence, 0> reversed;
    for (Loop loop : order) {
      reversed.push_back(undecided.behind(getNestingDepth(loop)));
      undecided = undecided.where(getNestingDepth(loop), BoundType::EQ, 0);
    }
    return reversed;
  });
}

LogicalResult checkIndependent(Loop loop, std::optional<int64_t> reach,
                               const Twine &step) {
  Operation *op = loop;
  const unsigned depth = getNestingDepth(loop);
  return check(loop, step, op, op, depth, depth + 1,
               [&](const Dependence &all) -> SmallVector<Dependence, 0> {
                 return {reach ? all.where(depth, BoundType::UB, *reach - 1)
                               : all};
               });
}

LogicalResult checkSplit(Loop loop, ArrayRef<Operation *> early,
                         ArrayRef<Operation *> late, const Twine &step) {
  const unsigned depth = getNestingDepth(loop);
  return check(loop, step, late, early, depth, depth + 1,
               [](const Dependence &all) -> SmallVector<Dependence, 0> {
                 return {all};
               });
}

LogicalResult checkFusion(Loop first, Loop second, const Twine &step) {
  const unsigned depth = getNestingDepth(first);
  return check(first, step, first.getOperation(), second.getOperation(), depth,
               depth + 1,
               [&](const Dependence &all) -> SmallVector<Dependence, 0> {
                 return {all.behind(depth)};
               });
}

} // namespace gomlir::schedule
