#include "dialects/Go/IR/FunctionTrace.h"
#include "dialects/Go/IR/Inlining.h"
#include "dialects/Go/IR/Values.h"
#include "dialects/Go/Transforms/ControlFlow.h"
#include "dialects/Go/Transforms/InlineAdvice.h"
#include "dialects/Go/Transforms/Recovery.h"
#include "dialects/Go/Transforms/Rewrites.h"
#include "dialects/Go/Transforms/Specialize.h"
#include "dialects/Go/Transforms/Summary.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace gomlir::go {

#define GEN_PASS_DEF_INLINE
#include "dialects/Go/Transforms/Passes.h.inc"

/// Later rounds follow only known callees. A loop over an iterator takes two or
/// three rounds for each adapter that the iterator is made of.
static constexpr unsigned generalRounds = 4;
static constexpr unsigned maxRounds = 32;
/// A function that has grown to this cost takes only what makes it no larger,
/// and closures up to twice this.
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
      if (!isa<NameLoc>(argument.getLoc()))
        argument.setLoc(call->getLoc());
    for (Operation &op : *block)
      relocate(&op);
  }
  call->erase();
}

namespace {

class Inliner {
public:
  Inliner(ModuleOp module, InlineOptions options, const SummaryLoader &loader)
      : symbols(module), importer(symbols, loader),
        specializer(symbols, layouts), options(options) {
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
    FunctionTrace trace(function);
    inlineInto(function);
    InlineProfile finished =
        profileOf(function, layouts, [&](FlatSymbolRefAttr name) {
          return profile(symbols.lookup<FuncOp>(name.getAttr()));
        });
    return profiles[function] = finished;
  }

private:
  struct Candidate {
    Operation *call;
    bool inLoop;
    bool isCold;
  };

  void inlineInto(FuncOp caller) {
    auto tidy = [&] {
      if (options.simplifies)
        simplify(caller);
    };
    if (specializer.isCopy(caller))
      tidy();
    for (unsigned round = 0; round < maxRounds; ++round) {
      bool changed = options.devirtualizes && devirtualize(caller, symbols);
      changed |= inlineOnce(caller, changed || round < generalRounds);
      changed |= recovery.removeIfUnused(caller);
      if (!changed)
        return;
      tidy();
      if (options.promotes && promote(caller, layouts))
        tidy();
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

  bool inlineOnce(FuncOp caller, bool isGeneral) {
    unsigned callerCost = costOf(caller, layouts);
    auto ownBudget = caller->getAttrOfType<IntegerAttr>(inlineBudgetAttrName);
    const unsigned budget =
        ownBudget ? ownBudget.getValue().getLimitedValue(UINT16_MAX)
                  : options.budget;
    bool changed = false;
    for (auto [call, inLoop, isCold] : findCalls(caller)) {
      CallSite site{call->getOperands(), nullptr, inLoop};
      FuncOp callee = resolve(call, site);
      if (!callee || !(isGeneral || site.closure ||
                       llvm::any_of(site.args, revealsCallee)))
        continue;
      std::optional<InlineProfile> found = profile(callee);
      if (!found)
        continue;
      site.isCold =
          isCold || callerCost > maxCallerCost * (site.closure ? 2 : 1);
      site.isHot = call->hasAttr(hotAttrName);

      if (isWorthInlining(*found, site, budget) && obtainBody(callee) &&
          canInlineInto(callee, caller)) {
        SmallVector<Value> args(site.args);
        if (site.closure)
          llvm::append_range(args, site.closure.getCaptures());
        if (options.explains && !callee.getWrapper())
          emitRemark(call->getLoc(), "inlining call to ")
              << callee.getTraceName();
        inlineCall(call, callee, args);
        callerCost += found->cost;
        changed = true;
      } else if (auto direct = dyn_cast<CallOp>(call); direct && !isCold) {
        // A copy is no use unless its own callees follow.
        bool isCopy = specializer.isCopy(caller);
        changed |= specialize(direct, callee,
                              isCopy ? found->onlyCalled : found->oftenCalled);
      }
    }
    return changed;
  }

  bool obtainBody(FuncOp callee) {
    return !callee.isExternal() || succeeded(importer.importBody(callee));
  }

  bool specialize(CallOp call, FuncOp callee, ParamSet candidates) {
    SmallVector<unsigned> known;
    for (auto [index, arg] : llvm::enumerate(call.getArgs()))
      if (contains(candidates, index) && revealsCallee(arg))
        known.push_back(index);
    if (known.empty() || !obtainBody(callee))
      return false;
    FuncOp copy = specializer.specialize(call, callee, known);
    if (copy)
      profile(copy);
    return copy;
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
  Recovery recovery{symbols, [this](FuncOp declaration) {
                      return importer.mayRecover(declaration);
                    }};
  Layouts layouts;
  Specializer specializer;
  InlineOptions options;
  Operation *initializer = nullptr;
  DenseMap<Operation *, std::optional<InlineProfile>> profiles;
};

struct InlinePass : impl::InlineBase<InlinePass> {
  using Base::Base;

  void runOnOperation() override {
    Inliner inliner(getOperation(),
                    {budget, devirtualizes, simplifies, promotes, explains},
                    loader);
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
