// Signals that an instruction causes. Compiled code checks for nil and for zero
// divisors itself, so these come from package unsafe and from mapped memory.

#include "runtime/Base/Fatal.h"
#include "runtime/Base/Print.h"
#include "runtime/Panic/Panic.h"
#include "runtime/Sched/Goroutine.h"
#include "runtime/Trace/Signal.h"
#include "runtime/Trace/Traceback.h"

#include <utility>

namespace rt {

extern "C" {
/// Calls gort_panic_fault in a frame that links it to the interrupted code.
void gort_fault();

bool gort_set_panic_on_fault(bool enabled) {
  return std::exchange(currentContext()->panicOnFault, enabled);
}

void gort_breakpoint() {
  onSystemStack([] { raise(SIGTRAP); });
}
}

/// An access below this address went through a nil pointer.
constexpr uintptr_t nilPageSize = 4096;

/// Makes it seem that the interrupted instruction called gort_fault(address).
static void injectPanic(void *context, uintptr_t address) {
  auto &machine = static_cast<ucontext_t *>(context)->uc_mcontext;
  auto entry = reinterpret_cast<uintptr_t>(gort_fault);
  // Whoever reads a return address looks at the byte before it.
  uintptr_t returnAddress = InterruptedFrame::of(context).pc + 1;
#if defined(__x86_64__)
  machine.gregs[REG_RDI] = static_cast<greg_t>(address);
  machine.gregs[REG_RSI] = static_cast<greg_t>(returnAddress);
  machine.gregs[REG_RIP] = static_cast<greg_t>(entry);
#elif defined(__aarch64__)
  machine.regs[0] = address;
  machine.regs[1] = returnAddress;
  machine.regs[28] = reinterpret_cast<uintptr_t>(&threadState());
  machine.pc = entry;
#else
  machine.__gregs[REG_A0] = address;
  machine.__gregs[REG_A0 + 1] = returnAddress;
  machine.__gregs[27] = reinterpret_cast<uintptr_t>(&threadState());
  machine.__gregs[REG_PC] = entry;
#endif
}

void handleFault(int signal, const siginfo_t &info, void *context) {
  InterruptedFrame frame = InterruptedFrame::of(context);
  Goroutine *goroutine = currentGoroutine();
  bool onGoroutine = goroutine && goroutine->segment->contains(frame.sp);
  bool isAccess = signal == SIGSEGV || signal == SIGBUS;
  auto address = reinterpret_cast<uintptr_t>(info.si_addr);
  // The kernel gives no address for a pointer that is not canonical.
  bool isNil = address < nilPageSize && info.si_code != SI_KERNEL;
  if (onGoroutine && isAccess && !goroutine->capture.sp && !isPrinting() &&
      (isNil || goroutine->panicOnFault)) {
    goroutine->faultSignal = signal;
    goroutine->faultCode = info.si_code;
    goroutine->faultAddress = address;
    return injectPanic(context, address);
  }

  beginDying();
  if (onGoroutine && isAccess)
    print("unexpected fault address ", Hex{address}, "\nfatal error: fault\n");
  else
    print("fatal error: unexpected signal during runtime execution\n");
  printFault(signal, info.si_code, address, frame.pc);
  dieWithTraceback(Blame::Runtime, context);
}

} // namespace rt
