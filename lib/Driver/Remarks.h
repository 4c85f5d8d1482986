// The report of `-gcflags=-m` on one package.

#ifndef GOMLIR_LIB_DRIVER_REMARKS_H
#define GOMLIR_LIB_DRIVER_REMARKS_H

#include "lib/CodeGen/CodeGen.h"
#include "lib/Support/Diagnostics.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/StringSet.h"

#include <set>

namespace gomlir::driver {

/// Takes the remarks of a context while it lives.
class Remarks {
public:
  explicit Remarks(mlir::MLIRContext &context);

  /// Remarks on other files, as in another package's generic code, are dropped.
  void addFile(llvm::StringRef name) { files.insert(name); }
  void add(codegen::Remark remark);

  /// In the order of their positions, and each once.
  void print(llvm::raw_ostream &os, const DiagnosticStyle &style) const;

private:
  llvm::LogicalResult handle(mlir::Diagnostic &diagnostic);

  llvm::StringSet<> files;
  std::set<codegen::Remark> remarks;
  mlir::ScopedDiagnosticHandler handler;
};

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_REMARKS_H
