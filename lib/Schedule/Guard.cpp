#include "lib/Schedule/Guard.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;
using mlir::arith::CmpIPredicate;

namespace gomlir::schedule {

constexpr unsigned wideBits = 128;
/// The rest of the bits leave room for sums.
constexpr unsigned maxTermBits = 112;

Guard::Guard(Location loc, unsigned numLoops)
    : loc(loc), builder(loc.getContext()), failed(builder.createBlock(&blocks)),
      trips(numLoops) {
  builder.createBlock(failed);
}

unsigned Guard::Equivalence::getHashValue(const Operation *op) {
  return OperationEquivalence::computeHash(
      const_cast<Operation *>(op), OperationEquivalence::directHashValue,
      OperationEquivalence::ignoreHashValue,
      OperationEquivalence::IgnoreLocations);
}

bool Guard::Equivalence::isEqual(const Operation *lhs, const Operation *rhs) {
  auto isReal = [](const Operation *op) {
    return op != getEmptyKey() && op != getTombstoneKey();
  };
  return lhs == rhs ||
         (isReal(lhs) && isReal(rhs) &&
          OperationEquivalence::isEquivalentTo(
              const_cast<Operation *>(lhs), const_cast<Operation *>(rhs),
              OperationEquivalence::IgnoreLocations));
}

Operation *Guard::unify(Operation *op) {
  auto [found, isNew] = known.insert(op);
  if (!isNew)
    op->erase();
  return *found;
}

Operation *Guard::hoist(Operation *op, ValueRange operands) {
  Operation *copy = builder.clone(*op);
  copy->setOperands(operands);
  return unify(copy);
}

Polynomial Guard::getAtom(Value value) {
  size_t index = llvm::find(atoms, value) - atoms.begin();
  if (index == atoms.size())
    atoms.push_back(value);
  return Polynomial::of(trips.size() + index);
}

std::optional<Variable> Guard::getCounter(const Monomial &monomial) const {
  if (monomial.empty() || monomial.front() >= trips.size())
    return std::nullopt;
  return monomial.front();
}

bool Guard::isInvariant(const Polynomial &polynomial) const {
  return llvm::none_of(polynomial.getTerms(), [&](const auto &term) {
    return getCounter(term.first).has_value();
  });
}

bool Guard::isAffine(const Polynomial &polynomial) const {
  return llvm::none_of(polynomial.getTerms(), [&](const auto &term) {
    return getCounter(term.first) && term.first.size() > 1;
  });
}

Value Guard::getWide(const APInt &constant) {
  return create<arith::ConstantOp>(builder.getIntegerAttr(
      builder.getIntegerType(wideBits), constant.sext(wideBits)));
}

static APInt toWord(int64_t value) {
  return {64, static_cast<uint64_t>(value), /*isSigned=*/true};
}

Value Guard::evaluate(const Polynomial &invariant) {
  Value sum = getWide(toWord(0));
  for (const auto &[monomial, coefficient] : invariant.getTerms()) {
    std::optional<int64_t> scale = Polynomial({}, coefficient).getConstant();
    if (!scale)
      require(create<arith::ConstantOp>(builder.getBoolAttr(false)));
    const APInt word = toWord(scale.value_or(0));
    Value product = getWide(word);
    for (Variable atom : monomial) {
      Value factor = create<arith::ExtSIOp>(sum.getType(), getValue(atom));
      const unsigned bits =
          (maxTermBits - word.getSignificantBits()) / monomial.size();
      if (bits < getValue(atom).getType().getIntOrFloatBitWidth())
        requireFit(Polynomial::of(atom), bits, /*isSigned=*/true);
      product = create<arith::MulIOp>(product, factor);
    }
    sum = create<arith::AddIOp>(sum, product);
  }
  return sum;
}

/// Replaces each counter whose range depends on another by the end of the range
/// at which the polynomial is least. That takes knowing the sign of the
/// counter's coefficient, so it is guessed, and the guess is required.
Polynomial Guard::eliminateDependent(Polynomial polynomial) {
  for (Variable counter : llvm::reverse(llvm::seq<Variable>(trips.size()))) {
    auto [slope, rest] = polynomial.divide(Polynomial::of(counter));
    if (slope.isZero() || isInvariant(trips[counter]))
      continue;
    const bool rises = slope.getTerms().rbegin()->second > 0;
    requireAtLeast(rises ? slope : 0 - slope, 0);
    polynomial = rises ? rest : rest + slope * (trips[counter] - 1);
  }
  return polynomial;
}

Value Guard::getLeast(Polynomial polynomial) {
  polynomial = eliminateDependent(std::move(polynomial));
  SmallVector<Value> falls;
  for (Variable counter : llvm::seq<Variable>(trips.size())) {
    auto [slope, rest] = polynomial.divide(Polynomial::of(counter));
    polynomial = rest;
    Polynomial change = slope * (trips[counter] - 1);
    if (slope.getConstant().value_or(-1) >= 0)
      continue;
    if (slope.getConstant())
      polynomial = polynomial + change;
    else
      falls.push_back(create<arith::MinSIOp>(evaluate(change), evaluate(0)));
  }
  Value least = evaluate(polynomial);
  for (Value fall : falls)
    least = create<arith::AddIOp>(least, fall);
  return least;
}

Value Guard::getGreatest(const Polynomial &polynomial) {
  Value negated = getLeast(0 - polynomial);
  return create<arith::SubIOp>(evaluate(0), negated);
}

void Guard::require(Value condition) {
  if (!required.insert(condition).second)
    return;
  Block *current = builder.getBlock();
  Block *next = builder.createBlock(failed);
  OpBuilder::InsertionGuard inNext(builder);
  builder.setInsertionPointToEnd(current);
  cf::CondBranchOp::create(builder, loc, condition, next, failed);
}

void Guard::requireAtLeast(const Polynomial &polynomial, int64_t bound) {
  if (std::optional<int64_t> constant = polynomial.getConstant();
      constant && *constant >= bound)
    return;
  Value least = getLeast(polynomial);
  require(
      create<arith::CmpIOp>(CmpIPredicate::sge, least, getWide(toWord(bound))));
}

void Guard::requireFit(const Polynomial &polynomial, unsigned width,
                       bool isSigned) {
  Value least = getLeast(polynomial);
  require(create<arith::CmpIOp>(
      CmpIPredicate::sge, least,
      getWide(isSigned ? APInt::getSignedMinValue(width) : toWord(0))));
  Value greatest = getGreatest(polynomial);
  require(create<arith::CmpIOp>(
      CmpIPredicate::sle, greatest,
      getWide(APInt::getSignedMaxValue(isSigned ? width : width + 1))));
}

Guard::Ends Guard::moveBefore(Block *block) {
  Ends ends{&blocks.front(), builder.getBlock(), failed};
  block->getParent()->getBlocks().splice(block->getIterator(),
                                         blocks.getBlocks());
  return ends;
}

} // namespace gomlir::schedule
