// Storage can be on the stack if its address reaches neither the heap nor a
// result, and does not survive until its op runs again. Stacks never move, so
// storage that is on the heap only for its size, or because a loop keeps it,
// may still point into the stack: it is dead by the time the frame is.

#include "dialects/Go/IR/FunctionTrace.h"
#include "dialects/Go/IR/Values.h"
#include "dialects/Go/Transforms/Borrow.h"
#include "dialects/Go/Transforms/Flows.h"
#include "dialects/Go/Transforms/Rewrites.h"
#include "dialects/Go/Transforms/Summary.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace gomlir::go {

#define GEN_PASS_DEF_ESCAPEANALYSIS
#include "dialects/Go/Transforms/Passes.h.inc"

/// As in gc, a declared variable may be larger than other storage.
static constexpr int64_t maxVariableSize = int64_t{128} << 10;
static constexpr int64_t maxStorageSize = int64_t{64} << 10;

static bool fitsStack(Operation *op, Layouts &layouts) {
  auto sizeOf = [&](Type type) { return layouts.of(type).size; };
  return TypeSwitch<Operation *, bool>(op)
      .Case([&](AllocOp variable) {
        return sizeOf(variable.getType().getElementType()) <=
               (variable.getName() ? maxVariableSize : maxStorageSize);
      })
      .Case([&](SliceMakeOp make) {
        int64_t size =
            std::max<int64_t>(sizeOf(elementType(make.getType())), 1);
        if (!constantInteger(make.getCapacity()))
          return true;
        return constantLength(make.getCapacity()).value_or(INT64_MAX) <=
               maxStorageSize / size;
      })
      .Case([&](IfaceMakeOp make) {
        return sizeOf(make.getValue().getType()) <= maxStorageSize;
      })
      .Case([&](ClosureOp closure) {
        return layouts.ofTuple(closure.getCaptures().getTypes()).size <=
               maxStorageSize;
      })
      .Default(true);
}

namespace {

/// The analysis of one function, given the leaks of those that it uses.
class FunctionAnalysis {
public:
  FunctionAnalysis(FuncOp function, Layouts &layouts, LeakOracle leaksOf)
      : function(function), layouts(layouts), loops(function.getBody()),
        flows(function, loops, layouts, leaksOf) {}

  /// Marks the ops, and gives the function's leaks.
  ArrayAttr run() {
    // In the order of `LeakIndex`.
    SmallVector<FlowGraph::Search> searches(2, FlowGraph::Search(flows.graph));
    SmallVector<Node> returned;
    for (Node result : flows.results)
      searches.emplace_back(flows.graph).from(result, [&](Node storage) {
        returned.push_back(storage);
      });
    for (Node storage : returned)
      flows.graph.addFlow(flows.heap, storage, FlowGraph::addressOf);
    searches[LeakToHeap].from(flows.heap);
    searches[LeakToWrite].from(flows.written);

    mark(searches[LeakToHeap], searches[LeakToWrite]);
    Builder builder(function.getContext());
    return builder.getArrayAttr(llvm::map_to_vector(
        function.getArguments(), [&](Value param) -> Attribute {
          return builder.getDenseI8ArrayAttr(leaksOf(param, searches));
        }));
  }

  /// For after `run`.
  void explain(SymbolTable &symbols) {
    explainEscapes(flows, findCarried(), symbols);
  }

private:
  SmallVector<int8_t> leaksOf(Value param,
                              ArrayRef<FlowGraph::Search> searches) {
    constexpr int8_t never = FlowGraph::Search::unreached;
    auto found = flows.values.find(param);
    if (found == flows.values.end())
      return {};
    SmallVector<int8_t> leaks;
    int8_t toHeap = searches[LeakToHeap].distance(found->second);
    for (const FlowGraph::Search &search : searches) {
      int8_t derefs = search.distance(found->second);
      // Of what is on the heap anyway, there is no more to say.
      bool isImplied = !leaks.empty() && toHeap != never && toHeap <= derefs;
      leaks.push_back(isImplied ? never : derefs);
    }
    while (!leaks.empty() && leaks.back() == never)
      leaks.pop_back();
    return leaks;
  }

  /// The storage that may be in use when its op runs again. To come round the
  /// loop, its address must be in reach of an argument of the header, or of a
  /// value that was defined before that.
  DenseSet<Node> findCarried() {
    DenseMap<Node, unsigned> headers;
    for (auto [op, storage] : flows.storage)
      if (std::optional<unsigned> header = loops.header(op->getBlock()))
        headers[storage] = *header;
    DenseSet<Node> carried;
    if (headers.empty())
      return carried;

    FlowGraph::Search search(flows.graph);
    unsigned firstHeader = 0;
    auto check = [&](Node storage) {
      auto found = headers.find(storage);
      if (found != headers.end() && found->second >= firstHeader)
        carried.insert(storage);
    };
    auto searchFrom = [&](ValueRange holders) {
      for (Value holder : holders)
        if (auto found = flows.values.find(holder); found != flows.values.end())
          search.from(found->second, check);
    };
    for (Block *block : loops.blocks()) {
      searchFrom(block->getArguments());
      ++firstHeader;
      for (Operation &op : *block)
        searchFrom(op.getResults());
    }
    return carried;
  }

