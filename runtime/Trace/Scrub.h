#ifndef GOMLIR_RUNTIME_TRACE_SCRUB_H
#define GOMLIR_RUNTIME_TRACE_SCRUB_H

#include "runtime/Stack/Registers.h"

#include <optional>

namespace rt {

/// The newest frame of Go code.
struct GoFrame {
  uintptr_t sp;
  SavedRegisters registers;
};

/// Zeroes the words of a stack that its Go frames have no more use for, which a
/// scan would take for pointers. It unwinds each frame, and so costs several
/// times as much as the scan. The goroutine is switched out or within
/// onSystemStack; one that is in a system call is left as it is.
std::optional<GoFrame> scrubStack(Context &context);

} // namespace rt

#endif // GOMLIR_RUNTIME_TRACE_SCRUB_H
