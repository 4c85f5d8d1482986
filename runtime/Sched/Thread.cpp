#include "runtime/Sched/Thread.h"

#include "runtime/Base/Environment.h"
#include "runtime/Base/Fatal.h"
#include "runtime/Base/Memory.h"
#include "runtime/Base/Print.h"
#include "runtime/Base/Syscall.h"
#include "runtime/Profile/Profile.h"
#include "runtime/Sched/Processor.h"
#include "runtime/Signal/Signal.h"

#include <utility>

namespace rt {

static constexpr size_t systemStackSize = size_t{isSanitized ? 2048 : 256}
                                          << 10;

static SpinLock listLock;
static Thread *unbornThreads;
static Thread *deadThreads;

static Mutex livingLock;
Thread *livingThreads;
static Relaxed<uint32_t> livingCount;
static std::atomic<int64_t> threadLimit = 10000;

uint32_t threadCount() { return livingCount; }

static void checkThreadCount() {
  if (int64_t limit = threadLimit.load(); livingCount > limit) {
    beginDying();
    print("runtime: program exceeds ", limit, "-thread limit\n");
    fatal("thread exhaustion");
  }
}

int64_t setThreadLimit(int64_t limit) {
  int64_t old = threadLimit.exchange(limit);
  checkThreadCount();
  return old;
}

Thread *freezeThreads() {
  pin();
  livingLock.lock();
  return livingThreads;
}

void thawThreads() {
  livingLock.unlock();
  unpin();
}

/// The caller holds `livingLock`, or is the only thread.
static void addLiving(Thread &thread) {
  thread.nextLiving = std::exchange(livingThreads, &thread);
  livingCount += 1;
  checkThreadCount();
}

static void bind(Thread &thread, const void *stackTop) {
  ThreadState &state = bindThreadState();
  state.thread = &thread;
  thread.systemStackTop = reinterpret_cast<uintptr_t>(stackTop);
  thread.random = Random(stressSeed ? stressSeed : randomSeed());
  thread.ownsSignalStack = createSignalStack();

  livingLock.lock();
  thread.id = static_cast<int>(systemCall(SYS_gettid));
  profile::startCpuTimer(thread);
  livingLock.unlock();

  LockGuard guard(thread.stateLock);
  thread.state = &state;
}

void retire(Thread &thread) {
  thread.stateLock.lock();
  thread.state = nullptr;
  thread.stateLock.unlock();

  livingLock.lock();
  Thread **link = &livingThreads;
  while (*link != &thread)
    link = &(*link)->nextLiving;
  *link = thread.nextLiving;
  livingCount -= 1;
  profile::stopCpuTimer(thread);
  thread.id = 0;
  livingLock.unlock();

  if (thread.ownsSignalStack)
    destroySignalStack();
  threadState().thread = nullptr;
  thread.lockedGoroutine = nullptr;
  thread.lockDepth = 0;
  thread.callbackStacks = 0;
  thread.isForeign = thread.isStepped = thread.mustExit = false;
  LockGuard guard(listLock);
  thread.next = std::exchange(deadThreads, &thread);
}

static void *runWorker(void *argument) {
  Thread &thread = *static_cast<Thread *>(argument);
  bind(thread, __builtin_frame_address(0));
  acceptGrant(thread);
  schedule(thread);
  retire(thread);
  // Returning would hand libc a changed callee-saved register.
  pthread_exit(nullptr);
}

static void create(Thread &thread, void *(*body)(void *)) {
  LockGuard guard(livingLock);
  addLiving(thread);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  // C expects as much as any thread has.
  if (!host.usesCgo)
    pthread_attr_setstacksize(&attributes, systemStackSize);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  int error = pthread_create(&thread.handle, &attributes, body, &thread);
  pthread_attr_destroy(&attributes);
  if (error) {
    beginDying();
    print("runtime: failed to create new OS thread (have ", livingCount - 1,
          " already; errno=", error, ")\n");
    fatal("newosproc");
  }
}

Thread &adoptFirstThread(const void *stackTop) {
  Thread &thread = *makePermanent<Thread>();
  thread.handle = pthread_self();
  addLiving(thread);
  bind(thread, stackTop);
  create(*makePermanent<Thread>(), [](void *monitor) -> void * {
    bind(*static_cast<Thread *>(monitor), __builtin_frame_address(0));
    runMonitor();
  });
  return thread;
}

static Thread *takeFrom(Thread *&list) {
  LockGuard guard(listLock);
  return list ? std::exchange(list, list->next) : nullptr;
}

static Thread *takeRecord() {
  Thread *thread = takeFrom(deadThreads);
  return thread ? thread : makePermanent<Thread>();
}

Thread &bindForeignThread() {
  Thread &thread = *takeRecord();
  thread.isForeign = true;
  livingLock.lock();
  thread.handle = pthread_self();
  addLiving(thread);
  livingLock.unlock();
  bind(thread, __builtin_frame_address(0));
  return thread;
}

void requestThread(Thread::Grant grant) {
  Thread *thread = takeRecord();
  thread->grant = grant;
  listLock.lock();
  thread->next = std::exchange(unbornThreads, thread);
  listLock.unlock();
  wakeMonitor();
}

void createRequestedThreads() {
  while (Thread *thread = takeFrom(unbornThreads))
    create(*thread, runWorker);
}

void updateLock(Thread &thread, Goroutine &goroutine) {
  bool isLocked = thread.isLockedByProgram() || thread.isStepped;
  thread.lockedGoroutine = isLocked ? &goroutine : nullptr;
  goroutine.lockedThread = isLocked ? &thread : nullptr;
}

void lockThread() {
  Thread &thread = *currentThread();
  ++thread.lockDepth;
  updateLock(thread, *currentGoroutine());
}

void unlockThread() {
  Thread &thread = *currentThread();
  if (thread.lockDepth != 0)
    --thread.lockDepth;
  updateLock(thread, *currentGoroutine());
}

void finishInitialization() {
  Thread &thread = *currentThread();
  thread.isInitializing = false;
  updateLock(thread, *currentGoroutine());
}

} // namespace rt