  void mark(const FlowGraph::Search &heap, const FlowGraph::Search &written) {
    DenseSet<Node> carried = findCarried();
    for (auto [op, storage] : flows.storage) {
      // An append uses its room in the frame only the first time.
      bool isLocal = !heap.reachesAddressOf(storage) &&
                     (isa<AppendOp>(op) || !carried.contains(storage));
      bool borrows = false;
      if (auto conversion = dyn_cast<StringFromOp>(op)) {
        borrows = canBorrow(conversion);
        conversion.setBorrowed(borrows);
      } else if (auto conversion = dyn_cast<StringToSliceOp>(op)) {
        borrows = isLocal && !written.reachesAddressOf(storage) &&
                  bitWidth(elementType(conversion.getType())) == 8;
        conversion.setBorrowed(borrows);
      }
      bool onStack = isLocal && !borrows && fitsStack(op, layouts);
      TypeSwitch<Operation *>(op)
          .Case<AllocOp, ClosureOp, IfaceMakeOp, SliceMakeOp, MapMakeOp,
                AppendOp, StringConcatOp, StringFromOp, StringToSliceOp>(
              [&](auto each) { each.setStack(onStack); });
    }
    // A frame is within a loop where its function was inlined there.
    for (DeferOp op : function.getOps<DeferOp>()) {
      auto frame = op.getFrame().getDefiningOp<DeferFrameOp>();
      op.setStack(frame && loops.header(op->getBlock()) ==
                               loops.header(frame->getBlock()));
    }
  }

  FuncOp function;
  Layouts &layouts;
  Loops loops;
  Flows flows;
};

/// Analyses callees before their callers. Functions that call each other start
/// out leaking nothing, and are analysed again until that no longer changes.
class PackageAnalysis {
public:
  PackageAnalysis(ModuleOp module, const SummaryLoader &loader)
      : symbols(module), importer(symbols, loader),
        builder(module.getContext()) {}

  void run(FuncOp function) {
    leaksOf(function);
    while (!stale.empty())
      analyze(cast<FuncOp>(stale.pop_back_val()));
  }

  /// For after all functions have been analysed.
  void explain(FuncOp function) {
    auto leaksOfCallee = [&](FlatSymbolRefAttr name) {
      return symbols.lookup<FuncOp>(name.getAttr()).getLeaksAttr();
    };
    FunctionAnalysis analysis(function, layouts, leaksOfCallee);
    analysis.run();
    analysis.explain(symbols);
  }

private:
  ArrayAttr uniformLeaks(FuncOp function, ArrayRef<int8_t> leaks) {
    return builder.getArrayAttr(SmallVector<Attribute>(
        function.getNumArguments(), builder.getDenseI8ArrayAttr(leaks)));
  }

  ArrayAttr leaksOf(FuncOp function) {
    if (!callers.try_emplace(function).second)
      return function.getLeaksAttr();
    if (isFlat(function)) {
      function.setLeaksAttr(uniformLeaks(function, {}));
      analyze(function);
    } else if (function.getNoescape() && function.isExternal()) {
      function.setLeaksAttr(
          uniformLeaks(function, {FlowGraph::Search::unreached, 0}));
    } else if (function.isExternal() && !function.getLeaksAttr()) {
      function.setLeaksAttr(importer.findLeaks(function));
    }
    return function.getLeaksAttr();
  }

  void analyze(FuncOp function) {
    FunctionTrace trace(function);
    auto leaksOfCallee = [&](FlatSymbolRefAttr name) {
      auto callee = symbols.lookup<FuncOp>(name.getAttr());
      ArrayAttr leaks = leaksOf(callee);
      callers[callee].insert(function);
      return leaks;
    };
    ArrayAttr leaks = FunctionAnalysis(function, layouts, leaksOfCallee).run();
    if (leaks != function.getLeaksAttr()) {
      function.setLeaksAttr(leaks);
      stale.insert_range(callers[function]);
    }
  }

  SymbolTable symbols;
  SummaryImporter importer;
  Builder builder;
  Layouts layouts;
  /// Of each function that has been visited: those that relied on its leaks.
  DenseMap<Operation *, llvm::SmallSetVector<Operation *, 4>> callers;
  SetVector<Operation *> stale;
};

struct EscapeAnalysisPass : impl::EscapeAnalysisBase<EscapeAnalysisPass> {
  using Base::Base;

  void runOnOperation() override {
    PackageAnalysis analysis(getOperation(), loader);
    for (FuncOp function : getOperation().getOps<FuncOp>())
      if (isFlat(function))
        analysis.run(function);
    for (FuncOp function : getOperation().getOps<FuncOp>())
      if (explains && isFlat(function))
        analysis.explain(function);
  }

  SummaryLoader loader;
};

} // namespace

std::unique_ptr<Pass> createEscapeAnalysis(EscapeAnalysisOptions options,
                                           SummaryLoader loader) {
  auto pass = std::make_unique<EscapeAnalysisPass>(options);
  pass->loader = std::move(loader);
  return pass;
}

} // namespace gomlir::go
