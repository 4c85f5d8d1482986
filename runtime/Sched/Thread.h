// The threads of the process.

#ifndef GOMLIR_RUNTIME_SCHED_THREAD_H
#define GOMLIR_RUNTIME_SCHED_THREAD_H

#include "runtime/Base/Lock.h"
#include "runtime/Base/Random.h"
#include "runtime/Base/Relaxed.h"
#include "runtime/Sched/Goroutine.h"

#include <pthread.h>

#include <cstdint>

namespace rt {

struct Callback;
struct Processor;

/// Records are reused but never freed. Unless a field says otherwise, it is for
/// the thread itself.
struct alignas(cacheLineSize) Thread {
  Processor *processor = nullptr;
  /// The goroutine that the switch in progress is leaving.
  Goroutine *previous = nullptr;
  /// A goroutine that was taken from a queue but could not be switched to.
  Goroutine *chosen = nullptr;
  /// The only goroutine that it may run, and the depth of LockOSThread.
  Goroutine *lockedGoroutine = nullptr;
  uint32_t lockDepth = 0;
  /// Package initialisation is locked to the first thread as well.
  bool isInitializing = false;
  /// C created it, and so it runs nothing but callbacks.
  bool isForeign = false;
  /// Set by a debugger, which locks a goroutine while it steps through it.
  bool isStepped = false;
  bool mustExit = false;

  /// How many callbacks have frames of C on the system stack.
  uint32_t callbackStacks = 0;
  /// The callback that has resumed the goroutine, until it begins; and the
  /// system stack as it was before that C.
  Callback *callback = nullptr;
  uintptr_t outerSystemSp = 0;

  uint32_t pins = 0;
  /// A request to yield came while it was pinned.
  bool owesPreemption = false;
  Random random;
  /// No frame that a profile shows lies above this on the system stack.
  uintptr_t systemStackTop = 0;
  bool ownsSignalStack = false;
  std::atomic<bool> isFrozen;

  /// Whether it counts among the threads that are looking for work.
  bool isSpinning = false;
  /// How often it woke since it last found work.
  uint32_t fruitlessWakes = 0;
  /// The sum of `Processor::switches` when it last went to sleep.
  uint32_t switchesSeen = 0;

  /// Whoever wakes the thread first gives it a processor, and may set it
  /// spinning.
  struct Grant {
    Processor *processor;
    bool spins;
  } grant = {};
  Event wakeUp;
  /// The link of the idle, unborn or dead threads.
  Thread *next = nullptr;

  /// Guards `state`, which goes away with the thread.
  SpinLock stateLock;
  ThreadState *state = nullptr;
  /// Guarded by the lock of `freezeThreads`.
  pthread_t handle = {};
  Thread *nextLiving = nullptr;
  /// The kernel's numbers for the thread, which is zero until it runs, and for
  /// its timer of the CPU profile.
  int id = 0;
  Relaxed<int> cpuTimer = -1;

  bool isLockedByProgram() const {
    return lockDepth != 0 || callbackStacks != 0 || isInitializing || isForeign;
  }

  /// For any thread.
  void preempt() {
    LockGuard guard(stateLock);
    if (state)
      requestPreemption(*state);
  }
};

/// For a debugger. The runtime itself asks `freezeThreads`.
extern Thread *livingThreads;

/// Gives the process's first thread its record, and starts the monitor.
Thread &adoptFirstThread(const void *stackTop);

/// Gives a record to the calling thread, which C created.
Thread &bindForeignThread();

/// Takes the record from the calling thread, which is about to exit.
void retire(Thread &thread);

/// Has the monitor create a thread, which thus inherits nothing from a thread
/// that a goroutine has locked and altered.
void requestThread(Thread::Grant grant);

/// For the monitor: creates the threads that were asked for.
void createRequestedThreads();

/// Sets the number of threads that is fatal to exceed; returns the old one.
int64_t setThreadLimit(int64_t limit);

/// Keeps threads from starting or ending until `thawThreads`, and returns the
/// list of those that exist. The goroutine is pinned meanwhile.
Thread *freezeThreads();
void thawThreads();

/// Locks `goroutine` to the thread or frees it, as the thread's record says.
void updateLock(Thread &thread, Goroutine &goroutine);

void lockThread();
void unlockThread();

/// Ends the lock that package initialisation runs under.
void finishInitialization();

} // namespace rt

#endif // GOMLIR_RUNTIME_SCHED_THREAD_H
