// The odds of branches, from the samples of the lines on each of their sides.

#ifndef GOMLIR_LIB_PROFILE_BRANCHES_H
#define GOMLIR_LIB_PROFILE_BRANCHES_H

#include "lib/Profile/Profile.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class DILocation;
class Function;
} // namespace llvm

namespace gomlir::profile {

/// Gives the samples of the function that a position is in, by the lines that
/// it has now. Gives null if there are none, or if the position is null.
using SampleFinder =
    llvm::function_ref<const FunctionSamples *(const llvm::DILocation *)>;

/// Leaves alone a branch that has weights already, or too few samples.
void weighBranches(llvm::Function &function, SampleFinder findSamples);

} // namespace gomlir::profile

#endif // GOMLIR_LIB_PROFILE_BRANCHES_H
