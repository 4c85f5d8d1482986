// Go's types as a debugger sees them: see docs/debugging.md.
//
// As trees of attributes, types that refer to each other would grow without
// bound. So each use of a typedef leaves out its base type, and the module's
// `gossa.debug_types` lists the whole typedefs.

#ifndef GOMLIR_LIB_CONVERSION_GOTOGOSSA_DEBUGTYPES_H
#define GOMLIR_LIB_CONVERSION_GOTOGOSSA_DEBUGTYPES_H

#include "lib/Conversion/Support/StaticData.h"
#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"

namespace gomlir::lowering::to_gossa {

class DebugTypes {
public:
  /// Takes what the declarations of the go dialect say, before they are gone.
  DebugTypes(mlir::ModuleOp module, StaticData &data);

  /// Gives the variables and functions of the converted module their types.
  void attach();

private:
  using TypeAttr = mlir::LLVM::DITypeAttr;

  struct Member {
    llvm::StringRef name;
    mlir::Type type;
  };

  TypeAttr describe(mlir::Type type);
  TypeAttr describeNew(mlir::Type type);
  /// What the typedef of a type stands for.
  TypeAttr define(mlir::Type type, llvm::StringRef name);
  TypeAttr defineMap(go::MapType type, llvm::StringRef name);
  TypeAttr describeResult(mlir::TypeRange results);

  TypeAttr makeTypedef(llvm::StringRef name, TypeAttr base);
  TypeAttr makePointer(TypeAttr target);
  TypeAttr makeStruct(llvm::StringRef name, llvm::ArrayRef<Member> members);
  mlir::Type structOf(llvm::ArrayRef<Member> members);

  mlir::ModuleOp module;
  StaticData &data;
  mlir::MLIRContext *context;
  TypeNames names;
  llvm::DenseMap<mlir::Type, TypeAttr> described;
  /// The types whose typedefs have been used.
  llvm::SmallVector<mlir::Type> typedefs;
  /// What no variable need have, such as the dynamic types of interfaces.
  llvm::SetVector<mlir::Attribute> retained;
  llvm::DenseMap<mlir::StringAttr, TypeAttr> symbols;
};

} // namespace gomlir::lowering::to_gossa

#endif // GOMLIR_LIB_CONVERSION_GOTOGOSSA_DEBUGTYPES_H
