#include "lib/Schedule/Raise.h"

#include "dialects/Go/Transforms/ControlFlow.h"
#include "lib/Schedule/Arrays.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;

namespace gomlir::schedule {

SmallVector<Block *> findHeaders(gossa::FuncOp function) {
  SmallVector<Block *> headers;
  if (function.isExternal() || function.getBody().hasOneBlock())
    return headers;
  DominanceInfo dominance;
  CFGLoopInfo cycles(dominance.getDomTree(&function.getBody()));
  for (Block &block : function)
    if (cycles.isLoopHeader(&block))
      headers.push_back(&block);
  return headers;
}

FlatSymbolRefAttr declareRuntime(SymbolTable &symbols, StringRef name,
                                 TypeRange params) {
  OpBuilder builder(symbols.getOp()->getContext());
  StringAttr symbol = builder.getStringAttr("runtime." + name);
  if (!symbols.lookup(symbol)) {
    auto function = gossa::FuncOp::create(
        builder, builder.getUnknownLoc(), symbol,
        builder.getFunctionType(params, {}), gossa::Linkage::External);
    function.setPrivate();
    symbols.insert(function);
  }
  return FlatSymbolRefAttr::get(symbol);
}

namespace {
/// The values of a nest that are used after it.
struct Results {
  SmallVector<Value> varying;
  SmallVector<Value> invariant;
  /// Descriptions for a debugger are no reason to compute a value.
  SetVector<Operation *> descriptions;
};
} // namespace

static FailureOr<Results> findResults(const Nest &nest) {
  Results results;
  SuccessorOperands passed = go::operandsOn(*nest.getLastOutermost().exit);
  auto visit = [&](Value value) {
    bool isUsed = llvm::is_contained(passed.getForwardedOperands(), value);
    for (Operation *user : value.getUsers()) {
      if (nest.contains(user->getBlock()))
        continue;
      if (isa<gossa::DebugOp>(user))
        results.descriptions.insert(user);
      else
        isUsed = true;
    }
    if (isUsed)
      (nest.getInvariant(value) ? results.invariant : results.varying)
          .push_back(value);
  };
  for (Block *block : nest.getBlocks()) {
    llvm::for_each(block->getArguments(), visit);
    for (Operation &op : *block)
      llvm::for_each(op.getResults(), visit);
  }
  for (Value value : results.varying)
    if (isa<gossa::PtrType>(value.getType()))
      return refuseRaising(value.getLoc(),
                           "a pointer that it computes is used after it");
  return results;
}

/// Ends `middle` with a branch that does what the edge did, and takes the
/// edge's operands. The caller gives the edge its new target.
static void continueEdge(BlockOperand &edge, Block *middle) {
  SuccessorOperands operands = go::operandsOn(edge);
  auto builder = OpBuilder::atBlockEnd(middle);
  cf::BranchOp::create(builder, edge.getOwner()->getLoc(), edge.get(),
                       operands.getForwardedOperands());
  operands.getMutableForwardedOperands().clear();
}

static void install(Nest &nest, Kernel kernel, const Results &results,
                    SymbolTable &symbols, bool reportsFailure) {
  const CountedLoop &first = nest.getLoops().front();
  Location loc = first.getLoc();
  OpBuilder builder(loc.getContext());
  auto owner = cast<gossa::FuncOp>(first.getHeader()->getParentOp());
  func::FuncOp function = kernel.function.release();
  function.setSymName((owner.getSymName() + ".nest").str());
  function.setPrivate();
  function->setDiscardableAttr(
      originAttrName,
      builder.getStringAttr(owner.getDisplayName().value_or(owner.getName())));
  symbols.insert(function, std::next(owner->getIterator()));

  Guard::Ends guard = nest.guard.moveBefore(first.getHeader());
  builder.setInsertionPointToEnd(guard.failed);
  if (reportsFailure)
    gossa::CallOp::create(builder, loc, TypeRange(),
                          declareRuntime(symbols, "guardFailed", {}),
                          ValueRange());
  continueEdge(*first.entry, guard.failed);
  first.entry->set(guard.entry);

  builder.setInsertionPointToEnd(guard.passed);
  SmallVector<Value> args = kernel.inputs;
  for (size_t count = results.varying.size(); count > 0; --count)
    args.push_back(gossa::SlotOp::create(
        builder, loc, builder.getType<gossa::PtrType>(), 8, 8));
  func::CallOp::create(builder, loc, function, args);
  SmallVector<Value> computed;
  for (auto [value, room] : llvm::zip(
           results.varying, ArrayRef(args).drop_front(kernel.inputs.size())))
    computed.push_back(
        gossa::LoadOp::create(builder, loc, value.getType(), room));
  for (Value value : results.invariant)
    computed.push_back(nest.getInvariant(value));

  // Both forms of the nest end in one block, which has the results.
  BlockOperand &exit = *nest.getLastOutermost().exit;
  Block *join = builder.createBlock(exit.get());
  continueEdge(exit, join);
  exit.set(join);
  for (Operation *description : results.descriptions)
    description->erase();
  for (Value value :
       llvm::concat<const Value>(results.varying, results.invariant)) {
    value.replaceUsesWithIf(join->addArgument(value.getType(), value.getLoc()),
                            [&](OpOperand &use) {
                              return !nest.contains(use.getOwner()->getBlock());
                            });
    go::operandsOn(exit).append(value);
  }
  builder.setInsertionPointToEnd(guard.passed);
  cf::BranchOp::create(builder, loc, join, computed);
}

FailureOr<SmallVector<affine::AffineForOp>> raise(Block *first, Block *last,
                                                  SymbolTable &symbols,
                                                  const RaiseOptions &options) {
  DominanceInfo dominance;
  CFGLoopInfo cycles(dominance.getDomTree(first->getParent()));
  CFGLoop *parent = cycles.getLoopFor(first)->getParentLoop();
  if (cycles.getLoopFor(last)->getParentLoop() != parent ||
      !dominance.dominates(first, last))
    return refuseRaising(last->getTerminator()->getLoc(),
                         "it does not follow the first one");
  SmallVector<CFGLoop *> outermost;
  for (Block &block :
       llvm::make_range(first->getIterator(), std::next(last->getIterator())))
    if (cycles.isLoopHeader(&block) &&
        cycles.getLoopFor(&block)->getParentLoop() == parent)
      outermost.push_back(cycles.getLoopFor(&block));

  Nest nest(outermost, cycles, dominance);
  if (failed(nest.analyze(options.minTrips)))
    return failure();
  FailureOr<Arrays> arrays = Arrays::find(nest);
  if (failed(arrays))
    return failure();
  FailureOr<Results> results = findResults(nest);
  if (failed(results))
    return failure();
  Kernel kernel = Kernel::build(nest, *arrays, results->varying);
  if (options.accept && failed(options.accept(kernel)))
    return failure();
  SmallVector<affine::AffineForOp> loops = kernel.loops;
  install(nest, std::move(kernel), *results, symbols, options.reportsFailure);
  return loops;
}

} // namespace gomlir::schedule
