// Tells LLVM what a profile says about a package.

#ifndef GOMLIR_LIB_PROFILE_ANNOTATE_H
#define GOMLIR_LIB_PROFILE_ANNOTATE_H

#include "lib/Profile/Profile.h"

namespace llvm {
class Module;
} // namespace llvm

namespace gomlir::profile {

/// Marks hot calls for the inliner, tests for the usual callees of indirect
/// ones, and weighs branches. Samples are too few to show that code is cold, so
/// what has none stays as it is.
void annotate(llvm::Module &module, const Profile &profile);

} // namespace gomlir::profile

#endif // GOMLIR_LIB_PROFILE_ANNOTATE_H
