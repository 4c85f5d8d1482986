// The analyses of the go dialect.

#include "dialects/Go/Analysis/ChannelAnalysis.h"
#include "dialects/Go/Analysis/EffectAnalysis.h"
#include "dialects/Go/Analysis/EscapeAnalysis.h"
#include "dialects/Go/Analysis/SyncCalls.h"
#include "python/src/Bindings.h"

using namespace mlir;
using namespace nanobind::literals;

namespace gomlir::python {

GOMLIR_PYTHON_CLASS(TargetsObject, "gomlir._facts.Targets");
GOMLIR_PYTHON_CLASS(ChannelObject, "gomlir._facts.Channel");
GOMLIR_PYTHON_CLASS(SyncCallObject, "gomlir._facts.SyncCall | None");

/// Exists only for a module that is valid, and has not changed since.
struct AnalysisCache {
  std::optional<go::PointsToAnalysis> pointsTo;
  std::optional<go::CallGraphAnalysis> graph;
  std::optional<go::EscapeAnalysis> escape;
  std::optional<go::PanicAnalysis> panic;
  std::optional<go::BlockingAnalysis> blocking;
  std::optional<go::ChannelAnalysis> channels;
};

namespace {

class Analyses {
public:
  explicit Analyses(const ModuleHandle &module) : state(module.state) {}

  const go::PointsToAnalysis &getPointsTo() const {
    return get(&AnalysisCache::pointsTo);
  }
  const go::CallGraphAnalysis &getGraph() const {
    return get(&AnalysisCache::graph, getPointsTo());
  }
  const go::EscapeAnalysis &getEscape() const {
    return get(&AnalysisCache::escape);
  }
  const go::PanicAnalysis &getPanic() const {
    return get(&AnalysisCache::panic, getGraph());
  }
  const go::BlockingAnalysis &getBlocking() const {
    return get(&AnalysisCache::blocking, getGraph());
  }
  const go::ChannelAnalysis &getChannels() const {
    return get(&AnalysisCache::channels, getPointsTo(), getGraph());
  }
  AnalysisCache &getCache() const;

  go::FuncOp getFunction(const OperationHandle &op) const {
    auto function = dyn_cast<go::FuncOp>(op.getFor(state));
    if (!function)
      raiseError(PyExc_ValueError, "the op must be a go.func");
    return function;
  }

