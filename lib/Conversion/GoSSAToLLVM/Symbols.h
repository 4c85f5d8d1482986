// The functions and globals of the LLVM dialect, under their link names.

#ifndef GOMLIR_LIB_CONVERSION_GOSSATOLLVM_SYMBOLS_H
#define GOMLIR_LIB_CONVERSION_GOSSATOLLVM_SYMBOLS_H

#include "dialects/GoRT/IR/GoRTOps.h"
#include "dialects/GoSSA/IR/GoSSAOps.h"
#include "lib/Conversion/Support/Arch.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace gomlir::lowering::to_llvm {

namespace LLVM = mlir::LLVM;

/// The values that `gossa.bits` allows; null if it is absent or has no meaning.
LLVM::ConstantRangeAttr getRange(mlir::Type type, mlir::Attribute bits);

mlir::Type getBytesType(mlir::MLIRContext *context, uint64_t size);

/// Several symbols may have one link name, and disagree on its type. They all
/// stand for the definition, if the module has one.
class Symbols {
public:
  Symbols(mlir::ModuleOp module, Arch arch);

  /// Replaces each `gossa.func` and `gossa.global`. Bodies move as they are.
  llvm::LogicalResult convert();

  /// What a symbol of the gossa dialect became.
  mlir::Operation *resolve(mlir::StringAttr symbol) const {
    return byLinkName.lookup(linkNames.lookup(symbol));
  }

  /// Finds or declares a function of the runtime or of the C library. Only a
  /// new declaration is passed to `describe`.
  mlir::Operation *
  external(llvm::StringRef name, LLVM::LLVMFunctionType type,
           llvm::function_ref<void(LLVM::LLVMFuncOp)> describe = {});

  /// The function that an op of the gort dialect calls.
  mlir::Operation *entryPoint(gort::EntryPointInterface op);

  /// Data of `size` zero bytes.
  mlir::Operation *zeros(int64_t size);

  mlir::Value address(mlir::OpBuilder &builder, mlir::Location loc,
                      mlir::Operation *symbol) const;

  LLVM::LLVMFunctionType functionType(mlir::TypeRange params,
                                      mlir::TypeRange results) const;

  /// Says how a function or a call extends its narrow integers, and whether its
  /// last parameter is a closure.
  template <typename Op>
  void setConvention(Op op, LLVM::LLVMFunctionType type,
                     bool hasClosure) const {
    op.setArgAttrsAttr(getAttributes(type.getParams(), hasClosure));
    op.setResAttrsAttr(getAttributes(type.getReturnType(), false));
  }

  const Arch arch;
  const mlir::Type ptrType;

private:
  mlir::ArrayAttr getAttributes(mlir::TypeRange types, bool hasClosure) const;
  LLVM::LLVMFuncOp convertFunction(gossa::FuncOp op, mlir::StringAttr name);
  LLVM::GlobalOp declareGlobal(gossa::GlobalOp op, mlir::StringAttr name);
  void initialize(LLVM::GlobalOp global, gossa::GlobalOp op);
  void describeMethods(LLVM::GlobalOp global, mlir::ArrayAttr relocations);

  mlir::ModuleOp module;
  llvm::DenseMap<mlir::StringAttr, mlir::StringAttr> linkNames;
  llvm::DenseMap<mlir::StringAttr, mlir::Operation *> byLinkName;
};

} // namespace gomlir::lowering::to_llvm

#endif // GOMLIR_LIB_CONVERSION_GOSSATOLLVM_SYMBOLS_H
