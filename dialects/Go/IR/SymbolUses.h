// The symbols that ops of the go dialect name.

#ifndef GOMLIR_DIALECTS_GO_IR_SYMBOLUSES_H
#define GOMLIR_DIALECTS_GO_IR_SYMBOLUSES_H

#include "mlir/IR/Operation.h"

namespace gomlir::go {

/// Visits the names of the functions and variables that an op, or any op in its
/// regions, refers to.
void forEachSymbolUse(mlir::Operation *root,
                      llvm::function_ref<void(mlir::StringAttr)> visit);

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_IR_SYMBOLUSES_H
