// The stages in MLIR.

#ifndef GOMLIR_LIB_INSPECT_PASSWATCHER_H
#define GOMLIR_LIB_INSPECT_PASSWATCHER_H

#include "lib/Inspect/Names.h"
#include "lib/Inspect/Report.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir {
class PassExecutionAction;
} // namespace mlir

namespace gomlir::inspect {

/// The symbols of the functions that `module` defines under this name. Wrappers
/// come last.
std::vector<std::string> findFunctions(mlir::ModuleOp module,
                                       const FunctionName &name);

/// Makes a function outlast the inlining of all its calls.
void keepAlive(mlir::ModuleOp module, llvm::StringRef symbol);

/// Adds a stage to the report for the function as it is now, and while it lives
/// one for each pass that runs, in whatever pass manager. The module's context
/// must be single-threaded.
class PassWatcher {
public:
  PassWatcher(mlir::ModuleOp module, Report &report);
  PassWatcher(const PassWatcher &) = delete;
  PassWatcher &operator=(const PassWatcher &) = delete;
  ~PassWatcher();

  /// The function's name in the object file.
  llvm::StringRef getLinkName() const { return linkName; }

private:
  mlir::Operation *findFunction() const;
  void watch(llvm::function_ref<void()> run,
             const mlir::PassExecutionAction &action);

  mlir::ModuleOp module;
  Report &report;
  std::string linkName;
  /// The index of the last stage that is not unchanged.
  size_t shown = 0;
  /// The time that belongs to stages which were added, or went into them.
  Clock::duration accounted{};
};

} // namespace gomlir::inspect

#endif // GOMLIR_LIB_INSPECT_PASSWATCHER_H
