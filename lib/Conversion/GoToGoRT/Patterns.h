// The lowerings of the go ops that need the runtime, by subject.

#ifndef GOMLIR_LIB_CONVERSION_GOTOGORT_PATTERNS_H
#define GOMLIR_LIB_CONVERSION_GOTOGORT_PATTERNS_H

#include "lib/Conversion/Support/Lowerings.h"

namespace gomlir::lowering::to_gort {

void addChanLowerings(Lowerings &lowerings);
void addDeferLowerings(Lowerings &lowerings);
void addInterfaceLowerings(Lowerings &lowerings);
void addMapLowerings(Lowerings &lowerings);
void addSliceLowerings(Lowerings &lowerings);
void addStringLowerings(Lowerings &lowerings);
void addValueLowerings(Lowerings &lowerings);

/// Replaces each long chain of `go.iface.is` with a jump table. It comes before
/// the lowerings.
void dispatchTypeSwitches(StaticData &data, go::FuncOp function);

} // namespace gomlir::lowering::to_gort

#endif // GOMLIR_LIB_CONVERSION_GOTOGORT_PATTERNS_H
