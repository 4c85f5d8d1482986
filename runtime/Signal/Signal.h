// Signal handlers, which run on a stack of their own.

#ifndef GOMLIR_RUNTIME_SIGNAL_SIGNAL_H
#define GOMLIR_RUNTIME_SIGNAL_SIGNAL_H

#include <cstdint>

namespace rt {

/// Installs the handlers. A library takes only the signals that Go code causes.
void initializeSignals();

/// A library leaves SIGPROF alone until it is asked for a profile.
void handleProfilingSignal();

/// For our first thread, whose mask the others inherit.
void unblockSignals();

/// For each thread when it starts. Returns false if C has given it one already.
bool createSignalStack();
/// Before it exits.
void destroySignalStack();

/// For a handler: whether the thread was running C.
bool isInterruptedInC(const void *context);

/// Sets the calling thread's mask of blocked signals, and returns the old one.
uint64_t exchangeSignalMask(uint64_t mask);

/// In a forked child: gives each handled signal its default action again.
void resetSignalHandlers();

/// Ends the process as if it did not handle `signal`.
[[noreturn]] void dieFromSignal(int signal);

/// Interrupts a thread for `AllThreadsSyscall`. gc reserves this signal too.
inline constexpr int threadSyscallSignal = 34;
void handleThreadSyscall();

} // namespace rt

#endif // GOMLIR_RUNTIME_SIGNAL_SIGNAL_H
