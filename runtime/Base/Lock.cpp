#include "runtime/Base/Lock.h"

#include "runtime/Base/Clock.h"
#include "runtime/Base/Syscall.h"

#include <linux/futex.h>

namespace rt {

void yieldThread() { systemCall(SYS_sched_yield); }

void sleepThread(int64_t nanoseconds) {
  timespec duration = toTimespec(nanoseconds);
  systemCall(SYS_nanosleep, &duration);
}

void futexWait(std::atomic<uint32_t> &word, uint32_t expected,
               int64_t nanoseconds) {
  timespec timeout = toTimespec(nanoseconds);
  systemCall(SYS_futex, &word, FUTEX_WAIT_PRIVATE, expected,
             nanoseconds < 0 ? nullptr : &timeout);
}

void futexWake(std::atomic<uint32_t> &word, int count) {
  systemCall(SYS_futex, &word, FUTEX_WAKE_PRIVATE, count);
}

void Backoff::pause() {
  constexpr unsigned spinRounds = 8;
  constexpr unsigned yieldRounds = spinRounds + 4;
  if (rounds < spinRounds) {
    for (unsigned i = 1U << rounds; i; --i)
      cpuRelax();
  } else if (rounds < yieldRounds) {
    yieldThread();
  } else {
    return sleepThread(20 * microsecond);
  }
  ++rounds;
}

void SpinLock::lockContended() {
  Backoff backoff;
  do
    backoff.pause();
  while (held.load(std::memory_order_relaxed) ||
         held.exchange(1, std::memory_order_acquire));
}

void Mutex::lockContended() {
  for (int spins = 0; spins < 100; ++spins) {
    cpuRelax();
    if (state.load(std::memory_order_relaxed) == Free && tryLock())
      return;
  }
  while (state.exchange(Contended, std::memory_order_acquire) != Free)
    futexWait(state, Contended);
}

void Event::signal() {
  if (state.exchange(Signalled, std::memory_order_release) == Sleeping)
    futexWake(state);
}

void Event::wait() {
  uint32_t seen = Clear;
  state.compare_exchange_strong(seen, Sleeping, std::memory_order_relaxed);
  while (state.load(std::memory_order_relaxed) != Signalled)
    futexWait(state, Sleeping);
  state.exchange(Clear, std::memory_order_acquire);
}

bool Event::waitFor(int64_t nanoseconds) {
  uint32_t seen = Clear;
  state.compare_exchange_strong(seen, Sleeping, std::memory_order_relaxed);
  const int64_t start = nanotime();
  for (int64_t left = nanoseconds;
       left > 0 && state.load(std::memory_order_relaxed) != Signalled;
       left = nanoseconds - (nanotime() - start))
    futexWait(state, Sleeping, left);
  return state.exchange(Clear, std::memory_order_acquire) == Signalled;
}

} // namespace rt
