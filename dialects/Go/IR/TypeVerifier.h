// Whether the types that a declaration uses are Go's.

#ifndef GOMLIR_DIALECTS_GO_IR_TYPEVERIFIER_H
#define GOMLIR_DIALECTS_GO_IR_TYPEVERIFIER_H

#include "dialects/Go/IR/Layout.h"
#include "mlir/IR/SymbolTable.h"

namespace gomlir::go {

/// Names are bound only when their declarations have been verified, so this is
/// for `verifySymbolUses`. It looks at each type once.
class TypeVerifier {
public:
  TypeVerifier(mlir::Operation *declaration,
               mlir::SymbolTableCollection &tables)
      : symbols(tables.getSymbolTable(declaration->getParentOp())) {}

  /// Reports an error at `user` unless a variable can have the type.
  llvm::LogicalResult verify(mlir::Operation *user, mlir::Type type);

  /// Also accepts frames, iterators and the types of other dialects.
  llvm::LogicalResult verifyValue(mlir::Operation *user, mlir::Type type);

private:
  llvm::LogicalResult verifyAll(mlir::Operation *user, mlir::TypeRange types);
  llvm::LogicalResult verifyParts(mlir::Operation *user, mlir::Type type);
  /// What is wrong with a type whose parts are right, or nothing.
  llvm::StringRef findFault(mlir::Type type);

  const mlir::SymbolTable &symbols;
  Layouts layouts;
  llvm::DenseSet<mlir::Type> verified;
};

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_IR_TYPEVERIFIER_H
