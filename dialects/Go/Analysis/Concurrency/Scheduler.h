// Chooses a schedule, and gives channels and timers their meaning.
//
// Goroutines switch only before synchronising ops. The one with the highest
// priority runs, and priorities are drawn again now and then: that reaches both
// fine interleavings and long delays, which even chances at each op would not.

#ifndef GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_SCHEDULER_H
#define GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_SCHEDULER_H

#include "dialects/Go/Analysis/Concurrency/Goroutine.h"
#include "dialects/Go/Analysis/Concurrency/Guesser.h"

#include <deque>

namespace gomlir::go::concurrency {

class Scheduler {
public:
  Scheduler(Run &run, Heap &heap);

  Goroutine &spawn(mlir::Operation *start);
  std::deque<Goroutine> &getGoroutines() { return goroutines; }
  size_t countLive() const { return goroutines.size() - finished; }

  /// The goroutine to run next. Null if none can, short of `wakeByOutside`.
  Goroutine *choose();
  /// Ends a wait on an object that is shared, or on a long timer, as a last
  /// resort. Returns whether there was one.
  bool wakeByOutside();
  /// Whether anything but another goroutine of the run can end a wait.
  static bool canEndByItself(const Wait &wait);

  /// Whether the goroutine may perform a synchronising op now. If not, it must
  /// try again when it is next chosen.
  bool takeTurn(Goroutine &goroutine);

  void sleep(Goroutine &goroutine, int64_t duration);
  void park(Goroutine &goroutine, llvm::ArrayRef<Wait> waits);
  /// With no outcome, it tries its op again.
  void wake(Goroutine &goroutine, std::optional<Outcome> outcome = {});
  void wakeAll(Waitable *object, std::optional<Outcome> outcome = {});
  /// Makes it `Spinning` or `Done`.
  void retire(Goroutine &goroutine, Goroutine::State state);

  /// A select statement. Nothing if the goroutine must try again.
  std::optional<Outcome> select(Goroutine &goroutine,
                                llvm::ArrayRef<Wait> cases, bool hasDefault);
  /// Closes the channels of the contexts below it too.
  void close(Channel *channel);
  void startTimer(Channel *timer, Datum duration);

private:
  /// The channel whose driver can make this one ready, or null.
  static Channel *findDriven(Channel *channel, bool isPrompt);
  Goroutine *findFirst() const;
  /// Often lets the others go first.
  void defer(Goroutine &goroutine);
  bool isDue(Channel *channel) const;
  bool isReady(const Wait &wait) const;
  Goroutine *findPartner(const Wait &wait, int &index) const;
  Outcome perform(const Wait &wait, int index);
  Outcome performByOutside(Goroutine &goroutine, const Wait &wait, int index);
  bool wakeByEvent(bool isPrompt);
  bool advanceClock();
  void suspend(Goroutine &goroutine, Goroutine::State state);

  Run &run;
  Heap &heap;
  std::deque<Goroutine> goroutines;
  size_t finished = 0;
  llvm::SmallVector<Goroutine *> runnable;
  llvm::SmallVector<Goroutine *> sleeping;
  /// One in so many ops changes a priority, and one in so many lets an event
  /// in.
  unsigned switchOdds;
  unsigned eventOdds;
  int64_t clock = 0;
  unsigned choicesSinceTick = 0;
};

} // namespace gomlir::go::concurrency

#endif // GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_SCHEDULER_H
