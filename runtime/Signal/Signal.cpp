#include "runtime/Signal/Signal.h"

#include "runtime/Base/Environment.h"
#include "runtime/Base/Fatal.h"
#include "runtime/Base/Lock.h"
#include "runtime/Base/Memory.h"
#include "runtime/Base/Print.h"
#include "runtime/Base/Sanitizers.h"
#include "runtime/Base/Syscall.h"
#include "runtime/Panic/Panic.h"
#include "runtime/Profile/Profile.h"
#include "runtime/Sched/Scheduler.h"
#include "runtime/Sched/Thread.h"
#include "runtime/Trace/Signal.h"
#include "runtime/Trace/Traceback.h"
#include "runtime/Trace/Walk.h"

#include <atomic>
#include <bit>
#include <csignal>
#include <initializer_list>

namespace rt {

static constexpr int lastSignal = 64;
static constexpr size_t signalStackSize = size_t{64} << 10;

static constexpr uint64_t bitOf(int signal) {
  return uint64_t{1} << (signal - 1);
}

static constexpr uint64_t setOf(std::initializer_list<int> signals) {
  uint64_t set = 0;
  for (int signal : signals)
    set |= bitOf(signal);
  return set;
}

// What signals do unless os/signal asks for them. The rest are dropped.
static constexpr uint64_t faults = setOf({SIGSEGV, SIGBUS, SIGFPE, SIGILL});
static constexpr uint64_t crashes =
    faults | setOf({SIGQUIT, SIGABRT, SIGTRAP, SIGSTKFLT, SIGSYS});
static constexpr uint64_t terminations = setOf({SIGHUP, SIGINT, SIGTERM});
static constexpr uint64_t jobControl =
    setOf({SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU});
/// The kernel's and libc's.
static constexpr uint64_t untouchable = setOf({SIGKILL, SIGSTOP, 32, 33});
/// Those that os/signal can neither ignore nor reset.
static constexpr uint64_t essential = (crashes & ~setOf({SIGQUIT, SIGABRT})) |
                                      setOf({SIGPROF, threadSyscallSignal});

/// Those that an instruction or a system call of the thread itself causes.
static constexpr uint64_t synchronous = faults | setOf({SIGPIPE});

/// What each signal did before we took it.
static struct sigaction inherited[lastSignal + 1];
static uint64_t ignoredAtStart;
static std::atomic<uint64_t> handled;
static std::atomic<uint64_t> ignored;
static std::atomic<uint64_t> wanted;
/// How many goroutines are trying a system call that a sandbox may forbid.
static std::atomic<int> sigsysTolerance;

// The queue of os/signal. Equal signals merge while they are pending.
static std::atomic<uint64_t> pending;
static std::atomic<int> deliveries;
static std::atomic<bool> receiverIsIdle;
static Event signalArrived;

/// Returns false if os/signal does not want the signal.
static bool tryQueue(int signal) {
  ++deliveries;
  const bool isWanted = wanted.load() & bitOf(signal);
  if (isWanted) {
    pending |= bitOf(signal);
    signalArrived.signal();
  }
  --deliveries;
  return isWanted;
}

static bool isHandler(const struct sigaction &action) {
  return action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN;
}

/// System calls of Go's stay on the goroutine's stack.
bool isInterruptedInC(const void *context) {
  const Goroutine *goroutine = currentGoroutine();
  return host.usesCgo &&
         (!currentThread() ||
          (goroutine && goroutine->status == Status::Syscall &&
           !findSegment(*goroutine, InterruptedFrame::of(context).sp)));
}

/// Treats a signal that C has caused as it was treated before Go came. Returns
/// false if that is no different from our way.
static bool tryForward(int signal, siginfo_t *info, void *context) {
  const struct sigaction &action = inherited[signal];
  if (!isHandler(action)) {
    if (!host.isLibrary)
      return false;
    if (action.sa_handler == SIG_DFL || (bitOf(signal) & faults))
      dieFromSignal(signal);
  } else if (action.sa_flags & SA_SIGINFO) {
    action.sa_sigaction(signal, info, context);
  } else {
    action.sa_handler(signal);
  }
  return true;
}

static void handleSignal(int signal, siginfo_t *info, void *context) {
  SignalScope scope;
  const uint64_t bit = bitOf(signal);
  const bool isSent = info->si_code <= 0;
  if (signal == threadSyscallSignal)
    return handleThreadSyscall();
  if (signal == SIGPROF && profile::sampleCpu(*info, context))
    return;
  const bool isInC = isInterruptedInC(context);
  if (isInC && (bit & synchronous) && (!isSent || signal == SIGPIPE) &&
      tryForward(signal, info, context))
    return;
  if ((bit & faults) && !isSent && !isInC)
    return handleFault(signal, *info, context);
  if (signal == SIGSYS && !isSent && sigsysTolerance.load())
    return;
  if ((isSent || !(bit & essential)) &&
      (tryQueue(signal) || (ignored.load() & bit)))
    return;
  if (bit & terminations)
    dieFromSignal(signal);
  if (bit & crashes) {
    beginDying();
    const Thread *thread = currentThread();
    print(describeSignal(signal),
          "\nPC=", Hex{InterruptedFrame::of(context).pc},
          " m=", thread ? thread->id : 0, " sigcode=", info->si_code);
    if ((bit & faults) && !isSent)
      print(" addr=", info->si_addr);
    print(isInC && thread ? "\nsignal arrived during cgo execution\n" : "\n");
    dieWithTraceback(Blame::Runtime, context);
  }
}

/// Sets SIG_DFL or SIG_IGN, with little stack and without libc.
static void setDisposition(int signal, void (*disposition)(int)) {
  void (*action[4])(int) = {disposition};
  systemCall(SYS_rt_sigaction, signal, action, nullptr, sizeof(uint64_t));
}

static void installHandler(int signal) {
  onSystemStack([&] {
    struct sigaction action = {};
    action.sa_sigaction = handleSignal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
    sigfillset(&action.sa_mask);
    declareInitialized(&action, sizeof(action));
    sigaction(signal, &action, &inherited[signal]);
  });
  handled |= bitOf(signal);
}

static void removeHandler(int signal, void (*disposition)(int)) {
  handled &= ~bitOf(signal);
  setDisposition(signal, disposition);
}

/// Job control keeps its meaning, and nohup its effect.
static bool isHandledByDefault(int signal) {
  if (host.isLibrary)
    return bitOf(signal) & synchronous;
  const uint64_t kept = ignoredAtStart & setOf({SIGHUP, SIGINT});
  return !(bitOf(signal) & (untouchable | jobControl | kept));
}

void initializeSignals() {
  for (int signal = 1; signal <= lastSignal; ++signal) {
    struct sigaction old = {};
    if ((host.isLibrary || (bitOf(signal) & (jobControl | terminations))) &&
        sigaction(signal, nullptr, &old) == 0 && old.sa_handler == SIG_IGN)
      ignoredAtStart |= bitOf(signal);
    if (isHandledByDefault(signal)) {
      installHandler(signal);
    } else if (isHandler(old)) {
      // A goroutine's stack has no room for a handler.
      old.sa_flags |= SA_ONSTACK;
      sigaction(signal, &old, nullptr);
    }
  }
  ignored = ignoredAtStart & ~handled.load();
}

void unblockSignals() {
  const uint64_t needed = host.isLibrary ? faults
                                         : essential | crashes | terminations |
                                               setOf({SIGCHLD, SIGURG});
  systemCall(SYS_rt_sigprocmask, SIG_UNBLOCK, &needed, nullptr, sizeof(needed));
}

bool createSignalStack() {
  stack_t old = {};
  if (host.usesCgo && systemCall(SYS_sigaltstack, nullptr, &old) == 0 &&
      !(old.ss_flags & SS_DISABLE))
    return false;
  stack_t stack = {.ss_sp = mapPages(signalStackSize),
                   .ss_size = signalStackSize};
  systemCall(SYS_sigaltstack, &stack, nullptr);
  return true;
}

void destroySignalStack() {
  exchangeSignalMask(UINT64_MAX);
  stack_t none = {.ss_flags = SS_DISABLE};
  stack_t old = {};
  systemCall(SYS_sigaltstack, &none, &old);
  unmapPages(old.ss_sp, old.ss_size);
}

void handleProfilingSignal() {
  if (!(handled.load() & bitOf(SIGPROF)))
    installHandler(SIGPROF);
}

uint64_t exchangeSignalMask(uint64_t mask) {
  uint64_t old = 0;
  systemCall(SYS_rt_sigprocmask, SIG_SETMASK, &mask, &old, sizeof(mask));
  return old;
}

void resetSignalHandlers() {
  for (uint64_t set = handled.load(); set; set &= set - 1)
    setDisposition(std::countr_zero(set) + 1, SIG_DFL);
}

void dieFromSignal(int signal) {
  setDisposition(signal, SIG_DFL);
  exchangeSignalMask(~bitOf(signal));
  systemCall(SYS_tgkill, systemCall(SYS_getpid), systemCall(SYS_gettid),
             signal);
  // The first process of a namespace is immune.
  exitProcess(2);
}

static bool isValid(uint32_t signal) {
  return signal >= 1 && signal <= lastSignal &&
         !(bitOf(static_cast<int>(signal)) & untouchable);
}

// The hooks of os and os/signal, which calls the first three under one lock.
extern "C" {

void enableSignal(int signal) GO_SYMBOL("os/signal.signal_enable");
void enableSignal(int signal) {
  if (!isValid(signal))
    return;
  wanted |= bitOf(signal);
  ignored &= ~bitOf(signal);
  if (!(handled.load() & bitOf(signal)))
    installHandler(signal);
  // The receiver has to unblock it.
  signalArrived.signal();
}

void disableSignal(int signal) GO_SYMBOL("os/signal.signal_disable");
void disableSignal(int signal) {
  if (!isValid(signal))
    return;
  wanted &= ~bitOf(signal);
  if (isHandledByDefault(signal))
    return;
  if (isHandler(inherited[signal])) {
    handled &= ~bitOf(signal);
    onSystemStack([&] { sigaction(signal, &inherited[signal], nullptr); });
  } else {
    removeHandler(signal, ignoredAtStart & bitOf(signal) ? SIG_IGN : SIG_DFL);
  }
}

void ignoreSignal(int signal) GO_SYMBOL("os/signal.signal_ignore");
void ignoreSignal(int signal) {
  if (!isValid(signal))
    return;
  wanted &= ~bitOf(signal);
  ignored |= bitOf(signal);
  if (!(bitOf(signal) & essential))
    removeHandler(signal, SIG_IGN);
}

bool isSignalIgnored(int signal) GO_SYMBOL("os/signal.signal_ignored");
bool isSignalIgnored(int signal) {
  return isValid(signal) && (ignored.load() & bitOf(signal));
}

/// Within a system call: waits for a signal. One goroutine calls this, and its
/// thread takes the wanted signals that the process was started blocking.
int gort_signal_receive() {
  while (!pending.load()) {
    expectLongSyscall();
    receiverIsIdle = true;
    const uint64_t mask = exchangeSignalMask(UINT64_MAX);
    exchangeSignalMask(mask & ~wanted.load());
    signalArrived.wait();
    exchangeSignalMask(mask);
    receiverIsIdle = false;
  }
  const int signal = std::countr_zero(pending.load()) + 1;
  pending &= ~bitOf(signal);
  return signal;
}

/// Whether each signal that was ever queued has been passed on. The order of
/// the loads follows a signal's path.
bool gort_signal_is_idle() {
  return !deliveries.load() && !pending.load() && receiverIsIdle.load();
}

/// A write to standard output or standard error met a broken pipe.
void handleBrokenPipe() GO_SYMBOL("os.sigpipe");
void handleBrokenPipe() {
  if (!(ignored.load() & bitOf(SIGPIPE)) && !tryQueue(SIGPIPE))
    dieFromSignal(SIGPIPE);
}

void ignoreSigsys() GO_SYMBOL("os.ignoreSIGSYS");
void ignoreSigsys() { ++sigsysTolerance; }

void restoreSigsys() GO_SYMBOL("os.restoreSIGSYS");
void restoreSigsys() { --sigsysTolerance; }

} // extern "C"

} // namespace rt
