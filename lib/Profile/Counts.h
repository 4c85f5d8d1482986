// The files of LLVM's own counters.

#ifndef GOMLIR_LIB_PROFILE_COUNTS_H
#define GOMLIR_LIB_PROFILE_COUNTS_H

#include "llvm/Support/Error.h"

#include <string>

namespace gomlir::profile {

/// Gives what `llvm-profdata merge` would make of a file, raw or not, or of the
/// `.profraw` and `.profdata` files in a folder.
llvm::Expected<std::string> mergeCounts(llvm::StringRef path);

} // namespace gomlir::profile

#endif // GOMLIR_LIB_PROFILE_COUNTS_H
