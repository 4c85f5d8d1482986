#include "lib/Schedule/Lower.h"

#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace gomlir::schedule {

static bool mayBePartial(Loop loop) {
  return isWidened(loop) && !loop.hasConstantUpperBound() &&
         llvm::any_of(loop.getUpperBoundMap().getResults(),
                      llvm::IsaPred<AffineConstantExpr>);
}

static void separate(Loop scope) {
  SmallVector<Loop> loops;
  scope.getBody()->walk([&](Loop loop) {
    if (mayBePartial(loop) &&
        llvm::all_of(loop.getUpperBoundOperands(), [&](Value operand) {
          return operand == scope.getInductionVar() ||
                 scope.isDefinedOutsideOfLoop(operand);
        }))
      loops.push_back(loop);
  });
  if (llvm::none_of(loops, [&](Loop loop) { return usesCounter(loop, scope); }))
    return;

  Block &body = *scope.getBody();
  SmallVector<Operation *> statements(
      llvm::make_pointer_range(body.without_terminator()));
  auto builder = OpBuilder::atBlockBegin(&body);
  Location loc = scope.getLoc();
  Value isFull = arith::ConstantIntOp::create(builder, loc, 1, 1);
  for (Loop loop : loops) {
    Value reaches = arith::CmpIOp::create(
        builder, loc, arith::CmpIPredicate::sge, emitTrips(builder, loop),
        arith::ConstantIndexOp::create(builder, loc, *getMaxTrips(loop)));
    isFull = arith::AndIOp::create(builder, loc, isFull, reaches);
  }

  auto choice =
      scf::IfOp::create(builder, loc, isFull, /*withElseRegion=*/true);
  OpBuilder edge = choice.getElseBodyBuilder();
  IRMapping copies;
  for (Operation *statement : statements) {
    edge.clone(*statement, copies);
    statement->moveBefore(choice.thenYield());
  }
  for (Loop loop : loops) {
    for (StringRef mark : {unrollAttrName, vectorizeAttrName})
      copies.lookup(loop.getOperation())->removeAttr(mark);
    loop.setConstantUpperBound(*getMaxTrips(loop));
  }
}

void separateFullTiles(func::FuncOp kernel) {
  // From within, so that the buffers of the innermost tile are copied too.
  kernel.walk([](Loop scope) {
    if (!findWidened(scope))
      separate(scope);
  });
}

} // namespace gomlir::schedule
