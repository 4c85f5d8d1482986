// Keeps the interpreter alive whatever the compiler does.

#ifndef GOMLIR_PYTHON_SRC_GUARD_H
#define GOMLIR_PYTHON_SRC_GUARD_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace gomlir::python {

/// Runs `work` on a stack with room for any IR, and waits for it. Returns false
/// if it crashed. It must neither throw nor touch a Python object.
bool runGuarded(llvm::function_ref<void()> work);

} // namespace gomlir::python

#endif // GOMLIR_PYTHON_SRC_GUARD_H
