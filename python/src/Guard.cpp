#include "python/src/Guard.h"

#include "lib/Support/Thread.h"

#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/ErrorHandling.h"

using llvm::CrashRecoveryContext;

namespace gomlir::python {

bool runGuarded(llvm::function_ref<void()> work) {
  // Without a handler, some fatal errors end the process by `exit`.
  llvm::ScopedFatalErrorHandler handler([](void *, const char *reason, bool) {
    llvm::errs() << "LLVM ERROR: " << reason << '\n';
    std::abort();
  });
  // The signals are the interpreter's at all other times.
  CrashRecoveryContext::Enable();
  bool hasFinished = false;
  startCompilerThread([&] {
    hasFinished = CrashRecoveryContext().RunSafely(work);
  }).join();
  CrashRecoveryContext::Disable();
  return hasFinished;
}

} // namespace gomlir::python
