#include "lib/Support/Error.h"

#include "llvm/Support/raw_ostream.h"

namespace gomlir {

char FormattedError::ID;

int reportError(llvm::Error error, llvm::StringRef tool) {
  int status = 0;
  llvm::handleAllErrors(
      std::move(error),
      [&](const FormattedError &formatted) {
        if (std::string text = formatted.message(); !text.empty())
          llvm::errs() << text << '\n';
        status = formatted.getExitStatus();
      },
      [&](const llvm::ErrorInfoBase &other) {
        llvm::errs() << tool << ": " << other.message() << '\n';
        status = 1;
      });
  return status;
}

} // namespace gomlir
