// Ending on a signal without leaving a child process or a temporary file.

#ifndef GOMLIR_LIB_SUPPORT_INTERRUPT_H
#define GOMLIR_LIB_SUPPORT_INTERRUPT_H

#include "llvm/ADT/StringRef.h"

#include <shared_mutex>

namespace gomlir {

/// From now on SIGHUP, SIGINT, SIGPIPE and SIGTERM, unless they are ignored,
/// end all descendants and remove all temporary paths before they end this
/// process. It must precede `llvm::InitLLVM`, which passes those signals on.
void handleInterrupts();

/// Keeps that from starting while the result lives, and never returns if it
/// has started. Whatever creates a process or a temporary file must hold one,
/// but only one, and briefly.
std::shared_lock<std::shared_mutex> delayInterrupts();

/// A file, or a folder with all that it holds.
void addTemporaryPath(llvm::StringRef path);
void forgetTemporaryPath(llvm::StringRef path);
void removeTemporaryPaths();

} // namespace gomlir

#endif // GOMLIR_LIB_SUPPORT_INTERRUPT_H
