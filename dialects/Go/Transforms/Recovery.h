// Which deferred calls can stop a panic.

#ifndef GOMLIR_DIALECTS_GO_TRANSFORMS_RECOVERY_H
#define GOMLIR_DIALECTS_GO_TRANSFORMS_RECOVERY_H

#include "dialects/Go/IR/GoOps.h"

namespace gomlir::go {

class Recovery {
public:
  /// `declarationMayRecover` answers for the functions that have no body.
  Recovery(mlir::SymbolTable &symbols,
           std::function<bool(FuncOp)> declarationMayRecover)
      : symbols(symbols),
        declarationMayRecover(std::move(declarationMayRecover)) {}

  /// Whether a deferred call of the function may recover.
  bool mayRecover(FuncOp function);

  /// Turns the function's `go.defer.enter` into `go.defer.link`, if none of its
  /// deferred calls recovers. Returns whether it did.
  bool removeIfUnused(FuncOp function);

private:
  bool mayRecover(mlir::FlatSymbolRefAttr name) {
    return mayRecover(symbols.lookup<FuncOp>(name.getAttr()));
  }
  bool mayRecoverOn(mlir::Value frame);

  mlir::SymbolTable &symbols;
  std::function<bool(FuncOp)> declarationMayRecover;
  /// The wrappers that are being looked into.
  llvm::SmallPtrSet<mlir::Operation *, 4> entered;
};

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_TRANSFORMS_RECOVERY_H
