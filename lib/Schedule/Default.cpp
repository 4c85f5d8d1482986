// LLVM vectorises an innermost loop that walks its arrays in order. It cannot
// if the loop strides, or sums floats, whose order is fixed. Another loop of
// the nest can then supply the lanes.

#include "lib/Schedule/Default.h"

#include "lib/Schedule/Steps.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace mlir;
using namespace mlir::affine;

namespace gomlir::schedule {

/// A block of sums has so many rows of so many vectors: enough to hide the
/// latency of additions, and few enough for sixteen registers.
constexpr int64_t blockRows = 4;
constexpr int64_t blockVectors = 2;
/// So many terms of a panel fit the first cache, and so many rows the second.
constexpr int64_t panelDepth = 256;
constexpr int64_t panelRows = 128;
constexpr int64_t squareSize = 32;

namespace {

class Planner {
public:
  explicit Planner(int64_t vectorBits) : vectorBits(vectorBits) {}
  FailureOr<StringRef> run(Kernel &kernel);

private:
  /// Finds the roles of the loops. Fails unless the nest has one output that
  /// vectors could serve.
  LogicalResult survey(ArrayRef<Loop> loops);

  static bool strides(Operation *access, Loop loop) {
    return usesCounter(access, loop) && !isContiguous(access, loop);
  }
  bool anyStrides(Loop loop) const {
    return llvm::any_of(accesses,
                        [&](Operation *each) { return strides(each, loop); });
  }
  /// The arrays whose elements differ by column but are the same for all rows.
  SetVector<Value> findShared(Loop rows) const;
  static bool isLong(Loop loop, int64_t trips) {
    return getMaxTrips(loop).value_or(trips) >= trips;
  }

  LogicalResult sumInBlocks(Loop rows);
  LogicalResult sumSideBySide();
  /// Tiles one loop. Gives the loop over the points, or null.
  static Loop split(Loop loop, int64_t size) {
    FailureOr<SmallVector<Loop>> points = tile(loop, size);
    return succeeded(points) ? points->front() : nullptr;
  }

  int64_t vectorBits;
  /// The deepest chain of loops, and what its innermost does.
  SmallVector<Loop> band;
  SmallVector<Operation *> accesses;
  Operation *store = nullptr;
  Value output;
  int64_t lanes = 0;
  /// The loop along which the output is contiguous.
  Loop columns;
  /// The loops at the end of the band that stay on one element of the output.
  SmallVector<Loop> terms;
};

} // namespace

SetVector<Value> Planner::findShared(Loop rows) const {
  SetVector<Value> shared;
  for (Operation *access : accesses)
    if (usesCounter(access, columns) && !usesCounter(access, rows))
      shared.insert(getArray(access));
  return shared;
}

LogicalResult Planner::sumInBlocks(Loop rows) {
  const SetVector<Value> shared = findShared(rows);
  const bool hasPanels = terms.size() == 1;
  SmallVector<Loop> order = {columns, rows};
  llvm::append_range(order, terms);
  if (failed(interchange(order)))
    return failure();

  Loop rowBlocks = rows;
  if (hasPanels) {
    Loop depth = split(terms.front(), panelDepth);
    rowBlocks = split(rows, panelRows);
    if (!depth || !rowBlocks)
      return failure();
    order = {terms.front(), rows, columns, rowBlocks, depth};
  }
  Loop row = split(rowBlocks, blockRows);
  Loop column = split(columns, lanes * blockVectors);
  llvm::append_values(order, row, column);
  if (!row || !column || failed(interchange(order)) ||
      failed(vectorize(column, std::nullopt)) ||
      failed(unroll(row, std::nullopt)) || failed(pack(output, rowBlocks)))
    return failure();
  return success(!hasPanels || llvm::all_of(shared, [&](Value array) {
    return succeeded(pack(array, columns));
  }));
}

LogicalResult Planner::sumSideBySide() {
  const bool isScalar = anyStrides(columns);
  Loop column = split(columns, isScalar ? blockRows : lanes * blockRows);
  SmallVector<Loop> order = terms;
  order.insert(order.begin(), columns);
  order.push_back(column);
  return success(
      column && succeeded(interchange(order)) &&
      succeeded((isScalar ? unroll : vectorize)(column, std::nullopt)) &&
      succeeded(pack(output, columns)));
}

LogicalResult Planner::survey(ArrayRef<Loop> loops) {
  band = findDeepestBand(loops);
  accesses = findAccesses(band.back().getOperation());
  auto stores = llvm::filter_to_vector(accesses, llvm::IsaPred<AffineStoreOp>);
  if (band.size() < 2 || stores.size() != 1)
    return failure();
  store = stores.front();
  output = getArray(store);
  Type element = getElementTypeOrSelf(output);
  lanes = std::max<int64_t>(vectorBits / element.getIntOrFloatBitWidth(), 1);
  const Loop *found =
      llvm::find_if(band, [&](Loop loop) { return isContiguous(store, loop); });
  if (found == band.end() || !isLong(*found, lanes * blockVectors))
    return failure();
  columns = *found;
  for (Loop loop : band)
    if (!usesCounter(store, loop))
      terms.push_back(loop);
    else if (loop != columns)
      terms.clear();
  return success();
}

FailureOr<StringRef> Planner::run(Kernel &kernel) {
  if (failed(survey(kernel.loops)))
    return failure();
  Loop innermost = band.back();
  const bool gainsByInterchange = anyStrides(innermost) && !anyStrides(columns);
  auto finish = [](LogicalResult result, StringRef what) {
    return succeeded(result) ? FailureOr<StringRef>(what)
                             : FailureOr<StringRef>();
  };
  if (!terms.empty()) {
    for (Loop rows : llvm::reverse(band))
      if (rows != columns && usesCounter(store, rows) &&
          isLong(rows, 2 * blockRows) && !findShared(rows).empty() &&
          (terms.size() == 1 || !anyStrides(columns)))
        return finish(sumInBlocks(rows),
                      "sums are kept in blocks of registers");
    if (columns != innermost && !gainsByInterchange &&
        (isa<FloatType>(getElementTypeOrSelf(output)) || anyStrides(innermost)))
      return finish(sumSideBySide(), "several sums advance side by side");
  }
  if (columns != innermost && gainsByInterchange) {
    SmallVector<Loop> order(std::next(llvm::find(band, columns)), band.end());
    order.push_back(columns);
    return finish(interchange(order), "loops are interchanged");
  }
  if (Band square = ArrayRef(band).take_back(2);
      terms.empty() && llvm::all_of(square, [&](Loop loop) {
        return anyStrides(loop) && isLong(loop, 8 * squareSize) &&
               llvm::any_of(accesses, [&](Operation *access) {
                 return isContiguous(access, loop);
               });
      }))
    return finish(tile(square, {squareSize, squareSize}), "loops are tiled");
  return failure();
}

FailureOr<StringRef> applyDefaultSchedule(Kernel &kernel, int64_t vectorBits) {
  return Planner(vectorBits).run(kernel);
}

} // namespace gomlir::schedule
