#include "dialects/Go/Transforms/InlineCost.h"

#include "dialects/Go/IR/Inlining.h"
#include "dialects/Go/IR/Values.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;

namespace gomlir::go {

static constexpr unsigned callCost = 10;
static constexpr unsigned runtimeCost = 6;
static constexpr unsigned checkCost = 2;
/// A large variable makes the frame of every caller large.
static constexpr int64_t bytesPerCost = 256;

// The budget is multiplied by these where inlining gains more than a call.
static constexpr unsigned loopFactor = 2;
static constexpr unsigned storageFactor = 2;
static constexpr unsigned knownCalleeFactor = 5;
static constexpr unsigned onlyCallFactor = 32;

static constexpr unsigned trackedParams = 16;

static unsigned costOf(Operation *op, Layouts &layouts) {
  if (isa<ConstantOp, ZeroOp, ConvertOp, FieldAddrOp, FieldOp, StructOp, LenOp,
          CapOp, AddressOfOp, UnsafeDataOp, KeepAliveOp, ReturnOp,
          UnreachableOp, cf::BranchOp>(op))
    return 0;
  if (isa<CallOp, CallIndirectOp, IfaceCallOp, SelectOp, GoOp>(op))
    return callCost;
  if (isa<IndexAddrOp, StringIndexOp, SliceOp, SliceToArrayOp, UnsafeSliceOp,
          IfaceMakeOp, IfaceIsOp, IfaceAssertOp>(op))
    return checkCost;
  if (isa<AppendOp, AppendAllOp, SliceMakeOp, CopyOp, ClearOp, ClosureOp,
          StringConcatOp, StringFromOp, StringToSliceOp, StringDecodeOp,
          MapMakeOp, MapLookupOp, MapSlotOp, MapDeleteOp, MapRangeOp, MapNextOp,
          ChanMakeOp, ChanSendOp, ChanRecvOp, ChanCloseOp, DeferOp, PrintOp>(
          op))
    return runtimeCost;
  if (auto variable = dyn_cast<AllocOp>(op)) {
    int64_t size = layouts.of(variable.getType().getElementType()).size;
    return checkCost + std::min<int64_t>(size / bytesPerCost, UINT16_MAX);
  }
  return std::max(1U, op->getNumSuccessors() / 2);
}

unsigned costOf(FuncOp function, Layouts &layouts) {
  unsigned cost = 0;
  for (Operation &op : function.getOps())
    cost += costOf(&op, layouts);
  return cost;
}

static bool isCalled(Value param) {
  if (isA<FuncType>(param.getType()))
    return !param.use_empty();
  return llvm::any_of(param.getUses(), [](OpOperand &use) {
    return use.getOperandNumber() == 0 &&
           isa<IfaceCallOp, IfaceIsOp, IfaceAssertOp>(use.getOwner());
  });
}

static bool isFreshStorage(Value value, unsigned depth = 0) {
  constexpr unsigned maxDepth = 3;
  Operation *source = value.getDefiningOp();
  if (isa_and_present<AllocOp, SliceMakeOp, MapMakeOp, StringFromOp,
                      StringToSliceOp>(source))
    return true;
  if (auto closure = dyn_cast_if_present<ClosureOp>(source))
    return !closure.getCaptures().empty();
  return depth < maxDepth &&
         isa_and_present<ConvertOp, SliceOp, StructOp, IfaceMakeOp>(source) &&
         llvm::any_of(
             source->getOperands(),
             [&](Value operand) { return isFreshStorage(operand, depth + 1); });
}

std::optional<InlineProfile> profileOf(FuncOp function, Layouts &layouts) {
  if (!canInline(function))
    return std::nullopt;
  InlineProfile profile;
  for (Operation &op : function.getOps()) {
    profile.cost += costOf(&op, layouts);
    if (auto call = dyn_cast<CallOp>(op);
        call && call.getCalleeAttr().getAttr() == function.getSymNameAttr())
      return std::nullopt;
    if (isa<ReturnOp>(op))
      profile.returnsStorage |= llvm::any_of(
          op.getOperands(), [](Value value) { return isFreshStorage(value); });
  }
  for (BlockArgument param : function.getArguments().take_front(trackedParams))
    if (isCalled(param))
      profile.calledParams |= 1U << param.getArgNumber();
  return profile;
}

/// Whether inlining would tell the callee whom it calls.
static bool revealsCallee(const InlineProfile &callee, ValueRange args) {
  return llvm::any_of(
      llvm::enumerate(args.take_front(trackedParams)), [&](const auto &arg) {
        return (callee.calledParams >> arg.index() & 1) != 0 &&
               isa_and_present<ClosureOp, IfaceMakeOp>(
                   stripConversions(arg.value()).getDefiningOp());
      });
}

bool isWorthInlining(const InlineProfile &callee, const CallSite &site,
                     unsigned budget) {
  if (site.isCold)
    return callee.cost <= std::min(budget, callCost);
  unsigned factor = 1;
  if (site.closure && site.closure->hasOneUse())
    factor = onlyCallFactor;
  else if (site.closure || revealsCallee(callee, site.args))
    factor = knownCalleeFactor;
  else if (site.inLoop)
    factor = loopFactor;
  else if (callee.returnsStorage)
    factor = storageFactor;
  return callee.cost <= budget * factor;
}

bool isWorthExporting(const InlineProfile &callee, unsigned budget) {
  return callee.cost <=
         budget * (callee.calledParams != 0 ? knownCalleeFactor : loopFactor);
}

} // namespace gomlir::go
