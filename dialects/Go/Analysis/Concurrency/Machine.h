// Performs one run: an interpreter of the flat go dialect whose values may be
// unknown. Machine.cpp has control flow, Evaluate.cpp the ops on data, and
// Library.cpp the models of functions.

#ifndef GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_MACHINE_H
#define GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_MACHINE_H

#include "dialects/Go/Analysis/Concurrency/LockOrder.h"
#include "dialects/Go/Analysis/Concurrency/Scheduler.h"

namespace gomlir::go::concurrency {

/// The blocks that the runs of one entry have reached.
struct Coverage {
  /// The last run that reached each.
  llvm::DenseMap<mlir::Block *, unsigned> runs;
  unsigned run = 0;
  /// The last run that reached a new one in a function that synchronises.
  unsigned lastProgress = 0;
};

class Machine {
public:
  /// `lockOrder` may be null.
  Machine(Run &run, Coverage &coverage, LockOrder *lockOrder)
      : run(run), heap(run), guesser(run, heap), scheduler(run, heap),
        lockOrder(lockOrder), coverage(coverage) {}

  /// Runs the entry until nothing more can happen, or until `patience` steps
  /// have reached no block for the first time.
  void execute(uint64_t patience);

  Goroutine &getGoroutine() { return *current; }
  Frame &getFrame() { return current->frames.back(); }

  Datum get(mlir::Value value) { return resolve(getRegister(value)); }
  Data get(mlir::ValueRange values);
  void set(mlir::Value value, Datum datum) { getRegister(value) = datum; }

  /// Whether a synchronising op may go on. If not, it will be run again.
  bool takeTurn();
  /// Has the present op, or the model, run again after the next choice.
  void retry();

  /// Each of these calls from the present frame. Results go to `site`, if it
  /// has any.
  void call(Datum callee, llvm::ArrayRef<Datum> args, mlir::Operation *site);
  void callMethod(Datum receiver, MethodAttr method, llvm::ArrayRef<Datum> args,
                  mlir::Operation *site);
  /// Leaves the present frame. Missing results are unknown.
  void finish(llvm::ArrayRef<Datum> results, bool isOpaque = false);
  /// Starts a goroutine that waits for `timer`, calls `callee`, and then is
  /// done with `group`. Those two may be null.
  void spawn(Datum callee, llvm::ArrayRef<Datum> args, Channel *timer = nullptr,
             Primitive *group = nullptr);
  /// Leaves frames up to one with deferred calls.
  void unwind();
  /// Notes that code which is not simulated may have unlocked shared mutexes.
  void lendLocks();

  Run &run;
  Heap heap;
  Guesser guesser;
  Scheduler scheduler;
  LockOrder *lockOrder;
  /// What `runtime.NumCPU` gives, once it has been asked.
  Unknown *processors = nullptr;

private:
  Datum &getRegister(mlir::Value value) {
    Frame &frame = getFrame();
    return frame.registers[frame.function->registers.at(value)];
  }

  void start();
  void step();
  void executeControl(mlir::Operation *op);
  void jump(mlir::Operation *branch, unsigned successor);
  void reach(mlir::Block *block);
  Frame &pushModel(Model model, llvm::ArrayRef<Datum> args,
                   mlir::Operation *site);
  void enter(Function &function, llvm::ArrayRef<Datum> args,
             mlir::Operation *site);
  void callUnknown(llvm::ArrayRef<Datum> data, mlir::Operation *site,
                   Datum question);
  void endEntry(llvm::ArrayRef<Datum> results);
  void keepAnswer(const Frame &frame);
  void runDeferred(DeferRunOp op);
  void panic(std::optional<Finding> finding);
  void panicOnClosed(Channel *channel, llvm::StringRef action);
  void select(mlir::Operation *op, mlir::ValueRange channels,
              llvm::ArrayRef<bool> sends, mlir::ValueRange values,
              bool hasDefault);
  void close(ChanCloseOp op);
  void skipComputation();
  void skipLoop(mlir::CFGLoop &loop);

  Coverage &coverage;
  Goroutine *current = nullptr;
  bool mustChoose = false;
  uint64_t lastNovelty = 0;
  uint64_t quietSteps = 0;
  /// What `main` or a test had when it ended.
  std::optional<llvm::SmallVector<Datum, 0>> survivors;

  /// The return by which the entry ended, unless it reported success.
  mlir::Operation *failedAt = nullptr;

  /// The last result of a predicate that is not simulated.
  struct Answer {
    Data question;
    mlir::Operation *site;
    Datum result;
  };
  llvm::SmallVector<Answer, 0> answers;
};

/// Runs an op on data, which neither waits nor changes the flow of control.
/// Returns false, having done nothing, for any other.
bool evaluate(Machine &machine, mlir::Operation *op);

/// Takes the model in the present frame one step further.
void stepModel(Machine &machine);

} // namespace gomlir::go::concurrency

#endif // GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_MACHINE_H
