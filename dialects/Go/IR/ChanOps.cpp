// Verifiers of channel ops.

#include "dialects/Go/IR/GoOps.h"

using namespace mlir;
using namespace gomlir::go;

static LogicalResult verifyDirection(Operation *op, Value chan, bool sends) {
  ChanDirection direction = getAs<ChanType>(chan.getType()).getDirection();
  if (sends && direction == ChanDirection::Recv)
    return op->emitOpError("cannot use receive-only ") << chan.getType();
  if (!sends && direction == ChanDirection::Send)
    return op->emitOpError("cannot use send-only ") << chan.getType();
  return success();
}

LogicalResult ChanSendOp::verify() {
  return verifyDirection(*this, getChan(), /*sends=*/true);
}

LogicalResult ChanRecvOp::verify() {
  return verifyDirection(*this, getChan(), /*sends=*/false);
}

LogicalResult ChanCloseOp::verify() {
  return verifyDirection(*this, getChan(), /*sends=*/true);
}

LogicalResult SelectOp::verify() {
  if (getSends().size() != getChans().size())
    return emitOpError("needs a direction for each channel");
  SmallVector<Type> sent;
  SmallVector<Type> received;
  for (auto [chan, sends] : llvm::zip(getChans(), getSends())) {
    if (failed(verifyDirection(*this, chan, sends)))
      return failure();
    (sends ? sent : received).push_back(elementType(chan.getType()));
  }
  if (!llvm::equal(getValues().getTypes(), sent) ||
      !llvm::equal(getReceived().getTypes(), received))
    return emitOpError("needs a value of each channel's element type");
  return success();
}
