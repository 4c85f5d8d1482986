#include "dialects/Go/Analysis/Concurrency/Exploration.h"

using namespace mlir;

namespace gomlir::go::concurrency {

namespace {
/// When the runs of an entry end.
struct Bounds {
  /// Runs since the last that reached a new block.
  uint64_t staleRuns;
  uint64_t steps;
};
} // namespace

static constexpr Bounds sequentialBounds{12, 20'000};
static constexpr Bounds testBounds{200, 200'000};
static constexpr Bounds concurrentBounds{2000, 1'000'000};
static constexpr Bounds mainBounds{5000, 4'000'000};
/// Most runs give up soon on a loop. One in so many sees it through, or every
/// other if that has led somewhere.
static constexpr uint64_t shortPatience = 3000;
static constexpr unsigned longRunPeriod = 16;
static constexpr unsigned hastyRunPeriod = 5;
static constexpr unsigned minDoubtfulRuns = 4;

static bool isMentioned(Operation *function, const Finding &finding) {
  return function->isAncestor(finding.op) ||
         llvm::any_of(finding.notes, [&](const Finding::Note &note) {
           return function->isAncestor(note.op);
         });
}

void Exploration::record(const Run &run, Finding finding) {
  if (run.isHasty && !finding.isLockCycle)
    return;
  if (!entry.isMain && !isMentioned(entry.function->op, finding))
    finding.note(entry.function->op, "it happens in a call of this function");
  Sighting &sighting = sightings[finding.op];
  if (sighting.isCertain)
    return;
  // Wrong counts do not make goroutines take mutexes in opposite orders.
  sighting.isCertain = !run.isDoubtful || finding.isLockCycle;
  ++sighting.doubtfulRuns;
  sighting.finding = std::move(finding);
}

bool Exploration::runOnce(uint64_t patience) {
  // A function that is called may rely on its caller's locks, and a program or
  // a test shows by its runs which locks can meet.
  bool ordersLocks = !entry.isMain && !entry.isTest &&
                     (entry.isExported || !entry.function->hasCallers);
  Run run{program, entry, random, sleeps && coverage.run % hastyRunPeriod == 0};
  LockOrder order;
  Machine machine(run, coverage, ordersLocks ? &order : nullptr);
  machine.execute(patience);

  steps += run.steps;
  startsGoroutines |= machine.scheduler.getGoroutines().size() > 1;
  sleeps |= run.hasSlept;
  doubtfulRuns += run.isDoubtful;
  dependsOnGuesses |= run.isDoubtful && !run.isAbandoned && !run.isHasty &&
                      run.findings.empty();
  // The way to a panic is not one that callers take.
  if (!run.isAbandoned && !run.isDoubtful)
    lockOrder.merge(order);
  for (Finding &finding : run.findings)
    record(run, std::move(finding));
  return run.hasChosen;
}

SmallVector<Finding, 0> Exploration::explore() {
  unsigned period = longRunPeriod;
  while (true) {
    Bounds bounds = entry.isMain        ? mainBounds
                    : !startsGoroutines ? sequentialBounds
                    : entry.isTest      ? testBounds
                                        : concurrentBounds;
    isCutShort = steps > bounds.steps * effort;
    if (isCutShort ||
        coverage.run - coverage.lastProgress >= bounds.staleRuns * effort)
      break;
    bool isLong = coverage.run++ % period == 1;
    bool canDiffer =
        runOnce(isLong ? std::max(bounds.steps * effort / 8, shortPatience)
                       : shortPatience);
    if (isLong && !canDiffer)
      break;
    if (isLong && coverage.lastProgress == coverage.run)
      period = 2;
  }

  SmallVector<Finding, 0> findings;
  for (Sighting &sighting : llvm::make_second_range(sightings))
    if (sighting.isCertain || (!dependsOnGuesses && !entry.isTest &&
                               sighting.doubtfulRuns >= minDoubtfulRuns))
      findings.push_back(std::move(sighting.finding));
  return findings;
}

void Exploration::addExplored(DenseSet<Operation *> &functions) const {
  if (!isCutShort && doubtfulRuns <= coverage.run / 2)
    for (Block *block : llvm::make_first_range(coverage.runs))
      functions.insert(block->getParentOp());
}

} // namespace gomlir::go::concurrency
