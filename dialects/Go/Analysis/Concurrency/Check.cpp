// Chooses the entries, repeats their runs, and reports what those find. See
// docs/concurrency.md.

#include "dialects/Go/Analysis/Concurrency/Machine.h"
#include "dialects/Go/Analysis/Passes.h"
#include "dialects/Go/Analysis/Positions.h"
#include "dialects/Go/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;

namespace gomlir::go {

#define GEN_PASS_DEF_CHECKCONCURRENCY
#include "dialects/Go/Analysis/Passes.h.inc"

namespace concurrency {
namespace {

/// When the runs of an entry end.
struct Bounds {
  /// Runs since the last that reached a new block.
  uint64_t staleRuns;
  uint64_t steps;
};

constexpr Bounds sequentialBounds{12, 20'000};
constexpr Bounds concurrentBounds{300, 400'000};
constexpr Bounds mainBounds{1500, 4'000'000};
/// Most runs give up soon on a loop; a few see it through.
constexpr uint64_t shortPatience = 3000;
constexpr unsigned longRunOdds = 16;
/// A finding that rests on doubtful guesses needs so many runs, and none with
/// other guesses that goes well.
constexpr unsigned minDoubtfulRuns = 4;

bool isMentioned(Operation *function, const Finding &finding) {
  return function->isAncestor(finding.op) ||
         llvm::any_of(finding.notes, [&](const Finding::Note &note) {
           return function->isAncestor(note.op);
         });
}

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
    // A function that is called may rely on its caller's locks, and a program
    // or a test shows by its runs which locks can meet.
    bool ordersLocks = !entry.isMain && !entry.isTest &&
                       (entry.isExported || !entry.function->hasCallers);
    std::mt19937_64 random;
    Coverage coverage;
    Bounds bounds = entry.isMain ? mainBounds : sequentialBounds;
    llvm::MapVector<Operation *, std::pair<Finding, unsigned>> doubtful;
    bool isDoubtDispelled = false;
    unsigned doubtfulRuns = 0;
    bool isThorough = true;
    for (uint64_t steps = 0;
         coverage.run - coverage.lastProgress < bounds.staleRuns * effort;) {
      if (steps > bounds.steps * effort) {
        isThorough = false;
        break;
      }
      Run run{program, entry, random};
      LockOrder order;
      Machine machine(run, coverage, ordersLocks ? &order : nullptr);
      machine.execute(++coverage.run % longRunOdds == 2
                          ? std::max(bounds.steps * effort / 8, shortPatience)
                          : shortPatience);
      steps += run.steps;
      if (!entry.isMain && machine.scheduler.getGoroutines().size() > 1)
        bounds = concurrentBounds;

      // The way to a panic is not one that callers take.
      if (!run.isAbandoned && !run.isDoubtful)
        lockOrder.merge(order);

      doubtfulRuns += run.isDoubtful;
      isDoubtDispelled |=
          run.isDoubtful && !run.isAbandoned && run.findings.empty();
      for (Finding &finding : run.findings) {
        if (!entry.isMain && !isMentioned(entry.function->op, finding))
          finding.note(entry.function->op,
                       "it happens in a call of this function");
        if (run.isDoubtful)
          ++doubtful.try_emplace(finding.op, finding, 0).first->second.second;
        else
          add(std::move(finding));
      }
      if (!run.hasChosen && coverage.run >= 2)
        break;
    }

    for (auto &[finding, runs] : llvm::make_second_range(doubtful))
      if (!isDoubtDispelled && !entry.isTest && runs >= minDoubtfulRuns)
        add(std::move(finding));
    if (isThorough && doubtfulRuns <= coverage.run / 2)
      for (Block *block : llvm::make_first_range(coverage.runs))
        explored.insert(block->getParentOp());
  }

  /// Drops what has been reported, also from another side or another instance.
  void add(Finding finding) {
    if (reported.contains(finding.op->getLoc()))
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

/// Flattens the module.
static LogicalResult checkConcurrency(ModuleOp module, unsigned effort) {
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
