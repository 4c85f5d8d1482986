// The schedule of -O3.

#ifndef GOMLIR_LIB_SCHEDULE_DEFAULT_H
#define GOMLIR_LIB_SCHEDULE_DEFAULT_H

#include "lib/Schedule/Kernel.h"

namespace gomlir::schedule {

/// Reorders a kernel if that is likely to beat what LLVM makes of the original,
/// and says what it did. After a failure the kernel must be given up.
llvm::FailureOr<llvm::StringRef> applyDefaultSchedule(Kernel &kernel,
                                                      int64_t vectorBits);

} // namespace gomlir::schedule

#endif // GOMLIR_LIB_SCHEDULE_DEFAULT_H
