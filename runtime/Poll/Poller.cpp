#include "runtime/Poll/Poller.h"

#include "runtime/Base/Clock.h"
#include "runtime/Base/Fatal.h"
#include "runtime/Base/Memory.h"
#include "runtime/Base/Print.h"
#include "runtime/Base/Syscall.h"
#include "runtime/Sched/Processor.h"

#include <sys/epoll.h>
#include <sys/eventfd.h>

#include <algorithm>
#include <cerrno>
#include <ctime>
#include <span>
#include <utility>

namespace rt::poller {

/// The codes of package internal/poll.
enum class Result : int64_t { Ready, Closing, TimedOut, NotPollable };

struct Descriptor;

/// Reading or writing. The timer is the deadline's.
struct Direction : Timer {
  Direction() : Timer(expire) {}
  static void expire(Timer &timer, int64_t now);

  Descriptor *descriptor = nullptr;
  Goroutine *waiter = nullptr;
  /// Zero if there is none, and negative once it has passed.
  Relaxed<int64_t> deadline;
  /// An edge has come since the last attempt at I/O began.
  Relaxed<bool> isReady;
};

/// Records are never freed, as the kernel may still report an event for one.
struct alignas(cacheLineSize) Descriptor {
  SpinLock lock;
  int file = -1;
  /// Tells events for this use of the record from those for an earlier one.
  uint16_t generation = 0;
  Relaxed<bool> isClosing;
  Relaxed<bool> hasError;
  Direction reading;
  Direction writing;
  Descriptor *nextFree = nullptr;

  Direction &direction(int64_t mode) { return mode == 'w' ? writing : reading; }

