// The functions of the standard library that are ops.

#ifndef GOMLIR_LIB_IRGEN_INTRINSICS_H
#define GOMLIR_LIB_IRGEN_INTRINSICS_H

#include "lib/IRGen/Emitter.h"

namespace gomlir::irgen {

struct Intrinsic;

/// Null for an ordinary function. An intrinsic replaces each call, and also the
/// function's own body.
const Intrinsic *findIntrinsic(const sema::Func &func);

Values emitIntrinsic(Emitter &emitter, const Intrinsic &intrinsic,
                     mlir::ValueRange args, sema::TypeList results);

/// Whether this is `abi.FuncPCABI0` or its twin, which look at the expression
/// of their argument.
bool givesCodeAddress(const sema::Func &func);

} // namespace gomlir::irgen

#endif // GOMLIR_LIB_IRGEN_INTRINSICS_H
