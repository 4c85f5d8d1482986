#ifndef GOMLIR_DIALECTS_GO_TRANSFORMS_ESCAPEUNSAFE_H
#define GOMLIR_DIALECTS_GO_TRANSFORMS_ESCAPEUNSAFE_H

#include "mlir/IR/BuiltinOps.h"

namespace gomlir::go {

/// Sends each variable whose address becomes an `unsafe.Pointer` to the heap,
/// where AddressSanitizer knows its bounds.
void escapeUnsafePointers(mlir::ModuleOp module);

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_TRANSFORMS_ESCAPEUNSAFE_H
