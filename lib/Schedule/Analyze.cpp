// Goes through the ops of a nest. Each is copied to the guard, becomes a
// requirement of it, stays for the kernel, or is a reason to refuse.

#include "dialects/Go/Transforms/ControlFlow.h"
#include "dialects/GoSSA/IR/GoSSAOps.h"
#include "lib/Schedule/Nest.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;
using mlir::arith::CmpIPredicate;

namespace gomlir::schedule {

static bool isCheck(Operation *op) {
  return isa<gossa::CheckBoundsOp, gossa::CheckDivisorOp, gossa::CheckNilOp,
             gossa::CheckShiftOp>(op);
}

void Nest::findIndexInputs() {
  for (const CountedLoop &loop : loops)
    indexInputs.insert(loop.exit->getOwner()->getOperand(0));
  for (Block *block : blocks)
    for (Operation &op : *block)
      for (Value operand : op.getOperands())
        if (isCheck(&op) || isa<gossa::PtrType>(operand.getType()))
          indexInputs.insert(operand);

  for (size_t next = 0; next < indexInputs.size(); ++next) {
    Value value = indexInputs[next];
    if (!contains(value.getParentBlock()))
      continue;
    if (Operation *source = value.getDefiningOp())
      indexInputs.insert_range(source->getOperands());
    else
      for (BlockOperand &edge : value.getParentBlock()->getUses())
        indexInputs.insert(
            go::operandsOn(edge)[cast<BlockArgument>(value).getArgNumber()]);
  }
}

LogicalResult Nest::analyze(int64_t minTrips) {
  for (CountedLoop &loop : llvm::reverse(loops))
    if (failed(findEdges(loop)))
      return failure();
  if (failed(orderBlocks()))
    return failure();
  findIndexInputs();

  for (Block *block : blocks) {
    current = block;
    if (cycles.isLoopHeader(block)) {
      if (failed(visitHeader(loops[getCounter(*findLoop(block))], minTrips)))
        return failure();
      continue;
    }
    if (failed(visitJoin(block)))
      return failure();
    for (Operation &op : block->without_terminator()) {
      if (failed(visit(&op)))
        return failure();
      requireFits();
    }
  }
  return success();
}

LogicalResult Nest::visitHeader(CountedLoop &loop, int64_t minTrips) {
  for (BlockArgument variable : current->getArguments()) {
    if (loop.getNext(variable) == variable)
      hoisted[variable] = getInvariant(loop.getInitial(variable));
    if (isa<gossa::PtrType>(variable.getType()) && !getInvariant(variable))
      return refuseRaising(loop.getLoc(),
                           "a slice or a pointer changes in each iteration");
  }
  // The header runs once more than the body, so it may only compute.
  for (Operation &op : current->without_terminator()) {
    const bool varies = !llvm::all_of(op.getOperands(), [&](Value operand) {
      return getInvariant(operand) != nullptr;
    });
    if (varies && isCheck(&op))
      return refuseRaising(op.getLoc(), "its bound changes in the nest");
    if (failed(visit(&op)))
      return failure();
    if (accesses.contains(&op))
      return refuseRaising(op.getLoc(), "its bound changes in the nest");
  }
  return countTrips(loop, minTrips);
}

/// A quotient is no polynomial, so one that is not constant becomes an atom.
static Polynomial divideUp(Guard &guard, const Polynomial &invariant,
                           int64_t step) {
  if (std::optional<int64_t> constant = invariant.getConstant())
    return llvm::divideCeilSigned(*constant, step);
  guard.requireFit(invariant, 64, /*isSigned=*/true);
  Value wide = guard.getLeast(invariant);
  Value divisor = guard.getWide(APInt(64, step));
  wide = guard.create<arith::AddIOp>(wide, guard.getWide(APInt(64, step - 1)));
  return guard.getAtom(guard.create<arith::TruncIOp>(
      IntegerType::get(wide.getContext(), 64),
      guard.create<arith::DivSIOp>(wide, divisor)));
}

LogicalResult Nest::countTrips(CountedLoop &loop, int64_t minTrips) {
  auto refuse = [&] {
    return refuseRaising(
        loop.getLoc(),
        "its condition does not compare a counter with a fixed bound");
  };
  auto test =
      loop.exit->getOwner()->getOperand(0).getDefiningOp<arith::CmpIOp>();
  if (!test)
    return refuse();
  std::optional<Polynomial> lhs = getPolynomial(test.getLhs());
  std::optional<Polynomial> rhs = getPolynomial(test.getRhs());
  if (!lhs || !rhs)
    return refuse();

  // The loop goes on while `room` is positive.
  const Variable counter = getCounter(loop);
  const Polynomial count = Polynomial::of(counter);
  const CmpIPredicate stays = loop.exit->getOperandNumber() == 1
                                  ? test.getPredicate()
                                  : invertPredicate(test.getPredicate());
  auto isOneOf = [&](std::initializer_list<CmpIPredicate> predicates) {
    return llvm::is_contained(predicates, stays);
  };
  using enum CmpIPredicate;
  Polynomial room = *rhs - *lhs;
  if (isOneOf({sgt, sge, ugt, uge}) ||
      (stays == ne && room.divide(count).quotient == 1))
    room = 0 - room;
  if (isOneOf({sle, sge, ule, uge}))
    room = room + 1;
  auto [slope, trips] = room.divide(count);
  const int64_t step = -slope.getConstant().value_or(0);
  if (stays == eq || step <= 0 || !guard.isAffine(trips) ||
      (step > 1 && (stays == ne || !guard.isInvariant(trips))))
    return refuse();

  if (step > 1)
    trips = divideUp(guard, trips, step);
  guard.requireAtLeast(trips, !guard.isInvariant(trips) ? 0
                              : trips.getConstant()     ? 1
                                                        : minTrips);
  guard.requireFit(trips, 62, /*isSigned=*/true);
  loop.tested =
      lhs->divide(count).quotient.isZero() ? test.getRhs() : test.getLhs();

  const unsigned width = test.getLhs().getType().getIntOrFloatBitWidth();
  for (const Polynomial &side : {*lhs, *rhs})
    pendingFits.push_back({side, width, !isOneOf({ult, ule, ugt, uge})});
  guard.setTrips(counter, trips + 1);
  requireFits();
  guard.setTrips(counter, trips);
  return success();
}

/// Finds the arguments that only invariant conditions choose between.
LogicalResult Nest::visitJoin(Block *block) {
  auto edges = llvm::to_vector(llvm::make_pointer_range(block->getUses()));
  Operation *fork =
      dominance.getNode(block)->getIDom()->getBlock()->getTerminator();
  Value condition = edges.size() == 2 && isa<cf::CondBranchOp>(fork)
                        ? getInvariant(fork->getOperand(0))
                        : nullptr;
  auto follows = [&](BlockOperand *edge, unsigned side) {
    Block *arm = fork->getSuccessor(side);
    return edge == &fork->getBlockOperands()[side] ||
           (arm->getSinglePredecessor() &&
            dominance.dominates(arm, edge->getOwner()->getBlock()));
  };
  if (condition && follows(edges[1], 0))
    std::swap(edges[0], edges[1]);

  for (BlockArgument argument : block->getArguments()) {
    auto inputs = llvm::map_to_vector(edges, [&](BlockOperand *edge) {
      return getInvariant(go::operandsOn(*edge)[argument.getArgNumber()]);
    });
    if (llvm::all_equal(inputs))
      hoisted[argument] = inputs.front();
    else if (condition && inputs[0] && inputs[1] && follows(edges[0], 0) &&
             follows(edges[1], 1))
      hoisted[argument] =
          guard.create<arith::SelectOp>(condition, inputs[0], inputs[1]);
    if (isa<gossa::PtrType>(argument.getType()) && !getInvariant(argument))
      return refuseRaising(fork->getLoc(), "it chooses between pointers");
  }
  return success();
}

LogicalResult Nest::visit(Operation *op) {
  if (isa<gossa::DebugOp>(op))
    return success();
  if (isCheck(op))
    return visitCheck(op);
  if (auto store = dyn_cast<gossa::StoreOp>(op)) {
    if (isa<gossa::PtrType>(store.getValue().getType()))
      return refuseRaising(op->getLoc(), "it stores a pointer");
    return visitAccess(op, store.getAddress());
  }
  if (auto load = dyn_cast<gossa::LoadOp>(op)) {
    // All of a slice is loaded, even for its length alone.
    if (llvm::all_of(load->getUsers(), llvm::IsaPred<gossa::DebugOp>))
      return success();
    const bool isPointer = isa<gossa::PtrType>(load.getType());
    if ((isPointer || indexInputs.contains(load)) && !isConditional(current) &&
        hoist(op)) {
      hoistedLoads.insert(getInvariant(load).getDefiningOp());
      return success();
    }
    if (isPointer)
      return refuseRaising(op->getLoc(),
                           isConditional(current)
                               ? "it loads a slice or a pointer within an if "
                                 "statement"
                               : "it loads another slice or pointer in each "
                                 "iteration");
    return visitAccess(op, load.getAddress());
  }

  if (isa<gossa::CallOp, gossa::CallIndirectOp>(op))
    return refuseRaising(op->getLoc(), "it calls a function");
  const bool divides =
      isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp>(op);
  if (divides && !matchPattern(op->getOperand(1), m_Constant()) &&
      failed(requireAtLeast(op->getOperand(1), 1, op)))
    return failure();
  if (!divides && !isPure(op))
    return refuseRaising(op->getLoc(), "it needs " +
                                           op->getName().getStringRef() +
                                           ", which is more than arithmetic");
  if (!hoist(op) && !isa<gossa::OffsetOp, gossa::FieldOp>(op) &&
      (llvm::any_of(op->getOperandTypes(), llvm::IsaPred<gossa::PtrType>) ||
       llvm::any_of(op->getResultTypes(), llvm::IsaPred<gossa::PtrType>)))
    return refuseRaising(op->getLoc(), "it computes with pointers");
  return success();
}

bool Nest::hoist(Operation *op) {
  auto operands = llvm::map_to_vector(
      op->getOperands(), [&](Value operand) { return getInvariant(operand); });
  if (llvm::is_contained(operands, nullptr))
    return false;
  for (auto [result, copy] :
       llvm::zip(op->getResults(), guard.hoist(op, operands)->getResults()))
    hoisted[result] = copy;
  return true;
}

static LogicalResult refuseIndex(Operation *op) {
  return refuseRaising(op->getLoc(),
                       "an index is not a sum of multiples of the counters");
}

LogicalResult Nest::requireAtLeast(Value value, int64_t bound,
                                   Operation *user) {
  std::optional<Polynomial> polynomial = getPolynomial(value);
  if (!polynomial)
    return refuseRaising(user->getLoc(),
                         "a division or a shift may panic, depending on data");
  guard.requireAtLeast(*polynomial, bound);
  guard.requireFit(*polynomial, value.getType().getIntOrFloatBitWidth(),
                   /*isSigned=*/true);
  return success();
}

LogicalResult Nest::visitCheck(Operation *op) {
  Value value = op->getOperand(0);
  if (isa<gossa::CheckDivisorOp, gossa::CheckShiftOp>(op))
    return requireAtLeast(value, isa<gossa::CheckDivisorOp>(op) ? 1 : 0, op);
  if (isa<gossa::CheckNilOp>(op)) {
    // The address of an element is never nil.
    if (Value pointer = getInvariant(value)) {
      Type word = IntegerType::get(op->getContext(), 64);
      Value address = guard.create<gossa::PtrToIntOp>(word, pointer);
      guard.require(guard.create<arith::CmpIOp>(
          CmpIPredicate::ne, address,
          guard.create<arith::ConstantIntOp>(word, 0)));
    }
    return success();
  }

  auto bounds = cast<gossa::CheckBoundsOp>(op);
  std::optional<Polynomial> index = getPolynomial(value);
  std::optional<Polynomial> limit = getPolynomial(bounds.getLimit());
  if (!index || !limit)
    return refuseIndex(op);
  guard.requireAtLeast(*index, 0);
  guard.requireAtLeast(*limit - *index,
                       bounds.getKind() == gossa::Bound::Index ? 1 : 0);
  guard.requireFit(*limit, 64, /*isSigned=*/true);
  return success();
}

LogicalResult Nest::visitAccess(Operation *op, Value pointer) {
  std::optional<Address> address = getAddress(pointer);
  if (!address)
    return refuseIndex(op);
  accesses.try_emplace(op, std::move(*address));
  return success();
}

} // namespace gomlir::schedule
