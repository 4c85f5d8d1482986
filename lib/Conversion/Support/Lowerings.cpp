#include "lib/Conversion/Support/Lowerings.h"

#include "dialects/Go/IR/FunctionTrace.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace gomlir::lowering {
namespace {

class Lowering : public RewritePattern {
public:
  Lowering(StaticData &data, StringRef name,
           std::function<Parts(Operation *, Emitter &)> lower)
      : RewritePattern(name, /*benefit=*/1, data.getContext()), data(data),
        lower(std::move(lower)) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    Emitter e(data, rewriter, op->getLoc());
    Parts parts = lower(op, e);
    rewriter.replaceOp(op, e.join(op->getResultTypes(), parts));
    return success();
  }

private:
  StaticData &data;
  std::function<Parts(Operation *, Emitter &)> lower;
};

} // namespace

/// Whether the op leaves memory as it was, if control goes on after it.
static bool writesNothing(Operation *op) {
  return isa<go::NilCheckOp, go::IndexAddrOp, go::StringIndexOp, go::LoadOp,
             go::AllocOp, gort::NewOp>(op) ||
         isMemoryEffectFree(op);
}

bool followsWithoutWrites(Operation *op, Operation *later) {
  static constexpr unsigned maxDistance = 24;
  Operation *next = op->getNextNode();
  for (unsigned distance = 0; next && next != later; next = next->getNextNode())
    if (!isa<go::DebugOp>(next) &&
        (++distance > maxDistance || !writesNothing(next)))
      return false;
  return next == later;
}

Value lowerCmp(go::CmpOp op, Emitter &e) {
  Parts lhs = e.parts(op.getLhs());
  return e.compare(op.getPredicate(), op.getLhs().getType(), lhs,
                   e.parts(op.getRhs()));
}

Lowerings::Lowerings(StaticData &data)
    : data(data), patterns(data.getContext()), target(*data.getContext()) {
  target.addLegalDialect<gossa::GoSSADialect, gort::GoRTDialect,
                         arith::ArithDialect>();
  target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
}

void Lowerings::addPattern(StringRef name,
                           std::function<Parts(Operation *, Emitter &)> lower,
                           std::function<bool(Operation *)> applies) {
  patterns.add(std::make_unique<Lowering>(data, name, std::move(lower)));
  target.addDynamicallyLegalOp(
      OperationName(name, data.getContext()),
      [applies = std::move(applies)](Operation *op) { return !applies(op); });
}

void Lowerings::requireAll() { target.addIllegalDialect<go::GoDialect>(); }

/// A pattern that branches moves the rest of its block, an op at a time.
static void cutLongBlocks(Region &body) {
  static constexpr unsigned maxLength = 1000;
  SmallVector<Operation *> cuts;
  for (Block &block : body)
    for (auto [index, op] : llvm::enumerate(block))
      if ((index + 1) % maxLength == 0)
        cuts.push_back(&op);
  for (Operation *cut : llvm::reverse(cuts)) {
    Block *head = cut->getBlock();
    Block *tail = head->splitBlock(cut);
    auto builder = OpBuilder::atBlockEnd(head);
    cf::BranchOp::create(builder, cut->getLoc(), tail);
  }
}

LogicalResult Lowerings::apply(ModuleOp module) {
  // The driver does not visit unreachable blocks.
  IRRewriter rewriter(module);
  for (auto function : module.getOps<go::FuncOp>()) {
    (void)eraseUnreachableBlocks(rewriter, function.getBody());
    cutLongBlocks(function.getBody());
  }

  go::FunctionTrace trace;
  ConversionConfig config;
  config.listener = &trace;
  config.allowPatternRollback = false;
  config.foldingMode = DialectConversionFoldingMode::Never;
  if (failed(
          applyPartialConversion(module, target, std::move(patterns), config)))
    return failure();
  data.finish();
  return success();
}

} // namespace gomlir::lowering
