// A type switch arrives as a chain of tests. A jump on some bits of the dynamic
// type's hash goes straight to the one test that can hold.

#include "lib/Conversion/GoToGoRT/Patterns.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "runtime/Base/Types.h"

#include <map>

using namespace mlir;

namespace gomlir::lowering::to_gort {

/// Fewer comparisons cost less than a jump through a table.
static constexpr size_t minTests = 6;

namespace {

/// A block's last two ops, which branch on whether a value has a concrete type.
struct Test {
  go::IfaceIsOp is;
  cf::CondBranchOp branch;
};

/// Picks the slot of a hash.
struct Bits {
  unsigned shift;
  uint32_t mask;

  uint32_t of(uint32_t hash) const { return hash >> shift & mask; }
};

} // namespace

static std::optional<Test> matchTest(Block &block) {
  auto branch = dyn_cast<cf::CondBranchOp>(block.getTerminator());
  if (!branch)
    return std::nullopt;
  auto is = branch.getCondition().getDefiningOp<go::IfaceIsOp>();
  if (!is || is->getNextNode() != branch || !is->hasOneUse() ||
      go::isA<go::InterfaceType>(is.getTarget()))
    return std::nullopt;
  return Test{is, branch};
}

/// The test of the same value that is all that follows if `test` fails.
static std::optional<Test> matchNext(Test test) {
  Block &block = *test.branch.getFalseDest();
  std::optional<Test> next = matchTest(block);
  if (!next || next->is != &block.front() || !block.hasOneUse() ||
      !block.args_empty() || next->is.getValue() != test.is.getValue())
    return std::nullopt;
  return next;
}

/// Finds the bits that tell most hashes apart, in a table at most half full.
static Bits chooseBits(ArrayRef<uint32_t> hashes) {
  const unsigned width = llvm::Log2_64_Ceil(hashes.size()) + 1;
  Bits best{};
  size_t mostSlots = 0;
  for (Bits bits{0, (1U << width) - 1}; bits.shift + width <= 32;
       ++bits.shift) {
    BitVector slots(bits.mask + 1);
    for (uint32_t hash : hashes)
      slots.set(bits.of(hash));
    if (slots.count() > mostSlots) {
      mostSlots = slots.count();
      best = bits;
    }
  }
  return best;
}

/// Ends the current block, and gives the slot of a value that is not nil.
static Value findSlot(Emitter &e, Value value, Bits bits, Block *ifNil) {
  Block *block = e.rewriter.createBlock(ifNil);
  e.rewriter.setInsertionPointToEnd(block->getPrevNode());
  Value table = e.scalar(value);
  e.create<cf::CondBranchOp>(e.isNull(table), ifNil, block);

  e.rewriter.setInsertionPointToEnd(block);
  Type type = e.rewriter.getI32Type();
  int64_t offset = hasMethods(value.getType()) ? offsetof(rt::Itab, hash)
                                               : offsetof(rt::Type, hash);
  Value hash = e.loadScalar(type, e.field(table, offset), /*isInvariant=*/true);
  Value shifted = e.create<arith::ShRUIOp>(hash, e.integer(type, bits.shift));
  return e.create<arith::AndIOp>(shifted, e.integer(type, bits.mask));
}

static void dispatch(StaticData &data, ArrayRef<Test> tests) {
  Test first = tests.front(), last = tests.back();
  IRRewriter rewriter(first.is);
  Emitter e(data, rewriter, first.is.getLoc());
  Block *miss =
      rewriter.createBlock(first.is->getBlock()->splitBlock(first.is));
  e.create<cf::BranchOp>(last.branch.getFalseDest(),
                         last.branch.getFalseDestOperands());
  last.branch.getFalseDestOperandsMutable().clear();

  SmallVector<uint32_t> hashes = llvm::map_to_vector(
      tests, [&](Test test) { return data.typeHash(test.is.getTarget()); });
  const Bits bits = chooseBits(hashes);
  // The tests that share a slot keep their order.
  std::map<int32_t, Block *> slots;
  for (auto [test, hash] : llvm::reverse(llvm::zip_equal(tests, hashes))) {
    Block *&head = slots.try_emplace(bits.of(hash), miss).first->second;
    test.branch->setSuccessor(head, cf::CondBranchOp::falseIndex);
    head = test.is->getBlock();
  }

  Value slot = findSlot(e, first.is.getValue(), bits, miss);
  e.create<cf::SwitchOp>(
      slot, miss, ValueRange(),
      llvm::to_vector_of<int32_t>(llvm::make_first_range(slots)),
      llvm::to_vector(llvm::make_second_range(slots)),
      SmallVector<ValueRange>(slots.size()));
}

void dispatchTypeSwitches(StaticData &data, go::FuncOp function) {
  // A chain begins with a test that follows no other.
  SmallVector<Test> tests;
  DenseSet<Operation *> followers;
  for (Block &block : function) {
    if (std::optional<Test> test = matchTest(block)) {
      tests.push_back(*test);
      if (std::optional<Test> next = matchNext(*test))
        followers.insert(next->is);
    }
  }
  for (Test first : tests) {
    if (followers.contains(first.is))
      continue;
    SmallVector<Test> chain = {first};
    while (std::optional<Test> next = matchNext(chain.back()))
      chain.push_back(*next);
    if (chain.size() >= minTests)
      dispatch(data, chain);
  }
}

} // namespace gomlir::lowering::to_gort
