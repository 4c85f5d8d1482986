// Goroutines and channels. The runtime copies elements by address, so each
// value goes through a slot.

#include "lib/Conversion/GoToGoRT/Patterns.h"

using namespace mlir;

namespace gomlir::lowering::to_gort {

static void lowerGo(go::GoOp op, Emitter &e) {
  e.create<gort::GoOp>(e.scalar(op.getCallee()));
}

static Value lowerMake(go::ChanMakeOp op, Emitter &e) {
  Value shape = e.address(e.data.shape(go::elementType(op.getType())));
  return e.create<gort::ChanMakeOp>(shape, e.widen(op.getCapacity()));
}

static void lowerSend(go::ChanSendOp op, Emitter &e) {
  Value element = e.spill(op.getValue());
  e.create<gort::ChanSendOp>(e.scalar(op.getChan()), element);
}

/// While the goroutine waits, a stale pointer here would keep its object.
static Value createReceiver(Emitter &e, Type type) {
  Value element = e.slot(type);
  if (e.layout(type).hasPointers())
    e.store(type, e.zero(type), element);
  return element;
}

static Parts lowerRecv(go::ChanRecvOp op, Emitter &e) {
  Type type = op.getValue().getType();
  Value element = createReceiver(e, type);
  Value ok = e.create<gort::ChanRecvOp>(e.scalar(op.getChan()), element);
  Parts results = e.view(type, element);
  results.push_back(ok);
  return results;
}

static void lowerClose(go::ChanCloseOp op, Emitter &e) {
  e.create<gort::ChanCloseOp>(e.scalar(op.getChan()));
}

static Value lowerLen(go::LenOp op, Emitter &e) {
  return e.create<gort::ChanLenOp>(e.scalar(op.getValue()));
}

static Value lowerCap(go::CapOp op, Emitter &e) {
  return e.create<gort::ChanCapOp>(e.scalar(op.getValue()));
}

/// The index and the `ok` of a select, from the call that performed it.
static Parts getOutcome(Emitter &e, Operation *call) {
  return {call->getResult(0),
          e.compare(Predicate::ne, call->getResult(1), e.word(0))};
}

static Parts lowerSoleSend(go::SelectOp op, Emitter &e) {
  Value element = e.spill(op.getValues().front());
  Value chan = e.scalar(op.getChans().front());
  if (!op.getHasDefault()) {
    e.create<gort::ChanSendOp>(chan, element);
    return {e.word(0), e.flag(true)};
  }
  Value isSent = e.create<gort::ChanTrySendOp>(chan, element);
  return {e.select(isSent, e.word(0), e.word(-1)), isSent};
}

static Parts lowerSoleRecv(go::SelectOp op, Emitter &e) {
  Type type = op.getReceived().front().getType();
  Value element = createReceiver(e, type);
  Value chan = e.scalar(op.getChans().front());
  Parts results =
      op.getHasDefault()
          ? getOutcome(e, e.create<gort::ChanTryRecvOp>(chan, element))
          : Parts{e.word(0), e.create<gort::ChanRecvOp>(chan, element)};
  results.append(e.view(type, element));
  return results;
}

static Parts lowerSelect(go::SelectOp op, Emitter &e) {
  static constexpr int64_t caseSize = 12 * wordSize;
  auto count = static_cast<int64_t>(op.getChans().size());
  if (count == 1)
    return op.getSends().front() ? lowerSoleSend(op, e) : lowerSoleRecv(op, e);

  Value cases = e.slot(count * caseSize);
  ValueRange values = op.getValues();
  Parts received;
  int64_t offset = 0;
  for (auto [chan, isSend] : llvm::zip_equal(op.getChans(), op.getSends())) {
    Value element;
    if (isSend) {
      element = e.spill(values.front());
      values = values.drop_front();
    } else {
      element = received.emplace_back(
          createReceiver(e, go::elementType(chan.getType())));
    }
    e.storeScalar(e.scalar(chan), cases, offset);
    e.storeScalar(element, cases, offset + wordSize);
    e.storeScalar(e.word(isSend), cases, offset + 2 * wordSize);
    offset += caseSize;
  }

  Value waits = e.flag(!op.getHasDefault());
  Parts results =
      count == 2 ? getOutcome(e, e.create<gort::SelectPairOp>(cases, waits))
                 : getOutcome(e, e.create<gort::SelectOp>(cases, e.word(count),
                                                          waits));
  for (auto [type, element] : llvm::zip(op.getReceived().getTypes(), received))
    results.append(e.view(type, element));
  return results;
}

void addChanLowerings(Lowerings &lowerings) {
  lowerings.add(lowerGo);
  lowerings.add(lowerMake);
  lowerings.add(lowerSend);
  lowerings.add(lowerRecv);
  lowerings.add(lowerClose);
  lowerings.add(lowerLen, isOn<go::ChanType>);
  lowerings.add(lowerCap, isOn<go::ChanType>);
  lowerings.add(lowerSelect);
}

} // namespace gomlir::lowering::to_gort
