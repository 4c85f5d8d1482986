// What `-Os` and `-Ofast` say in a package's LLVM IR. From there it reaches the
// object's key, and `-flto`.

#ifndef GOMLIR_LIB_DRIVER_LEVELS_H
#define GOMLIR_LIB_DRIVER_LEVELS_H

#include "llvm/ADT/StringSet.h"

namespace llvm {
class Module;
} // namespace llvm

namespace gomlir::driver {

void favorSize(llvm::Module &module);

/// Lets LLVM reorder the arithmetic that is written in `files`. What was
/// inlined from elsewhere may depend on each rounding.
void allowFloatReordering(llvm::Module &module, const llvm::StringSet<> &files);

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_LEVELS_H
