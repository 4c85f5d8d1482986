// The part of pprof's format that a CPU profile needs.

#ifndef GOMLIR_LIB_PROFILE_PPROF_H
#define GOMLIR_LIB_PROFILE_PPROF_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace gomlir::profile {

/// An inlined call has a frame too.
struct Frame {
  llvm::StringRef function;
  /// Zero if the profile does not say.
  int64_t startLine;
  int64_t line;
};

/// Calls `visit` with each stack, the innermost frame first, and the number of
/// its samples. The file may be compressed with gzip.
llvm::Error
readPprof(llvm::MemoryBufferRef file,
          llvm::function_ref<void(llvm::ArrayRef<Frame>, uint64_t)> visit);

} // namespace gomlir::profile

#endif // GOMLIR_LIB_PROFILE_PPROF_H
