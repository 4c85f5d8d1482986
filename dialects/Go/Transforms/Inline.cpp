#include "dialects/Go/IR/Inlining.h"
#include "dialects/Go/IR/Values.h"
#include "dialects/Go/Transforms/ControlFlow.h"
#include "dialects/Go/Transforms/Rewrites.h"
#include "dialects/Go/Transforms/Summary.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace gomlir::go {

#define GEN_PASS_DEF_INLINE
#include "dialects/Go/Transforms/Passes.h.inc"

/// A loop over an iterator takes three: for the function that makes the
/// iterator, for the iterator, and for the loop's body.
static constexpr unsigned maxRounds = 8;
/// A function that has grown to this cost takes only what makes it no larger.
static constexpr unsigned maxCallerCost = 6000;

/// Replaces a call by a copy of the callee. `args` includes the captures.
static void inlineCall(Operation *call, FuncOp callee, ValueRange args) {
  IRMapping mapping;
  mapping.map(callee.getArguments(), args);
  DenseMap<Location, LocationAttr> locations;
  auto relocate = [&](Operation *op) {
    LocationAttr &inlined = locations[op->getLoc()];
    if (!inlined)
      inlined = inlinedLocation(op->getLoc(), callee, call->getLoc());
    op->setLoc(inlined);
  };

  OpBuilder builder(call);
  if (auto exit = dyn_cast<ReturnOp>(callee.front().getTerminator())) {
    for (Operation &op : callee.front().without_terminator())
      relocate(builder.clone(op, mapping));
    for (auto [result, value] : llvm::zip(call->getResults(), exit.getValues()))
      result.replaceAllUsesWith(mapping.lookup(value));
    call->erase();
    return;
  }

  Block *before = call->getBlock();
  Block *after = before->splitBlock(call->getNextNode());
  for (Value result : call->getResults())
    result.replaceAllUsesWith(
        after->addArgument(result.getType(), call->getLoc()));
  callee.getBody().cloneInto(before->getParent(), after->getIterator(),
                             mapping);
  cf::BranchOp::create(builder, call->getLoc(), before->getNextNode());
  for (Block *block = before->getNextNode(); block != after;
       block = block->getNextNode()) {
    if (auto exit = dyn_cast<ReturnOp>(block->getTerminator())) {
      builder.setInsertionPoint(exit);
      cf::BranchOp::create(builder, exit.getLoc(), after, exit.getValues());
      exit.erase();
    }
    for (BlockArgument argument : block->getArguments())
      argument.setLoc(call->getLoc());
    for (Operation &op : *block)
      relocate(&op);
  }
  call->erase();
}

namespace {

class Inliner {
public:
  Inliner(ModuleOp module, unsigned budget, const SummaryLoader &loader)
      : symbols(module), importer(symbols, loader), budget(budget) {
    if (auto path =
            module->getAttrOfType<StringAttr>(GoDialect::packageAttrName))
      initializer = symbols.lookup((path.getValue() + ".init").str());
  }

  /// Finishes the function on the first request. While that is under way it has
  /// no profile, which ends recursion.
  std::optional<InlineProfile> profile(FuncOp function) {
    auto [entry, isNew] = profiles.try_emplace(function);
    if (!isNew)
      return entry->second;
    if (function.isExternal())
      return entry->second = importer.findProfile(function);
    if (!isFlat(function))
      return std::nullopt;
    inlineInto(function);
    return profiles[function] = profileOf(function, layouts);
  }

private:
  struct Candidate {
    Operation *call;
    bool inLoop;
    bool isCold;
  };

  void inlineInto(FuncOp caller) {
    for (unsigned round = 0; round < maxRounds; ++round) {
      bool changed = devirtualize(caller, symbols);
      changed |= inlineOnce(caller);
      if (!changed)
        return;
      simplify(caller);
      if (promote(caller, layouts))
        simplify(caller);
    }
  }

  /// Those in loops come first, to have first claim on the room to grow.
  SmallVector<Candidate> findCalls(FuncOp caller) {
    SmallVector<Candidate> calls;
    SmallVector<Candidate> others;
    Loops loops(caller.getBody());
    for (Block *block : loops.blocks()) {
      bool inLoop = loops.header(block).has_value();
      bool isCold = isa<PanicOp, UnreachableOp>(block->getTerminator()) ||
                    (caller == initializer && !inLoop);
      for (Operation &op : *block)
        if (isa<CallOp, CallIndirectOp>(op))
          (inLoop ? calls : others).push_back({&op, inLoop, isCold});
    }
    calls.append(others);
    return calls;
  }

  bool inlineOnce(FuncOp caller) {
    unsigned callerCost = costOf(caller, layouts);
    bool changed = false;
    for (auto [call, inLoop, isCold] : findCalls(caller)) {
      CallSite site{call->getOperands(), nullptr, inLoop,
                    isCold || callerCost > maxCallerCost};
      FuncOp callee = resolve(call, site);
      std::optional<InlineProfile> found;
      if (callee)
        found = profile(callee);
      if (!found || !isWorthInlining(*found, site, budget) ||
          (callee.isExternal() && failed(importer.importBody(callee))) ||
          !canInlineInto(callee, caller))
        continue;
      SmallVector<Value> args(site.args);
      if (site.closure)
        llvm::append_range(args, site.closure.getCaptures());
      inlineCall(call, callee, args);
      callerCost += found->cost;
      changed = true;
    }
    return changed;
  }

  /// Gives the callee, if it is known.
  FuncOp resolve(Operation *call, CallSite &site) {
    if (auto direct = dyn_cast<CallOp>(call))
      return symbols.lookup<FuncOp>(direct.getCalleeAttr().getAttr());
    auto indirect = cast<CallIndirectOp>(call);
    site.args = indirect.getArgs();
    site.closure =
        stripConversions(indirect.getCallee()).getDefiningOp<ClosureOp>();
    if (!site.closure)
      return {};
    return symbols.lookup<FuncOp>(site.closure.getCalleeAttr().getAttr());
  }

  SymbolTable symbols;
  SummaryImporter importer;
  Layouts layouts;
  unsigned budget;
  Operation *initializer = nullptr;
  DenseMap<Operation *, std::optional<InlineProfile>> profiles;
};

struct InlinePass : impl::InlineBase<InlinePass> {
  using Base::Base;

  void runOnOperation() override {
    Inliner inliner(getOperation(), budget, loader);
    for (FuncOp function : getOperation().getOps<FuncOp>())
      if (isFlat(function))
        inliner.profile(function);
  }

  SummaryLoader loader;
};

} // namespace

std::unique_ptr<Pass> createInline(InlineOptions options,
                                   SummaryLoader loader) {
  auto pass = std::make_unique<InlinePass>(options);
  pass->loader = std::move(loader);
  return pass;
}

} // namespace gomlir::go
