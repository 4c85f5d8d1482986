// Locks and events that block the thread. The runtime's C++ has no safepoints,
// so a holder is never preempted, but it must not park or call Go.
//
// Taking a lock or consuming an event acquires, and the converse releases. A
// relaxed load only decides whether to try that. None of these is a fence: a
// store before an unlock may be seen after a load that follows it.

#ifndef GOMLIR_RUNTIME_BASE_LOCK_H
#define GOMLIR_RUNTIME_BASE_LOCK_H

#include <atomic>
#include <cstdint>

namespace rt {

/// Tells the core that this is a spin loop.
inline void cpuRelax() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  __asm__ volatile("isb");
#else
  __asm__ volatile(".4byte 0x0100000f"); // pause; a plain fence on older cores
#endif
}

void yieldThread();
void sleepThread(int64_t nanoseconds);

/// Sleeps while `word` holds `expected`, without limit if `nanoseconds` is
/// negative. May return early.
void futexWait(std::atomic<uint32_t> &word, uint32_t expected,
               int64_t nanoseconds = -1);
void futexWake(std::atomic<uint32_t> &word, int count = 1);

/// Paces a loop that waits for another thread: spins, then yields, then sleeps.
class Backoff {
public:
  void pause();

private:
  unsigned rounds = 0;
};

/// A lock for sections of a few dozen instructions. Nobody sleeps on it, so
/// releasing it is a plain store.
class SpinLock {
public:
  bool tryLock() { return !held.exchange(1, std::memory_order_acquire); }
  void lock() {
    if (!tryLock()) [[unlikely]]
      lockContended();
  }
  void unlock() { held.store(0, std::memory_order_release); }

private:
  void lockContended();

  std::atomic<uint32_t> held = 0;
};

/// A lock whose waiters sleep.
class Mutex {
public:
  bool tryLock() {
    uint32_t expected = Free;
    return state.compare_exchange_strong(expected, Held,
                                         std::memory_order_acquire);
  }
  void lock() {
    if (!tryLock()) [[unlikely]]
      lockContended();
  }
  void unlock() {
    if (state.exchange(Free, std::memory_order_release) == Contended)
      futexWake(state);
  }

private:
  enum : uint32_t { Free, Held, Contended };
  void lockContended();

  std::atomic<uint32_t> state = Free;
};

template <typename Lock>
class [[nodiscard]] LockGuard {
public:
  explicit LockGuard(Lock &lock) : lock(lock) { lock.lock(); }
  ~LockGuard() { lock.unlock(); }
  LockGuard(const LockGuard &) = delete;
  LockGuard &operator=(const LockGuard &) = delete;

private:
  Lock &lock;
};

/// A wake-up for one thread, which is remembered until a wait consumes it.
class Event {
public:
  /// Safe in a signal handler.
  void signal();
  void wait();
  /// Returns false if the time ran out first.
  bool waitFor(int64_t nanoseconds);

private:
  enum : uint32_t { Clear, Sleeping, Signalled };
  std::atomic<uint32_t> state = Clear;
};

} // namespace rt

#endif // GOMLIR_RUNTIME_BASE_LOCK_H
