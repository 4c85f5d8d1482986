#ifndef GOMLIR_LIB_LOAD_TESTVARIANTS_H
#define GOMLIR_LIB_LOAD_TESTVARIANTS_H

#include "lib/Load/Package.h"

namespace gomlir::load {

/// A test program holds the package under test with its test files, and so
/// variants of all that import it. `go list` makes those that it knows of; this
/// adds those that the imports of our own files call for.
void completeTestVariants(PackageGraph &graph);

} // namespace gomlir::load

#endif // GOMLIR_LIB_LOAD_TESTVARIANTS_H
