// The registers that a call preserves, as the assembly files store them.

#ifndef GOMLIR_RUNTIME_STACK_REGISTERS_H
#define GOMLIR_RUNTIME_STACK_REGISTERS_H

#include "runtime/Stack/Context.h"

#include <cstdint>

namespace rt {

/// What `Context::sp` points to. The caller's frame follows it.
struct SavedRegisters {
#if defined(__x86_64__)
  uintptr_t fp;
  /// rbx and r12 to r15.
  uintptr_t others[5];
  uintptr_t pc;
#elif defined(__aarch64__)
  uintptr_t fp;
  uintptr_t pc;
  /// x19 to x27 and d8 to d15.
  uintptr_t others[17];
  uintptr_t padding;
#else
  uintptr_t fp;
  uintptr_t pc;
  /// s1 to s10 and fs0 to fs11.
  uintptr_t others[22];
#endif
};

inline const SavedRegisters &savedRegisters(const Context &context) {
  return *reinterpret_cast<const SavedRegisters *>(context.sp);
}

/// A link of the chain of frame pointers. It describes a function's caller.
struct FrameRecord {
  uintptr_t fp;
  uintptr_t pc;

  /// The record of the function whose frame pointer is `fp`.
  static const FrameRecord &at(uintptr_t fp) {
#ifdef __riscv
    fp -= sizeof(FrameRecord);
#endif
    return *reinterpret_cast<const FrameRecord *>(fp);
  }
};

/// The record of the function that calls this.
[[gnu::always_inline]] inline const FrameRecord &ownFrameRecord() {
  return FrameRecord::at(
      reinterpret_cast<uintptr_t>(__builtin_frame_address(0)));
}

/// Abandons the newest frames of the running goroutine, and goes on in an older
/// one with these registers.
[[noreturn]] void jumpToFrame(const SavedRegisters &registers, uintptr_t sp);

} // namespace rt

#endif // GOMLIR_RUNTIME_STACK_REGISTERS_H
