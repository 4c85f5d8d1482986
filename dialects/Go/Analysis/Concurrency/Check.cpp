// Chooses the entries, and reports what their runs find. See
// docs/concurrency.md.

#include "dialects/Go/Analysis/Concurrency/Exploration.h"
#include "dialects/Go/Analysis/Passes.h"
#include "dialects/Go/Analysis/Positions.h"
#include "dialects/Go/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;

namespace gomlir::go {

#define GEN_PASS_DEF_CHECKCONCURRENCY
#include "dialects/Go/Analysis/Passes.h.inc"

namespace concurrency {
namespace {

class Checker {
public:
  Checker(ModuleOp module, unsigned effort) : program(module), effort(effort) {}

  SmallVector<Finding, 0> check() {
    SmallVector<Entry> entries;
    for (FuncOp op : program.getModule().getOps<FuncOp>())
      if (Function &function = program.getFunction(op);
          function.synchronizes && function.model == Model::None &&
          program.isOwn(op.getName()) && !op.getWrapper())
        entries.push_back(makeEntry(function));
    // Callers come first, since they know the arguments.
    for (const Entry &entry : entries)
      if (entry.isMain || entry.isExported)
        explore(entry);
    for (bool hasCallers : {false, true})
      for (const Entry &entry : entries)
        if (!entry.isMain && !entry.isExported &&
            entry.function->hasCallers == hasCallers &&
            !explored.contains(entry.function->op))
          explore(entry);
    for (Finding &finding : lockOrder.findConflicts())
      add(std::move(finding));
    return std::move(findings);
  }

private:
  Entry makeEntry(Function &function) {
    StringRef name = function.op.getName();
    FileLineColLoc position = getPosition(function.op);
    return {&function, &function == program.findOwn("main"),
            position && position.getFilename().strref().ends_with("_test.go"),
            program.isExported(name)};
  }

  void explore(const Entry &entry) {
    Exploration exploration(program, entry, effort, lockOrder);
    for (Finding &finding : exploration.explore())
      add(std::move(finding));
    exploration.addExplored(explored);
  }

  /// Drops what has been reported, also from another side or another instance.
  void add(Finding finding) {
    if (reported.contains(finding.op->getLoc()) ||
        (!finding.related.empty() &&
         reported.contains(finding.related.front()->getLoc())))
      return;
    reported.insert(finding.op->getLoc());
    for (Operation *op : finding.related)
      reported.insert(op->getLoc());
    findings.push_back(std::move(finding));
  }

  Program program;
  uint64_t effort;
  LockOrder lockOrder;
  /// The functions that have been run enough from their callers.
  DenseSet<Operation *> explored;
  DenseSet<Location> reported;
  SmallVector<Finding, 0> findings;
};

} // namespace
} // namespace concurrency

static auto getSortKey(const concurrency::Finding &finding) {
  FileLineColLoc position = getPosition(finding.op);
  return position ? std::tuple(position.getFilename().strref(),
                               position.getLine(), position.getColumn())
                  : std::tuple(StringRef(), 0U, 0U);
}

/// Flattens the module, and drops what it tells a debugger.
static LogicalResult checkConcurrency(ModuleOp module, unsigned effort) {
  module.walk([](DebugOp op) { op.erase(); });
  auto passes = PassManager::on<ModuleOp>(module.getContext());
  passes.enableVerifier(false);
  passes.addPass(createFlatten());
  passes.addPass(createPromote());
  if (failed(passes.run(module)))
    return failure();

  SmallVector<concurrency::Finding, 0> findings =
      concurrency::Checker(module, effort).check();
  llvm::sort(findings, [](const auto &a, const auto &b) {
    return getSortKey(a) < getSortKey(b);
  });
  for (const concurrency::Finding &finding : findings) {
    InFlightDiagnostic error = emitError(finding.op->getLoc(), finding.message);
    for (const auto &[op, message] : finding.notes)
      error.attachNote(op->getLoc()) << message;
  }
  return success(findings.empty());
}

namespace {

struct CheckConcurrencyPass : impl::CheckConcurrencyBase<CheckConcurrencyPass> {
  using CheckConcurrencyBase::CheckConcurrencyBase;

  void runOnOperation() override {
    OwningOpRef<ModuleOp> copy = getOperation().clone();
    if (failed(checkConcurrency(*copy, effort)))
      signalPassFailure();
    markAllAnalysesPreserved();
  }
};

} // namespace
} // namespace gomlir::go
