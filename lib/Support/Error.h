// Failures of a command, as opposed to diagnostics within one compilation.

#ifndef GOMLIR_LIB_SUPPORT_ERROR_H
#define GOMLIR_LIB_SUPPORT_ERROR_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

#include <string>

namespace gomlir {

/// A failure whose lines already say where they come from, such as a
/// compilation's diagnostics. Empty text means that all was said before.
class FormattedError : public llvm::ErrorInfo<FormattedError> {
public:
  static char ID;

  explicit FormattedError(std::string text, int exitStatus = 1)
      : text(std::move(text)), exitStatus(exitStatus) {}

  void log(llvm::raw_ostream &os) const override {
    os << llvm::StringRef(text).rtrim('\n');
  }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }
  int getExitStatus() const { return exitStatus; }

private:
  std::string text;
  int exitStatus;
};

/// Prints `error`, after the name of the tool unless it is a FormattedError,
/// and returns the exit status that it calls for.
int reportError(llvm::Error error, llvm::StringRef tool);

} // namespace gomlir

#endif // GOMLIR_LIB_SUPPORT_ERROR_H
