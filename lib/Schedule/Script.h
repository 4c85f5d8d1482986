// A file of schedules: a `transform.named_sequence` for each function.

#ifndef GOMLIR_LIB_SCHEDULE_SCRIPT_H
#define GOMLIR_LIB_SCHEDULE_SCRIPT_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace gomlir::schedule {

class Script {
public:
  struct Entry {
    /// As a traceback names the function.
    llvm::StringRef function;
    mlir::Operation *sequence;
  };

  /// Errors go to the context's handler.
  static llvm::FailureOr<Script> parse(llvm::MemoryBufferRef file,
                                       mlir::MLIRContext &context);

  /// A sequence whose name has no dot is for others to include.
  llvm::SmallVector<Entry> getEntries() const;

  /// Fails only if a step is refused.
  static llvm::LogicalResult apply(const Entry &entry,
                                   mlir::Operation *function);

private:
  mlir::OwningOpRef<mlir::ModuleOp> module;
};

} // namespace gomlir::schedule

#endif // GOMLIR_LIB_SCHEDULE_SCRIPT_H
