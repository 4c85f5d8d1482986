// The ops of the go dialect.

#ifndef GOMLIR_DIALECTS_GO_IR_GOOPS_H
#define GOMLIR_DIALECTS_GO_IR_GOOPS_H

#include "dialects/Go/IR/GoTypes.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace gomlir::go {

/// What an op writes by panicking. It overlaps no variable.
struct PanicResource : mlir::SideEffects::Resource::Base<PanicResource> {
  llvm::StringRef getName() final { return "Panic"; }
};

/// What an op writes by informing a debugger. It overlaps no variable either.
struct DebugResource : mlir::SideEffects::Resource::Base<DebugResource> {
  llvm::StringRef getName() final { return "Debug"; }
};

llvm::LogicalResult verifyInFunction(mlir::Operation *op);

/// Of an op that can only be within a `go.func`.
template <typename Op>
struct InFunction : mlir::OpTrait::TraitBase<Op, InFunction> {
  static llvm::LogicalResult verifyTrait(mlir::Operation *op) {
    return verifyInFunction(op);
  }
};

} // namespace gomlir::go

#define GET_OP_CLASSES
#include "dialects/Go/IR/GoOps.h.inc"

#endif // GOMLIR_DIALECTS_GO_IR_GOOPS_H
