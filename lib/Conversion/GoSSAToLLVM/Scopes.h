// Debug scopes. The code generator makes its table for tracebacks from them,
// and with `-g` they hold variables too.

#ifndef GOMLIR_LIB_CONVERSION_GOSSATOLLVM_SCOPES_H
#define GOMLIR_LIB_CONVERSION_GOSSATOLLVM_SCOPES_H

#include "lib/Conversion/GoSSAToLLVM/Blocks.h"
#include "lib/Conversion/GoSSAToLLVM/Symbols.h"

namespace gomlir::lowering::to_llvm {

class Scopes {
public:
  explicit Scopes(mlir::ModuleOp module);

  /// Gives every position in the module's functions its scope, and replaces
  /// each `gossa.debug`.
  llvm::LogicalResult attach();

  /// Describes package-level variables, once `symbols` has converted them.
  void finish(const Symbols &symbols);

private:
  /// A function, or one inlined call of it.
  struct Frame {
    LLVM::DISubprogramAttr subprogram;
    /// The function as its variables name it; null if it has none.
    mlir::StringAttr owner;
  };

  // Scopes.cpp
  LLVM::DIFileAttr getFile(mlir::StringAttr path);
  LLVM::DISubprogramAttr makeSubprogram(mlir::StringAttr name,
                                        mlir::StringAttr path, unsigned line,
                                        LLVM::DITypeAttr result = {});
  void attach(gossa::FuncOp function);
  /// The frame of an op in the function whose own is `outermost`.
  Frame getFrame(mlir::Location loc, Frame outermost);
  LLVM::DILocalScopeAttr getScope(Frame frame, mlir::StringAttr path,
                                  Position position);
  LLVM::DILocalScopeAttr getScope(Frame frame, mlir::StringAttr path,
                                  const LexicalBlocks::Block *block);
  /// `inner` replaces the scope that the innermost position implies.
  mlir::Location scope(mlir::Location loc, Frame outermost,
                       LLVM::DILocalScopeAttr inner = {});

  // Variables.cpp
  llvm::LogicalResult findBlocks();
  void findOwners(gossa::FuncOp function);
  void describe(gossa::DebugOp op, Frame outermost);
  void describe(gossa::GlobalOp global);

  mlir::ModuleOp module;
  mlir::MLIRContext *context;
  mlir::StringAttr generatedPath;
  /// Null without `-g`.
  mlir::ArrayAttr types;
  LLVM::DICompileUnitAttr unit;
  /// By name, file and owner.
  llvm::DenseMap<
      std::tuple<mlir::StringAttr, mlir::StringAttr, mlir::StringAttr>,
      LLVM::DISubprogramAttr>
      inlined;

  /// By owner and file.
  llvm::DenseMap<std::pair<mlir::StringAttr, mlir::StringAttr>, LexicalBlocks>
      blocks;
  llvm::DenseMap<std::pair<mlir::Attribute, const LexicalBlocks::Block *>,
                 LLVM::DILocalScopeAttr>
      blockScopes;
  /// Within the current function, by `getCall`.
  llvm::DenseMap<std::pair<mlir::Attribute, mlir::Attribute>, mlir::StringAttr>
      owners;
  llvm::SetVector<mlir::Attribute> variables;
  llvm::SmallVector<
      std::pair<mlir::StringAttr, LLVM::DIGlobalVariableExpressionAttr>>
      globals;
};

/// An inlined op is at `callsite("callee"(position) at caller)`. This gives the
/// callee's name and the caller, or else nulls.
std::pair<mlir::Attribute, mlir::Attribute> getCall(mlir::Location loc);

/// The position within the innermost function, or null.
mlir::FileLineColRange getOwnPosition(mlir::Location loc);

} // namespace gomlir::lowering::to_llvm

#endif // GOMLIR_LIB_CONVERSION_GOSSATOLLVM_SCOPES_H
