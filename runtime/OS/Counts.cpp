// The counters of -fprofile-generate. LLVM's library would write them from
// `atexit`, which a Go program does not run.

#include "runtime/Stack/Context.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] int __llvm_profile_write_file();

namespace rt {

extern "C" void gort_write_counts() {
  if (&__llvm_profile_write_file)
    onSystemStack([] { __llvm_profile_write_file(); });
}

} // namespace rt
