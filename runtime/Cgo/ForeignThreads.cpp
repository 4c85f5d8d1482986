// A thread that C created and that calls Go has a goroutine of its own, as if
// that had called the thread's C. Between callbacks it counts as the runtime's.

#include "runtime/Base/Memory.h"
#include "runtime/Cgo/Callback.h"
#include "runtime/Sched/Processor.h"

#include <pthread.h>

#include <climits>

namespace rt {

static std::atomic<uint32_t> isOpen;
static pthread_key_t exitKey;

static void dismiss(void *record) {
  const ForeignScope scope;
  Thread &thread = *static_cast<Thread *>(record);
  Callback last = {};
  awaitCallback(thread, *currentGoroutine(), last);
  handOver(detachProcessor(thread));
  retire(thread);
}

void admitForeignThreads() {
  pthread_key_create(&exitKey, dismiss);
  isOpen.store(1);
  futexWake(isOpen, INT_MAX);
}

static void serveForever() {
  Thread &thread = *currentThread();
  enterSyscall();
  suspend(*currentGoroutine());
  for (;;)
    serveCallback(thread);
}

/// The thread has no processor yet, so the record comes from one that never
/// runs.
static Goroutine &createServer() {
  static constinit Mutex lock;
  static Processor *source;
  static const FuncValue body = {reinterpret_cast<void *>(serveForever)};
  LockGuard guard(lock);
  if (!source)
    source = makePermanent<Processor>();
  return createGoroutine(*source, body, {.isSystem = true});
}

Thread &adoptForeignThread() {
  while (!isOpen.load())
    futexWait(isOpen, 0);
  Thread &thread = bindForeignThread();
  pthread_setspecific(exitKey, &thread);
  Goroutine &server = createServer();
  updateLock(thread, server);
  pushGlobal(server);
  wakeProcessor();
  while (server.status != Status::Syscall)
    execute(thread, awaitLockedGoroutine(thread));
  threadState().context = &server;
  return thread;
}

} // namespace rt
