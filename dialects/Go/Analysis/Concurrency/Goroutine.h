// A simulated goroutine and its frames.

#ifndef GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_GOROUTINE_H
#define GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_GOROUTINE_H

#include "dialects/Go/Analysis/Concurrency/Objects.h"
#include "dialects/Go/Analysis/Concurrency/Program.h"

namespace gomlir::go::concurrency {

struct Frame {
  /// May be null if there is a model.
  Function *function = nullptr;
  Model model = Model::None;
  SyncKind syncKind{};
  /// The call, or the defer or go statement. Null if a model made the call.
  mlir::Operation *site = nullptr;
  /// A model's are its arguments.
  llvm::SmallVector<Datum, 0> registers;
  /// How far a model has got.
  unsigned phase = 0;

  /// The op that is being run, and the one to run after it.
  mlir::Operation *op = nullptr;
  mlir::Operation *next = nullptr;
  DeferEnterOp deferScope;
  /// Its deferred calls are run for a panic or for `Goexit`.
  bool isUnwinding = false;
  /// The goroutine's steps when it was entered.
  uint64_t enteredAt = 0;
};

/// One of the things that a goroutine waits for.
struct Wait {
  enum class Kind : uint8_t { Send, Receive, Lock, RLock, Once, Cond, Group };

  Kind kind;
  /// Null for a nil channel.
  Waitable *object;
  /// What is sent.
  Datum value;

  Channel *getChannel() const { return Datum(object).as<Channel>(); }
  Primitive *getPrimitive() const { return Datum(object).as<Primitive>(); }
};

/// How a wait ended.
struct Outcome {
  /// Among the waits, or -1 for a default case.
  int index;
  Datum value;
  /// False if the channel is closed.
  bool ok = true;
};

struct Goroutine {
  /// One that is `Spinning` never synchronises again, but keeps what it has.
  enum class State : uint8_t { Runnable, Waiting, Sleeping, Spinning, Done };

  /// Where it is in the source, which has no models and no wrappers.
  mlir::Operation *locate() const {
    mlir::Operation *op = frames.empty() ? start : frames.back().op;
    for (const Frame &frame : llvm::reverse(frames)) {
      if (frame.model == Model::None && !frame.function->op.getWrapper())
        break;
      op = frame.site ? frame.site : op;
    }
    return op ? op : start;
  }

  void addRoots(llvm::SmallVectorImpl<Datum> &roots) const {
    for (const Frame &frame : frames)
      llvm::append_range(roots, frame.registers);
    if (outcome)
      roots.push_back(outcome->value);
  }

  /// Null for the one that runs the entry.
  mlir::Operation *start = nullptr;
  std::vector<Frame> frames;
  State state = State::Runnable;
  uint64_t priority = 0;
  /// The scheduler has let it perform its next synchronising op.
  bool hasTurn = false;

  llvm::SmallVector<Wait, 1> waits;
  /// Another goroutine has completed its op.
  std::optional<Outcome> outcome;
  /// The run's steps when it began to wait.
  uint64_t waitsSince = 0;
  /// Those when it was last chosen.
  uint64_t lastChosen = 0;
  int64_t wakesAt = 0;
  /// How often a timer or the outside has woken it.
  unsigned events = 0;
  bool wasWokenByOutside = false;
  /// The mutexes that it has locked, and may still hold.
  llvm::SmallVector<Primitive *, 2> locks;

  uint64_t steps = 0;
  uint64_t lastSynchronized = 0;
  /// It may have waited for another goroutine in a call that is not simulated.
  bool hasHiddenOrder = false;
  /// It has unlocked a mutex that the entry's caller holds.
  bool hasBorrowedLock = false;
  bool isPanicking = false;
  bool isExiting = false;
};

} // namespace gomlir::go::concurrency

#endif // GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_GOROUTINE_H
