// Defer, panic and recover. docs/abi.md has the protocol of frames.

#include "lib/Conversion/GoToGoRT/Patterns.h"

#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace mlir;

namespace gomlir::lowering::to_gort {

static constexpr int64_t frameSize = 2 * wordSize;
/// A record is the next record, and then a func value.
static constexpr int64_t functionOffset = wordSize;

/// Pushes a record on the frame's list, and gives it.
static Value push(go::DeferOp op, Emitter &e) {
  Type link = go::UnsafePointerType::get(op.getContext());
  // The function's end looks for the record, whether or not it was pushed.
  Value record = op.getStack()
                     ? e.lastingSlot(2 * wordSize, wordSize)
                     : e.storage(e.data.tuple({link, link}), /*onStack=*/false);
  Value frame = e.scalar(op.getFrame());
  e.storeScalar(e.loadScalar(e.ptrType, frame), record);
  e.storeScalar(e.scalar(op.getCallee()), record, functionOffset);
  e.storeScalar(record, frame);
  return record;
}

/// Pops the frame's newest record, and gives its func value.
static Value pop(Emitter &e, Value frame, Value record) {
  e.storeScalar(e.loadScalar(e.ptrType, record), frame);
  return e.loadScalar(e.ptrType, e.field(record, functionOffset));
}

static void callClosure(Emitter &e, Value closure, Value code = {}) {
  if (!code) {
    e.create<gossa::CheckNilOp>(closure);
    code = e.loadScalar(e.ptrType, closure);
  }
  e.create<gossa::CallIndirectOp>(TypeRange(), code, closure, /*closure=*/true);
}

static void lowerDefer(go::DeferOp op, Emitter &e) { push(op, e); }

static void lowerRun(go::DeferRunOp op, Emitter &e) {
  Value frame = e.scalar(op.getFrame());
  Value record;
  auto hasRecord = [&](ValueRange) {
    return e.notNull(record = e.loadScalar(e.ptrType, frame));
  };
  e.loop({}, hasRecord, [&](ValueRange) {
    callClosure(e, pop(e, frame, record));
    return Parts();
  });
  e.create<gort::FrameLeaveOp>(frame);
}

namespace {

/// A `go.defer` that runs at most once.
struct StaticDefer {
  Value record;
  /// Null if the function is not known.
  FlatSymbolRefAttr callee;
  bool hasCaptures;
};

} // namespace

static void runStaticDefers(Emitter &e, Value frame,
                            ArrayRef<StaticDefer> defers) {
  for (const StaticDefer &defer : llvm::reverse(defers)) {
    e.when(e.same(e.loadScalar(e.ptrType, frame), defer.record), [&] {
      Value closure = pop(e, frame, defer.record);
      if (!defer.callee)
        callClosure(e, closure);
      else if (defer.hasCaptures)
        callClosure(e, closure, e.address(defer.callee.getAttr()));
      else
        e.create<go::CallOp>(TypeRange(), defer.callee, ValueRange());
      return Parts();
    });
  }
  e.create<gort::FrameLeaveOp>(frame);
}

/// Where each `go.defer` of a frame runs at most once, they do so in reverse
/// post-order, and the calls at the end need no loop and can be inlined.
static void lowerStaticDefers(go::DeferFrameOp op, Emitter &e, Value frame) {
  SmallVector<go::DeferOp> defers;
  SmallVector<go::DeferRunOp> runs;
  for (Operation *user : op->getUsers()) {
    if (auto defer = dyn_cast<go::DeferOp>(user); defer && defer.getStack())
      defers.push_back(defer);
    else if (auto run = dyn_cast<go::DeferRunOp>(user))
      runs.push_back(run);
    else if (!isa<go::DeferEnterOp, go::DeferLinkOp>(user))
      return;
  }

  DenseMap<Block *, unsigned> postOrder;
  for (Block *block : llvm::post_order(&op->getParentRegion()->front()))
    postOrder.try_emplace(block, postOrder.size());
  llvm::sort(defers, [&](Operation *first, Operation *second) {
    if (first->getBlock() == second->getBlock())
      return first->isBeforeInBlock(second);
    return postOrder[first->getBlock()] > postOrder[second->getBlock()];
  });

  OpBuilder::InsertionGuard guard(e.rewriter);
  SmallVector<StaticDefer> known;
  for (go::DeferOp defer : defers) {
    e.rewriter.setInsertionPoint(defer);
    Emitter here(e.data, e.rewriter, defer.getLoc());
    auto closure = defer.getCallee().getDefiningOp<go::ClosureOp>();
    known.push_back({push(defer, here),
                     closure ? closure.getCalleeAttr() : nullptr,
                     closure && !closure.getCaptures().empty()});
    e.rewriter.eraseOp(defer);
  }
  for (go::DeferRunOp run : runs) {
    e.rewriter.setInsertionPoint(run);
    Emitter here(e.data, e.rewriter, run.getLoc());
    runStaticDefers(here, frame, known);
    e.rewriter.eraseOp(run);
  }
}

static Value lowerFrame(go::DeferFrameOp op, Emitter &e) {
  Value frame = e.slot(frameSize);
  lowerStaticDefers(op, e, frame);
  e.rewriter.setInsertionPoint(op);
  return frame;
}

static void lowerEnter(go::DeferEnterOp op, Emitter &e) {
  Value frame = e.scalar(op.getFrame());
  e.create<gort::FrameEnterOp>(frame);
  e.create<gossa::CatchOp>(frame, op.getBodyArgs(), op.getRecoveredArgs(),
                           op.getBody(), op.getRecovered());
}

static void lowerLink(go::DeferLinkOp op, Emitter &e) {
  e.create<gort::FrameEnterOp>(e.scalar(op.getFrame()));
}

static Parts lowerRecover(go::RecoverOp, Emitter &e) {
  return Parts(e.create<gort::RecoverOp>().getResults());
}

/// The operands of the terminator, flattened, are those of the entry point.
template <typename Op, typename Entry>
static void lowerPanic(Op op, Emitter &e) {
  e.create<Entry>(TypeRange(), ValueRange(e.parts(op->getOperands())));
  e.create<gossa::UnreachableOp>();
}

void addDeferLowerings(Lowerings &lowerings) {
  lowerings.add(lowerFrame);
  lowerings.add(lowerEnter);
  lowerings.add(lowerLink);
  lowerings.add(lowerDefer);
  lowerings.add(lowerRun);
  lowerings.add(lowerRecover);
  lowerings.add(lowerPanic<go::PanicOp, gort::PanicValueOp>);
  lowerings.add(lowerPanic<go::PanicRangeOp, gort::PanicRangeOp>);
  lowerings.add(lowerPanic<go::PanicNilReceiverOp, gort::PanicNilReceiverOp>);
}

} // namespace gomlir::lowering::to_gort