  State state;

private:
  template <typename Analysis, typename... Inputs>
  const Analysis &get(std::optional<Analysis> AnalysisCache::*member,
                      const Inputs &...inputs) const {
    std::optional<Analysis> &analysis = getCache().*member;
    if (!analysis)
      state->perform(
          [&] { analysis.emplace(state->module.getOperation(), inputs...); });
    return *analysis;
  }
};

} // namespace

AnalysisCache &Analyses::getCache() const {
  if (state->analyses && !state->hasCrashed())
    return *state->analyses;
  state->verify();
  state->attempt([&] {
    WalkResult result = state->module.walk([](Operation *op) -> WalkResult {
      if (!llvm::is_contained({"gort", "gossa", "llvm"},
                              op->getName().getDialectNamespace()))
        return WalkResult::advance();
      return op->emitOpError("is past the go dialect, which the analyses need");
    });
    return failure(result.wasInterrupted());
  });
  state->analyses = std::make_shared<AnalysisCache>();
  return *state->analyses;
}

static nb::object getFactClass(const char *name) {
  return getClass("gomlir._facts", name);
}

/// Null becomes None.
template <typename Range>
static nb::tuple toTuple(const State &state, const Range &ops) {
  nb::list list;
  for (Operation *op : ops)
    list.append(wrapIfPresent(state, op));
  return nb::tuple(list);
}

template <typename Range>
static TargetsObject toTargets(const State &state, const Range &known,
                               bool hasUnknown) {
  return getFactClass("Targets")(toTuple(state, known), hasUnknown);
}

static std::vector<ChannelObject> listChannels(const Analyses &self) {
  static constexpr const char *kinds[] = {"send", "receive", "close"};
  std::vector<ChannelObject> channels;
  for (go::ChannelInfo info : self.getChannels().getChannels()) {
    nb::list uses;
    for (const go::ChannelUse &use : info.uses)
      uses.append(
          getFactClass("ChannelUse")(kinds[static_cast<unsigned>(use.kind)],
                                     OperationHandle(self.state, use.op),
                                     toTuple(self.state, use.goroutines)));
    channels.emplace_back(
        getFactClass("Channel")(OperationHandle(self.state, info.make),
                                nb::tuple(uses), info.hasUnknownUses));
  }
  return channels;
}

static SyncCallObject matchSyncCall(const Analyses &self,
                                    const OperationHandle &op) {
  self.getCache();
  std::optional<go::SyncCall> call = go::matchSyncCall(op.getFor(self.state));
  if (!call)
    return nb::object(nb::none());
  return getFactClass("SyncCall")(
      toPython(go::stringifySyncKind(call->kind)),
      nb::tuple(nb::cast(wrapAll<Value>(self.state, call->args))));
}

static bool leaksToHeap(const Analyses &self, const ValueHandle &value) {
  auto parameter = dyn_cast<BlockArgument>(value.getFor(self.state));
  if (!parameter || !parameter.getOwner()->isEntryBlock() ||
      !isa<go::FuncOp>(parameter.getOwner()->getParentOp()))
    raiseError(PyExc_ValueError, "the value must be a parameter of a go.func");
  return self.getEscape().leaksToHeap(
      cast<go::FuncOp>(parameter.getOwner()->getParentOp()),
      parameter.getArgNumber());
}

template <auto GetAnalysis>
static std::optional<OperationHandle> findCause(const Analyses &self,
                                                const OperationHandle &handle) {
  Operation *op = handle.getFor(self.state);
  const go::EffectAnalysis &analysis = (self.*GetAnalysis)();
  Operation *cause = nullptr;
  // Only the walk of a body can go deep.
  if (op->getNumRegions() == 0)
    cause = analysis.findCause(op);
  else
    self.state->perform([&] { cause = analysis.findCause(op); });
  return wrapIfPresent(self.state, cause);
}

template <auto GetAnalysis>
static bool hasCause(const Analyses &self, const OperationHandle &op) {
  return findCause<GetAnalysis>(self, op).has_value();
}

static void bindCallGraph(nb::class_<Analyses> &analyses) {
  using Self = const Analyses &;
  using Op = const OperationHandle &;
  analyses
      .def(
          "calls",
          [](Self self, Op function) {
            return wrapAll<Operation *>(
                self.state,
                self.getGraph().getCalls(self.getFunction(function)));
          },
          "function"_a,
          "The calls in a function, with its go and defer statements.")
      .def(
          "callees",
          [](Self self, Op call) {
            const go::Callees &callees =
                self.getGraph().getCallees(call.getFor(self.state));
            return toTargets(self.state, callees.functions, callees.hasUnknown);
          },
          "call"_a,
          "The functions that a call may reach, through interfaces and "
          "closures too.")
      .def(
          "callers",
          [](Self self, Op op) {
            go::FuncOp function = self.getFunction(op);
            return toTargets(self.state, self.getGraph().getCallers(function),
                             self.getGraph().hasUnknownCallers(function));
          },
          "function"_a, "The calls that may reach a function.")
      .def(
          "goroutines",
          [](Self self, Op function) {
            std::vector<std::optional<OperationHandle>> starts;
            for (Operation *start :
                 self.getGraph().getGoroutines(self.getFunction(function)))
              starts.push_back(wrapIfPresent(self.state, start));
            return starts;
          },
          "function"_a,
          "The ops that start the goroutines which may run a function. None is "
          "the main one, or any other.");
}

void bindAnalyses(nb::module_ &core) {
  using Self = const Analyses &;
  using Op = const OperationHandle &;
  nb::class_<Analyses> analyses(
      core, "Analyses",
      "What is known of a module of the go dialect.\n\n"
      "Each analysis runs when it is first asked, and again after the module "
      "has changed.");
  analyses.def(nb::init<const ModuleHandle &>(), "module"_a);
  bindCallGraph(analyses);
  analyses
      .def(
          "referents",
          [](Self self, const ValueHandle &value) {
            go::Referents referents =
                self.getPointsTo().getReferents(value.getFor(self.state));
            return toTargets(self.state, referents.sites, referents.hasUnknown);
          },
          "value"_a,
          "The ops that make the objects which a value may refer to.")
      .def(
          "may_alias",
          [](Self self, const ValueHandle &first, const ValueHandle &second) {
            return !self.getPointsTo()
                        .alias(first.getFor(self.state),
                               second.getFor(self.state))
                        .isNo();
          },
          "first"_a, "second"_a,
          "Whether two values may refer to the same storage.")
      .def(
          "escapes",
          [](Self self, Op op) {
            return self.getEscape().escapes(op.getFor(self.state));
          },
          "op"_a, "Whether an op makes storage that must be on the heap.")
      .def("leaks_to_heap", leaksToHeap, "parameter"_a,
           "Whether what a parameter refers to may reach the heap.")
      .def("may_panic", hasCause<&Analyses::getPanic>, "op"_a,
           "Whether a panic may start while an op or a function runs.")
      .def("panic_cause", findCause<&Analyses::getPanic>, "op"_a,
           "The op itself, or the first within it, that may panic.")
      .def("may_block", hasCause<&Analyses::getBlocking>, "op"_a,
           "Whether an op or a function may wait.")
      .def("block_cause", findCause<&Analyses::getBlocking>, "op"_a,
           "The op itself, or the first within it, that may wait.")
      .def("channels", listChannels,
           "For each `go.chan.make`, who sends, receives and closes.")
      .def("sync_call", matchSyncCall, "op"_a,
           "What an op calls in package sync or context, if it does.");
}

} // namespace gomlir::python
