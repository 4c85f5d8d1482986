// The counters of -fprofile-generate. LLVM's library would write them from
// `atexit`, which a Go program does not run.

#include "runtime/Stack/Context.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] int __llvm_profile_write_file();
extern "C" [[gnu::weak]] int __llvm_profile_is_continuous_mode_enabled();
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace rt {

extern "C" void gort_write_counts() {
  if (!&__llvm_profile_write_file)
    return;
  onSystemStack([] {
    // Counters that are mapped from their file need no writing.
    if (!__llvm_profile_is_continuous_mode_enabled())
      __llvm_profile_write_file();
  });
}

} // namespace rt
