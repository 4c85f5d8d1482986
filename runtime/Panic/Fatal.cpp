// What runtime/go/runtime/throw.go calls to end the program.

#include "runtime/Base/Print.h"
#include "runtime/Trace/Traceback.h"

#include <atomic>

namespace rt {

extern "C" {

/// Makes the caller the one goroutine that prints from now on.
void gort_begin_dying() { lockPrinting(); }

[[noreturn]] void gort_die(Blame blame) { dieWithTraceback(blame); }

/// Copies the output of a crash to a descriptor. Returns the one before.
int64_t gort_set_crash_descriptor(int64_t descriptor) {
  return setCrashDescriptor(static_cast<int>(descriptor));
}

} // extern "C"

} // namespace rt