  Result check(const Direction &direction) const {
    if (isClosing)
      return Result::Closing;
    if (direction.deadline < 0)
      return Result::TimedOut;
    // A write goes ahead, and gets a more exact error from the kernel.
    if (hasError && &direction == &reading)
      return Result::NotPollable;
    return Result::Ready;
  }
};

static constexpr int generationShift = 48;

static Mutex setUpLock;
static std::atomic<int> epollFile = -1;
static int interruptFile = -1;
static std::atomic<bool> isInterrupted;
/// Serves for waiting until there is an epoll instance.
static Event earlyInterrupt;
static Relaxed<int64_t> lastPoll;
alignas(cacheLineSize) static std::atomic<int64_t> waiterCount;

static SpinLock freeLock;
static Descriptor *freeDescriptors;

static int require(long result, std::string_view call) {
  if (result < 0) {
    beginDying();
    print("runtime: ", call, " failed with ", -result, "\n");
    fatal("runtime: netpoll failed");
  }
  return static_cast<int>(result);
}

/// Creates the epoll instance unless it exists. Returns zero or a negated
/// errno, so that a lack of descriptors fails only the caller's I/O.
static long setUp() {
  if (epollFile.load() >= 0) [[likely]]
    return 0;
  LockGuard guard(setUpLock);
  if (epollFile.load() >= 0)
    return 0;
  const long file = systemCall(SYS_epoll_create1, EPOLL_CLOEXEC);
  if (file < 0)
    return file;
  // It starts out readable, for an `interrupt` that races with this.
  const long counter = systemCall(SYS_eventfd2, 1, EFD_CLOEXEC | EFD_NONBLOCK);
  epoll_event event = {.events = EPOLLIN, .data = {.u64 = 0}};
  const long error = counter < 0 ? counter
                                 : systemCall(SYS_epoll_ctl, file,
                                              EPOLL_CTL_ADD, counter, &event);
  if (error < 0) {
    if (counter >= 0)
      systemCall(SYS_close, counter);
    systemCall(SYS_close, file);
    return error;
  }
  interruptFile = static_cast<int>(counter);
  epollFile.store(static_cast<int>(file));
  earlyInterrupt.signal();
  return 0;
}

bool hasWaiters() { return waiterCount.load() != 0; }

int64_t lastPollTime() { return lastPoll; }

void interrupt() {
  if (epollFile.load() < 0)
    return earlyInterrupt.signal();
  if (isInterrupted.exchange(true))
    return;
  uint64_t one = 1;
  systemCall(SYS_write, interruptFile, &one, sizeof(one));
}

static void consumeInterrupt() {
  uint64_t count = 0;
  systemCall(SYS_read, interruptFile, &count, sizeof(count));
  isInterrupted.store(false);
}

static long waitForEvents(std::span<epoll_event> events, int64_t nanoseconds) {
  const int file = epollFile.load();
  if (file < 0) {
    if (nanoseconds != 0)
      earlyInterrupt.waitFor(nanoseconds < 0 ? 3600 * second : nanoseconds);
    return 0;
  }
  // Older kernels and some sandboxes count only in milliseconds.
  static Relaxed<bool> isCoarse;
  if (nanoseconds > 0 && !isCoarse) {
    timespec timeout = toTimespec(nanoseconds);
    long result = systemCall(SYS_epoll_pwait2, file, events.data(),
                             events.size(), &timeout);
    if (result != -ENOSYS && result != -EPERM)
      return result;
    isCoarse = true;
  }
  int64_t timeout = nanoseconds;
  if (nanoseconds > 0)
    timeout = std::min<int64_t>((nanoseconds - 1) / millisecond + 1, INT32_MAX);
  return systemCall(SYS_epoll_pwait, file, events.data(), events.size(),
                    timeout);
}

static void deliver(uint64_t data, uint32_t events, GoroutineList &woken) {
  constexpr uint64_t addressMask = (uint64_t{1} << generationShift) - 1;
  auto &descriptor = *reinterpret_cast<Descriptor *>(data & addressMask);
  LockGuard guard(descriptor.lock);
  if (descriptor.generation != data >> generationShift)
    return;
  descriptor.hasError = events == EPOLLERR;
  auto signal = [&](Direction &direction, uint32_t mask) {
    if (!(events & (mask | EPOLLHUP | EPOLLERR)))
      return;
    direction.isReady = true;
    if (Goroutine *waiter = std::exchange(direction.waiter, nullptr)) {
      endWait(*waiter);
      woken.push(*waiter);
    }
  };
  signal(descriptor.reading, EPOLLIN | EPOLLRDHUP);
  signal(descriptor.writing, EPOLLOUT);
}

GoroutineList poll(int64_t nanoseconds) {
  epoll_event events[128];
  long count = waitForEvents(events, nanoseconds);
  lastPoll = nanotime();
  GoroutineList woken;
  if (count == -EINTR)
    return woken;
  for (const epoll_event &event :
       std::span(events, require(count, "epollwait"))) {
    if (event.data.u64)
      deliver(event.data.u64, event.events, woken);
    else if (nanoseconds != 0)
      consumeInterrupt();
  }
  return woken;
}

/// Sets a deadline as `Direction` spells it. The descriptor is locked.
static void setDeadline(Direction &direction, int64_t deadline) {
  direction.deadline = deadline;
  if (deadline > 0)
    return direction.schedule(deadline);
  direction.cancel();
  if (deadline < 0 && direction.waiter)
    ready(*std::exchange(direction.waiter, nullptr));
}

void Direction::expire(Timer &timer, int64_t now) {
  auto &direction = static_cast<Direction &>(timer);
  LockGuard guard(direction.descriptor->lock);
  if (direction.deadline > 0 && direction.deadline <= now)
    setDeadline(direction, -1);
}

static Descriptor &takeDescriptor() {
  LockGuard guard(freeLock);
  if (freeDescriptors)
    return *std::exchange(freeDescriptors, freeDescriptors->nextFree);
  Descriptor &descriptor = *makePermanent<Descriptor>();
  descriptor.reading.descriptor = descriptor.writing.descriptor = &descriptor;
  return descriptor;
}

static void giveDescriptor(Descriptor &descriptor) {
  LockGuard guard(freeLock);
  descriptor.nextFree = std::exchange(freeDescriptors, &descriptor);
}

// The hooks of package internal/poll. A mode is 'r', 'w' or their sum.

void pollServerInit() GO_SYMBOL("internal/poll.runtime_pollServerInit");
void pollServerInit() { setUp(); }

bool isPollServerDescriptor(int64_t file)
    GO_SYMBOL("internal/poll.runtime_isPollServerDescriptor");
bool isPollServerDescriptor(int64_t file) {
  int epoll = epollFile.load();
  return epoll >= 0 && (file == epoll || file == interruptFile);
}

/// Returns the record, or else an errno.
Pair<Descriptor *, int64_t> pollOpen(int64_t file)
    GO_SYMBOL("internal/poll.runtime_pollOpen");
Pair<Descriptor *, int64_t> pollOpen(int64_t file) {
  if (const long error = setUp())
    return {nullptr, -error};
  Descriptor &descriptor = takeDescriptor();
  descriptor.lock.lock();
  descriptor.file = static_cast<int>(file);
  uint64_t generation = ++descriptor.generation;
  descriptor.isClosing = false;
  descriptor.hasError = false;
  for (Direction *direction : {&descriptor.reading, &descriptor.writing}) {
    direction->deadline = 0;
    direction->isReady = false;
  }
  descriptor.lock.unlock();

  epoll_event event = {
      .events = EPOLLIN | EPOLLOUT | EPOLLRDHUP | EPOLLET,
      .data = {.u64 = generation << generationShift |
                      reinterpret_cast<uintptr_t>(&descriptor)}};
  long result =
      systemCall(SYS_epoll_ctl, epollFile.load(), EPOLL_CTL_ADD, file, &event);
  if (result == 0)
    return {&descriptor, 0};
  giveDescriptor(descriptor);
  return {nullptr, -result};
}

/// Fails all waits, now and until the record is closed.
void pollUnblock(Descriptor *descriptor)
    GO_SYMBOL("internal/poll.runtime_pollUnblock");
void pollUnblock(Descriptor *descriptor) {
  LockGuard guard(descriptor->lock);
  descriptor->isClosing = true;
  setDeadline(descriptor->reading, -1);
  setDeadline(descriptor->writing, -1);
}

void pollClose(Descriptor *descriptor)
    GO_SYMBOL("internal/poll.runtime_pollClose");
void pollClose(Descriptor *descriptor) {
  systemCall(SYS_epoll_ctl, epollFile.load(), EPOLL_CTL_DEL, descriptor->file);
  giveDescriptor(*descriptor);
}

/// Comes before each attempt at I/O, whose system call orders the store.
Result pollReset(Descriptor *descriptor, int64_t mode)
    GO_SYMBOL("internal/poll.runtime_pollReset");
Result pollReset(Descriptor *descriptor, int64_t mode) {
  Direction &direction = descriptor->direction(mode);
  Result result = descriptor->check(direction);
  if (result == Result::Ready)
    direction.isReady = false;
  return result;
}

Result wait(Descriptor *descriptor, int64_t mode) GO_SYMBOL("gort_poll_wait");
Result wait(Descriptor *descriptor, int64_t mode) {
  Direction &direction = descriptor->direction(mode);
  LockGuard guard(descriptor->lock);
  Result result = descriptor->check(direction);
  while (result == Result::Ready && !direction.isReady) {
    check(!direction.waiter, "runtime: double wait");
    Goroutine &self = beginWait(WaitReason::IOWait);
    direction.waiter = &self;
    descriptor->lock.unlock();
    ++waiterCount;
    PlainWait wait(self);
    park(self);
    --waiterCount;
    descriptor->lock.lock();
    if (!direction.isReady)
      result = descriptor->check(direction);
  }
  if (result == Result::Ready)
    direction.isReady = false;
  return result;
}

/// `delay` counts from now. Zero removes the deadline.
void pollSetDeadline(Descriptor *descriptor, int64_t delay, int64_t mode)
    GO_SYMBOL("internal/poll.runtime_pollSetDeadline");
void pollSetDeadline(Descriptor *descriptor, int64_t delay, int64_t mode) {
  int64_t deadline = delay;
  if (delay > 0) {
    int64_t now = nanotime();
    deadline = now + std::min(delay, never - now);
  }
  LockGuard guard(descriptor->lock);
  if (descriptor->isClosing)
    return;
  if (mode != 'w')
    setDeadline(descriptor->reading, deadline);
  if (mode != 'r')
    setDeadline(descriptor->writing, deadline);
}

} // namespace rt::poller
