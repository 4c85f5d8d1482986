#include "lib/Driver/Remarks.h"

#include "mlir/IR/BuiltinAttributes.h"

namespace gomlir::driver {

Remarks::Remarks(mlir::MLIRContext &context)
    : handler(&context, [this](mlir::Diagnostic &diagnostic) {
        return handle(diagnostic);
      }) {}

llvm::LogicalResult Remarks::handle(mlir::Diagnostic &diagnostic) {
  if (diagnostic.getSeverity() != mlir::DiagnosticSeverity::Remark)
    return llvm::failure();
  // Inlined code is where it was called.
  mlir::Location loc = diagnostic.getLocation();
  while (auto site = llvm::dyn_cast<mlir::CallSiteLoc>(loc))
    loc = site.getCaller();
  if (auto position = loc->findInstanceOf<mlir::FileLineColLoc>())
    add({position.getFilename().str(), position.getLine(), position.getColumn(),
         diagnostic.str()});
  return llvm::success();
}

void Remarks::add(codegen::Remark remark) {
  if (files.contains(remark.file))
    remarks.insert(std::move(remark));
}

void Remarks::print(llvm::raw_ostream &os, const DiagnosticStyle &style) const {
  for (const codegen::Remark &remark : remarks) {
    printPlace(os, {remark.file, remark.line, remark.column}, style);
    os << remark.message << '\n';
  }
}

} // namespace gomlir::driver
