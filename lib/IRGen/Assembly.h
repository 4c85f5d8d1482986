// Joins a package's Go to its assembly. Each function that crosses between the
// two gets a wrapper, which moves its arguments and results through a frame.

#ifndef GOMLIR_LIB_IRGEN_ASSEMBLY_H
#define GOMLIR_LIB_IRGEN_ASSEMBLY_H

#include "lib/IRGen/Module.h"

namespace gomlir::irgen {

/// Gives `function` a body, if the package's assembly defines `func`.
void defineFromAssembly(ModuleGen &module, go::FuncOp function,
                        const sema::Func *func);

bool isDefinedInAssembly(ModuleGen &module, const sema::Var *var);

/// Binds what the assembly uses, and adds its text to the module. All of the
/// package's functions must have been defined.
void addAssembly(ModuleGen &module);

} // namespace gomlir::irgen

#endif // GOMLIR_LIB_IRGEN_ASSEMBLY_H
