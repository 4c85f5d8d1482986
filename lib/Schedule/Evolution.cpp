// How the integers and addresses of a nest depend on its counters. A value's
// polynomial equals it modulo the size of its type.

#include "lib/Schedule/Nest.h"

#include "dialects/GoSSA/IR/GoSSAOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace gomlir::schedule {

constexpr size_t maxDegree = 5;
constexpr size_t maxTerms = 32;
constexpr int64_t maxCoefficient = int64_t(1) << 40;

static bool isTame(const Polynomial &polynomial) {
  return polynomial.getTerms().size() <= maxTerms &&
         llvm::all_of(polynomial.getTerms(), [](const auto &term) {
           return term.first.size() <= maxDegree &&
                  abs(term.second) <= maxCoefficient;
         });
}

Polynomial Address::getOffset() const {
  Polynomial offset;
  for (const Index &index : indices)
    offset = offset + index.value * index.stride;
  return offset;
}

Value Nest::getInvariant(Value value) const {
  return contains(value.getParentBlock()) ? hoisted.lookup(value) : value;
}

std::optional<Induction> Nest::getInduction(BlockArgument variable) const {
  Operation *update =
      findLoop(variable.getOwner())->getNext(variable).getDefiningOp();
  if (!isa_and_present<arith::AddIOp, arith::SubIOp>(update))
    return std::nullopt;
  const bool falls = isa<arith::SubIOp>(update);
  Value previous = update->getOperand(0);
  Value step = update->getOperand(1);
  if (step == variable && !falls)
    std::swap(previous, step);
  if (previous != variable ||
      (contains(step.getParentBlock()) && !matchPattern(step, m_Constant())))
    return std::nullopt;
  return Induction{step, falls};
}

/// A product is taken apart, since its factors may be the sizes of dimensions.
/// A sum is not, as it may be one of those itself.
Polynomial Nest::getInvariantPolynomial(Value value, unsigned depth) {
  if (APInt constant; matchPattern(value, m_ConstantInt(&constant)) &&
                      isTame(constant.getSExtValue()))
    return constant.getSExtValue();
  Operation *source = value.getDefiningOp();
  if (isa_and_present<arith::MulIOp>(source) && depth < maxDegree) {
    Polynomial lhs = getInvariantPolynomial(source->getOperand(0), depth + 1);
    Polynomial product =
        lhs * getInvariantPolynomial(source->getOperand(1), depth + 1);
    if (isTame(product))
      return product;
  }
  // The same sum, wherever it is computed, is to be the same atom.
  if (isa_and_present<arith::AddIOp, arith::SubIOp>(source)) {
    SmallVector<Value> operands(source->getOperands());
    for (Value &operand : operands)
      if (matchPattern(operand, m_Constant()))
        operand = guard.hoist(operand.getDefiningOp(), {})->getResult(0);
    value = guard.hoist(source, operands)->getResult(0);
  }
  return guard.getAtom(value);
}

std::optional<Polynomial> Nest::derivePolynomial(Value value) {
  if (Value invariant = getInvariant(value))
    return getInvariantPolynomial(invariant);
  if (auto variable = dyn_cast<BlockArgument>(value)) {
    if (!cycles.isLoopHeader(variable.getOwner()))
      return std::nullopt;
    const CountedLoop &loop = *findLoop(variable.getOwner());
    std::optional<Induction> induction = getInduction(variable);
    std::optional<Polynomial> initial =
        getPolynomial(loop.getInitial(variable));
    if (!induction || !initial)
      return std::nullopt;
    Polynomial change = getInvariantPolynomial(induction->step) *
                        Polynomial::of(getCounter(loop));
    return induction->falls ? *initial - change : *initial + change;
  }

  Operation *op = value.getDefiningOp();
  // A slice expression keeps its pointer if no capacity is left.
  if (auto select = dyn_cast<arith::SelectOp>(op)) {
    auto test = select.getCondition().getDefiningOp<arith::CmpIOp>();
    if (!test || test.getPredicate() != arith::CmpIPredicate::eq ||
        !matchPattern(test.getRhs(), m_Zero()))
      return std::nullopt;
    std::optional<Polynomial> left = getPolynomial(test.getLhs());
    if (!left)
      return std::nullopt;
    pendingFits.push_back({*left - 1,
                           test.getLhs().getType().getIntOrFloatBitWidth() - 1,
                           /*isSigned=*/false});
    return getPolynomial(select.getFalseValue());
  }
  if (!isa<arith::AddIOp, arith::SubIOp, arith::MulIOp, arith::ShLIOp,
           arith::ExtSIOp, arith::ExtUIOp, arith::TruncIOp>(op))
    return std::nullopt;

  std::optional<Polynomial> lhs = getPolynomial(op->getOperand(0));
  if (lhs && isa<arith::ExtSIOp, arith::ExtUIOp>(op))
    pendingFits.push_back({*lhs,
                           op->getOperand(0).getType().getIntOrFloatBitWidth(),
                           isa<arith::ExtSIOp>(op)});
  if (!lhs || op->getNumOperands() == 1)
    return lhs;
  std::optional<Polynomial> rhs = getPolynomial(op->getOperand(1));
  if (!rhs)
    return std::nullopt;
  if (isa<arith::AddIOp, arith::SubIOp>(op))
    return isa<arith::AddIOp>(op) ? *lhs + *rhs : *lhs - *rhs;
  if (isa<arith::ShLIOp>(op)) {
    int64_t count = rhs->getConstant().value_or(-1);
    return count >= 0 && count < 32
               ? std::optional(*lhs * (int64_t(1) << count))
               : std::nullopt;
  }
  if (!guard.isInvariant(*lhs) && !guard.isInvariant(*rhs))
    return std::nullopt;
  return *lhs * *rhs;
}

std::optional<Polynomial> Nest::getPolynomial(Value value) {
  // A loop that has ended has no counter.
  const CountedLoop *owner = findLoop(value.getParentBlock());
  if (owner && !owner->blocks->contains(current) && !getInvariant(value))
    return std::nullopt;
  if (auto found = polynomials.find(value); found != polynomials.end())
    return found->second;
  std::optional<Polynomial> derived = derivePolynomial(value);
  return polynomials[value] =
             derived && isTame(*derived) ? derived : std::nullopt;
}

std::optional<Address> Nest::getAddress(Value pointer) {
  Operation *op = pointer.getDefiningOp();
  auto offset = dyn_cast_if_present<gossa::OffsetOp>(op);
  auto field = dyn_cast_if_present<gossa::FieldOp>(op);
  auto asBase = [&]() -> std::optional<Address> {
    Value base = getInvariant(pointer);
    return base ? std::optional(Address{base}) : std::nullopt;
  };
  if (!contains(pointer.getParentBlock()) ||
      (!field && (!offset || offset.getUnsafe())))
    return asBase();

  std::optional<Address> address = getAddress(op->getOperand(0));
  if (!address)
    return std::nullopt;
  // The fields of one struct are arrays of their own.
  if (field && address->indices.empty())
    return asBase();
  std::optional<Polynomial> index =
      field ? static_cast<int64_t>(field.getOffset())
            : getPolynomial(offset.getIndex());
  if (!index)
    return std::nullopt;
  address->indices.push_back(
      {*index, field ? 1 : static_cast<int64_t>(offset.getStride())});
  return isTame(address->getOffset()) ? address : std::nullopt;
}

void Nest::requireFits() {
  for (const Fit &fit : std::exchange(pendingFits, {}))
    guard.requireFit(fit.value, fit.width, fit.isSigned);
}

} // namespace gomlir::schedule
