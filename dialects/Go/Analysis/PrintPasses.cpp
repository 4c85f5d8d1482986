// The passes that print analyses, with Go's names and positions.

#include "dialects/Go/Analysis/ChannelAnalysis.h"
#include "dialects/Go/Analysis/EffectAnalysis.h"
#include "dialects/Go/Analysis/EscapeAnalysis.h"
#include "dialects/Go/Analysis/Passes.h"
#include "dialects/Go/Analysis/Positions.h"
#include "dialects/Go/Analysis/SyncCalls.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace mlir;

namespace gomlir::go {

#define GEN_PASS_DEF_PRINTCALLGRAPH
#define GEN_PASS_DEF_PRINTCHANNELS
#define GEN_PASS_DEF_PRINTESCAPES
#define GEN_PASS_DEF_PRINTMAYBLOCK
#define GEN_PASS_DEF_PRINTMAYPANIC
#define GEN_PASS_DEF_PRINTPOINTSTO
#define GEN_PASS_DEF_PRINTSYNCCALLS
#include "dialects/Go/Analysis/Passes.h.inc"

/// Null is whatever is unknown.
static std::string describe(Operation *op) {
  if (!op)
    return "unknown";
  if (auto symbol = dyn_cast<SymbolOpInterface>(op))
    return symbol.getName().str();
  std::string text = op->getName().getStringRef().str();
  if (auto variable = dyn_cast<AllocOp>(op); variable && variable.getName())
    text += " " + variable.getName()->str();
  if (FileLineColLoc position = getPosition(op))
    text += llvm::formatv(" at {0}:{1}:{2}",
                          llvm::sys::path::filename(position.getFilename()),
                          position.getLine(), position.getColumn());
  return text;
}

template <typename Ops>
static std::string describeAll(const Ops &ops, bool hasUnknown = false) {
  SmallVector<std::string> parts;
  for (Operation *op : ops)
    parts.push_back(describe(op));
  llvm::sort(parts);
  if (hasUnknown)
    parts.push_back(describe(nullptr));
  return parts.empty() ? "none" : llvm::join(parts, ", ");
}

namespace {

/// Prints all at once, since modules may be run in parallel.
template <typename Base>
struct Printer : Base {
  virtual void print(raw_ostream &os) = 0;

  void runOnOperation() final {
    std::string text;
    llvm::raw_string_ostream os(text);
    print(os);
    llvm::errs() << text;
    this->markAllAnalysesPreserved();
  }

  auto getDefinitions() {
    return llvm::make_filter_range(
        this->getOperation().template getOps<FuncOp>(),
        [](FuncOp function) { return !function.isExternal(); });
  }
};

struct PrintCallGraphPass
    : Printer<impl::PrintCallGraphBase<PrintCallGraphPass>> {
  void print(raw_ostream &os) override {
    const auto &graph = getAnalysis<CallGraphAnalysis>();
    for (FuncOp function : getDefinitions()) {
      os << function.getName()
         << (graph.hasUnknownCallers(function) ? " (unknown callers)\n" : "\n");
      for (Operation *call : graph.getCalls(function)) {
        const Callees &callees = graph.getCallees(call);
        os << "  " << describe(call) << " -> "
           << describeAll(callees.functions, callees.hasUnknown) << '\n';
      }
    }
  }
};

struct PrintChannelsPass : Printer<impl::PrintChannelsBase<PrintChannelsPass>> {
  void print(raw_ostream &os) override {
    static constexpr StringRef verbs[] = {"send", "receive", "close"};
    for (const ChannelInfo &channel :
         getAnalysis<ChannelAnalysis>().getChannels()) {
      os << describe(channel.make)
         << (channel.hasUnknownUses ? " (unknown uses)\n" : "\n");
      for (const ChannelUse &use : channel.uses)
        os << "  " << verbs[llvm::to_underlying(use.kind)] << ": "
           << describe(use.op) << " on " << describeAll(use.goroutines) << '\n';
    }
  }
};

struct PrintEscapesPass : Printer<impl::PrintEscapesBase<PrintEscapesPass>> {
  void print(raw_ostream &os) override {
    const auto &analysis = getAnalysis<EscapeAnalysis>();
    for (FuncOp function : getDefinitions()) {
      os << function.getName() << '\n';
      for (unsigned i = 0; i < function.getNumArguments(); ++i) {
        if (analysis.leaksToHeap(function, i)) {
          os << "  parameter " << i << " leaks to the heap\n";
          continue;
        }
        for (unsigned result = 0; result < function.getNumResults(); ++result)
          if (analysis.leaksToResult(function, i, result))
            os << "  parameter " << i << " leaks to result " << result << '\n';
      }
      function.walk([&](Operation *op) {
        if (analysis.escapes(op))
          os << "  " << describe(op) << " escapes\n";
      });
    }
  }
};

template <typename Base>
struct EffectPrinter : Printer<Base> {
  void printEffect(raw_ostream &os, const EffectAnalysis &analysis,
                   StringRef verb) {
    for (FuncOp function : this->getDefinitions())
      if (Operation *cause = analysis.findCause(function))
        os << function.getName() << " may " << verb << ": " << describe(cause)
           << '\n';
      else
        os << function.getName() << " cannot " << verb << '\n';
  }
};

struct PrintMayBlockPass
    : EffectPrinter<impl::PrintMayBlockBase<PrintMayBlockPass>> {
  void print(raw_ostream &os) override {
    printEffect(os, getAnalysis<BlockingAnalysis>(), "block");
  }
};

struct PrintMayPanicPass
    : EffectPrinter<impl::PrintMayPanicBase<PrintMayPanicPass>> {
  void print(raw_ostream &os) override {
    printEffect(os, getAnalysis<PanicAnalysis>(), "panic");
  }
};

struct PrintPointsToPass : Printer<impl::PrintPointsToBase<PrintPointsToPass>> {
  void print(raw_ostream &os) override {
    const auto &analysis = getAnalysis<PointsToAnalysis>();
    auto printValues = [&](StringRef noun, ValueRange values) {
      for (auto [index, value] : llvm::enumerate(values))
        if (Referents found = analysis.getReferents(value);
            found.hasUnknown || !found.sites.empty())
          os << "  " << noun << ' ' << index << " -> "
             << describeAll(found.sites, found.hasUnknown) << '\n';
    };
    for (FuncOp function : getDefinitions()) {
      os << function.getName() << '\n';
      ValueRange params = function.getArguments();
      printValues("parameter", params);
      for (unsigned i = 0; i < params.size(); ++i)
        for (unsigned j = i + 1; j < params.size(); ++j)
          if (isA<PointerType>(params[i].getType()) &&
              isA<PointerType>(params[j].getType()))
            os << "  parameters " << i << " and " << j << ": "
               << analysis.alias(params[i], params[j]) << '\n';
      function.walk(
          [&](ReturnOp op) { printValues("result", op.getValues()); });
    }
  }
};

struct PrintSyncCallsPass
    : Printer<impl::PrintSyncCallsBase<PrintSyncCallsPass>> {
  void print(raw_ostream &os) override {
    getOperation().walk([&](Operation *op) {
      if (std::optional<SyncCall> call = matchSyncCall(op))
        os << describe(op) << ": " << stringifySyncKind(call->kind) << '/'
           << call->args.size() << '\n';
    });
  }
};

} // namespace
} // namespace gomlir::go
