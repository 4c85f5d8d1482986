#include "dialects/Go/Transforms/InlineCost.h"

#include "dialects/Go/IR/Debug.h"
#include "dialects/Go/IR/Inlining.h"
#include "dialects/Go/IR/Values.h"
#include "dialects/Go/Transforms/ControlFlow.h"
#include "dialects/Go/Transforms/InlineAdvice.h"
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
static constexpr unsigned hotFactor = 5;
static constexpr unsigned onlyCallFactor = 32;

/// The largest function that is copied for a known callee.
static constexpr unsigned maxSpecializedCost = 1000;

static unsigned costOf(Operation *op, Layouts &layouts) {
  if (isa<ConstantOp, ZeroOp, ConvertOp, FieldAddrOp, FieldOp, StructOp, LenOp,
          CapOp, AddressOfOp, UnsafeDataOp, KeepAliveOp, ReturnOp,
          UnreachableOp, DebugOp, cf::BranchOp>(op))
    return 0;
  if (isa<CallOp, CallIndirectOp, IfaceCallOp, SelectOp, GoOp>(op))
    return callCost;
  // It pops and calls, and LLVM may inline what it calls.
  if (isa<DeferRunOp>(op))
    return 2 * callCost;
  if (isa<IndexAddrOp, StringIndexOp, SliceOp, SliceToArrayOp, UnsafeSliceOp,
          IfaceMakeOp, IfaceIsOp, IfaceAssertOp>(op))
    return checkCost;
  if (isa<AppendOp, AppendAllOp, SliceMakeOp, CopyOp, ClearOp, ClosureOp,
          StringConcatOp, StringFromOp, StringToSliceOp, StringDecodeOp,
          MapMakeOp, MapLookupOp, MapSlotOp, MapDeleteOp, MapRangeOp, MapNextOp,
          ChanMakeOp, ChanSendOp, ChanRecvOp, ChanCloseOp, DeferOp, DeferLinkOp,
          PrintOp>(op))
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
    return !realUses(param).empty();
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

namespace {
/// Follows a function, an interface or a struct of those from a parameter.
struct CallTracer {
  bool isOnlyCalled(Value value) {
    if (!isA<FuncType, InterfaceType, StructType>(value.getType()))
      return false;
    return llvm::all_of(value.getUses(),
                        [&](OpOperand &use) { return isOnlyCalled(use); });
  }

  bool isOnlyCalled(OpOperand &use) {
    Operation *user = use.getOwner();
    unsigned index = use.getOperandNumber();
    if (auto field = dyn_cast<FieldOp>(user))
      return !isA<FuncType, InterfaceType>(field.getType()) ||
             isOnlyCalled(field.getResult());
    if (isa<NilCheckOp, IsNilOp, DebugOp>(user))
      return true;
    calls.push_back(user);
    auto call = dyn_cast<CallOp>(user);
    if (!call)
      return isa<CallIndirectOp, IfaceCallOp>(user) && index == 0;
    if (call.getCalleeAttr().getAttr() == function.getSymNameAttr()) {
      isOften = true;
      return use.get() == function.getArgument(index);
    }
    std::optional<InlineProfile> callee = profileOfCallee(call.getCalleeAttr());
    isOften |= callee && contains(callee->oftenCalled, index);
    return callee && contains(callee->onlyCalled, index);
  }

  FuncOp function;
  ProfileOracle profileOfCallee;
  SmallVector<Operation *> calls;
  bool isOften = false;
};
} // namespace

static void findOnlyCalled(FuncOp function, ProfileOracle profileOfCallee,
                           InlineProfile &profile) {
  std::optional<Loops> loops;
  for (BlockArgument param :
       function.getArguments().take_front(trackedParams)) {
    CallTracer tracer{function, profileOfCallee};
    if (!tracer.isOnlyCalled(param) || tracer.calls.empty())
      continue;
    if (!loops)
      loops.emplace(function.getBody());
    profile.onlyCalled |= 1U << param.getArgNumber();
    if (tracer.isOften || llvm::any_of(tracer.calls, [&](Operation *call) {
          return loops->header(call->getBlock()).has_value();
        }))
      profile.oftenCalled |= 1U << param.getArgNumber();
  }
}

InlineProfile profileOf(FuncOp function, Layouts &layouts,
                        ProfileOracle profileOfCallee) {
  InlineProfile profile;
  profile.isInlinable = canInline(function);
  profile.isHot = function->hasAttr(hotAttrName);
  profile.isAlwaysInlined = function->hasAttr(alwaysInlineAttrName);
  for (Operation &op : function.getOps()) {
    profile.cost += costOf(&op, layouts);
    if (auto call = dyn_cast<CallOp>(op);
        call && call.getCalleeAttr().getAttr() == function.getSymNameAttr())
      profile.isInlinable = false;
    if (isa<ReturnOp>(op))
      profile.returnsStorage |= llvm::any_of(
          op.getOperands(), [](Value value) { return isFreshStorage(value); });
  }
  if (profile.cost <= maxSpecializedCost && canInline(function) &&
      function.getCaptures() == 0)
    findOnlyCalled(function, profileOfCallee, profile);
  profile.called = profile.onlyCalled;
  for (BlockArgument param : function.getArguments().take_front(trackedParams))
    if (isCalled(param))
      profile.called |= 1U << param.getArgNumber();
  return profile;
}

bool revealsCallee(Value arg) {
  auto isKnown = [](Value value) {
    return isa_and_present<ClosureOp, IfaceMakeOp>(
        stripConversions(value).getDefiningOp());
  };
  auto record = arg.getDefiningOp<StructOp>();
  return record ? llvm::any_of(record.getFields(), isKnown) : isKnown(arg);
}

bool isWorthInlining(const InlineProfile &callee, const CallSite &site,
                     unsigned budget) {
  if (!callee.isInlinable)
    return false;
  if (site.isCold)
    return callee.cost <= std::min(budget, callCost);
  if (callee.isAlwaysInlined)
    return true;
  bool isRevealing = llvm::any_of(llvm::enumerate(site.args), [&](auto arg) {
    return contains(callee.called, arg.index()) && revealsCallee(arg.value());
  });
  if (ClosureOp closure = site.closure; closure && soleUse(closure))
    budget *= onlyCallFactor;
  else if (site.closure || isRevealing)
    budget *= knownCalleeFactor;
  else if (site.isHot)
    budget *= hotFactor;
  else if (callee.returnsStorage)
    budget *= storageFactor;
  else if (site.inLoop)
    budget *= loopFactor;
  return callee.cost <= budget;
}

bool isWorthExporting(const InlineProfile &callee, unsigned budget) {
  unsigned factor = callee.called != 0 ? knownCalleeFactor
                    : callee.isHot     ? hotFactor
                                       : loopFactor;
  return callee.onlyCalled != 0 ||
         (callee.isInlinable &&
          (callee.isAlwaysInlined || callee.cost <= budget * factor));
}

} // namespace gomlir::go
