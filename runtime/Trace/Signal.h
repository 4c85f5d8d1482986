// The registers of the code that a signal interrupted.

#ifndef GOMLIR_RUNTIME_TRACE_SIGNAL_H
#define GOMLIR_RUNTIME_TRACE_SIGNAL_H

#include <ucontext.h>

#include <cstdint>

namespace rt {

struct InterruptedFrame {
  uintptr_t pc;
  uintptr_t sp;
  uintptr_t fp;
  /// The register for return addresses, where there is one.
  uintptr_t link;

  /// `context` is a handler's third argument.
  static InterruptedFrame of(const void *context) {
    const auto &machine = static_cast<const ucontext_t *>(context)->uc_mcontext;
#if defined(__x86_64__)
    return {static_cast<uintptr_t>(machine.gregs[REG_RIP]),
            static_cast<uintptr_t>(machine.gregs[REG_RSP]),
            static_cast<uintptr_t>(machine.gregs[REG_RBP])};
#elif defined(__aarch64__)
    return {machine.pc, machine.sp, machine.regs[29], machine.regs[30]};
#else
    return {machine.__gregs[REG_PC], machine.__gregs[REG_SP],
            machine.__gregs[REG_S0], machine.__gregs[REG_RA]};
#endif
  }
};

} // namespace rt

#endif // GOMLIR_RUNTIME_TRACE_SIGNAL_H
