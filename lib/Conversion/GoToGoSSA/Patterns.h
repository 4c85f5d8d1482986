// The lowerings of the go ops that need no runtime, by subject.

#ifndef GOMLIR_LIB_CONVERSION_GOTOGOSSA_PATTERNS_H
#define GOMLIR_LIB_CONVERSION_GOTOGOSSA_PATTERNS_H

#include "lib/Conversion/Support/Lowerings.h"

namespace gomlir::lowering::to_gossa {

void addArithmeticLowerings(Lowerings &lowerings);
void addDebugLowerings(Lowerings &lowerings);
void addFunctionLowerings(Lowerings &lowerings);
void addMemoryLowerings(Lowerings &lowerings);
void addSliceLowerings(Lowerings &lowerings);

} // namespace gomlir::lowering::to_gossa

#endif // GOMLIR_LIB_CONVERSION_GOTOGOSSA_PATTERNS_H
