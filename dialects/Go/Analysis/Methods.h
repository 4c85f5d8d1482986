// Finds the functions behind the methods of an interface's dynamic type.

#ifndef GOMLIR_DIALECTS_GO_ANALYSIS_METHODS_H
#define GOMLIR_DIALECTS_GO_ANALYSIS_METHODS_H

#include "dialects/Go/IR/GoOps.h"

namespace gomlir::go {

/// The method that a `go.iface.call` calls.
MethodAttr getCalledMethod(IfaceCallOp call);

class MethodIndex {
public:
  void addModule(mlir::Operation *module);

  /// The methods of `T` and `*T`, given either. Null if no module has them.
  mlir::ArrayAttr getBindings(mlir::Type type) const;

  /// The function for a method of a type. Its receiver is the value, or a
  /// pointer to the value. Null if there is none, or no module names it.
  mlir::FlatSymbolRefAttr find(mlir::Type type, MethodAttr method) const;

private:
  llvm::DenseMap<mlir::Type, mlir::ArrayAttr> bindings;
  llvm::DenseMap<std::pair<mlir::Type, mlir::Attribute>,
                 mlir::FlatSymbolRefAttr>
      functions;
};

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_ANALYSIS_METHODS_H
