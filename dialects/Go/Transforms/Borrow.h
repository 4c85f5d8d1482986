// When a conversion to a string needs no copy.

#ifndef GOMLIR_DIALECTS_GO_TRANSFORMS_BORROW_H
#define GOMLIR_DIALECTS_GO_TRANSFORMS_BORROW_H

#include "dialects/Go/IR/GoOps.h"

namespace gomlir::go {

/// Whether a string made from bytes is last used before they could change.
bool canBorrow(StringFromOp conversion);

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_TRANSFORMS_BORROW_H
