#ifndef GOMLIR_RUNTIME_SCHED_COROUTINE_H
#define GOMLIR_RUNTIME_SCHED_COROUTINE_H

#include "runtime/Sched/Scheduler.h"

namespace rt {

/// A place where one goroutine always sleeps. Another takes its place and lets
/// it run, past the scheduler. Its users take turns by other means.
class Coroutine {
public:
  /// Makes a new goroutine the sleeper.
  void start(const FuncValue &function, const Origin &origin);
  /// Changes places with the sleeper.
  void transfer();
  /// Ends the running goroutine and runs the sleeper.
  [[noreturn]] void finish();

private:
  Goroutine &wakeSleeper(Thread &thread, Goroutine &self);

  Goroutine *sleeper;
  /// The state of LockOSThread that each use must have.
  Thread *lockedThread;
  uint32_t lockDepth;
};

} // namespace rt

#endif // GOMLIR_RUNTIME_SCHED_COROUTINE_H
