// Keeps the `#cgo` lines of a stranger's package from running its code.

#ifndef GOMLIR_LIB_CGO_ALLOWEDFLAGS_H
#define GOMLIR_LIB_CGO_ALLOWEDFLAGS_H

#include "lib/Load/Environment.h"

namespace gomlir::cgo {

enum class Tool : uint8_t { Compiler, Linker, PkgConfig };

/// Whether no tool would take `word` for a flag or for a file of flags.
bool isPlainArgument(llvm::StringRef word);

/// Fails at the first of `flags` that the go command of `goroot` would refuse.
/// `variable` is as in CGO_CFLAGS_ALLOW, and `origin` is for the message.
llvm::Error checkFlags(const load::Environment &env, llvm::StringRef goroot,
                       Tool tool, llvm::StringRef variable,
                       const llvm::Twine &origin,
                       llvm::ArrayRef<std::string> flags);

} // namespace gomlir::cgo

#endif // GOMLIR_LIB_CGO_ALLOWEDFLAGS_H
