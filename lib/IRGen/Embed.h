// `//go:embed`.

#ifndef GOMLIR_LIB_IRGEN_EMBED_H
#define GOMLIR_LIB_IRGEN_EMBED_H

#include "lib/IRGen/Function.h"

namespace gomlir::irgen {

/// Gives `var` the files that its directives name, or reports why it cannot.
/// The data belongs to `init`, the package's initialisation.
void embedFiles(FunctionGen &init, const sema::Var *var);

} // namespace gomlir::irgen

#endif // GOMLIR_LIB_IRGEN_EMBED_H
