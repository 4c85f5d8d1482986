// The two spellings of a type: in symbols, and for package reflect.

#ifndef GOMLIR_LIB_CONVERSION_SUPPORT_TYPENAMES_H
#define GOMLIR_LIB_CONVERSION_SUPPORT_TYPENAMES_H

#include "dialects/Go/IR/GoOps.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

#include <string>

namespace gomlir::lowering {

/// A digest that stands for `text` in a symbol.
std::string digest(llvm::StringRef text);

class TypeNames {
public:
  /// Records a declaration. The op may be erased afterwards.
  void add(go::TypeOp declaration);

  /// A name of bounded length that only identical types share.
  std::string unique(mlir::Type type);

  /// What `reflect.Type.String` gives.
  std::string display(mlir::Type type);

  /// What `reflect.Type.PkgPath` gives.
  llvm::StringRef package(mlir::Type type) const;

private:
  struct Declaration {
    llvm::StringRef displayName;
    llvm::StringRef package;
  };

  std::string spell(mlir::Type type, bool isUnique);
  std::string spellPart(mlir::Type type, bool isUnique);
  std::string spellSignature(go::FuncType type, bool isUnique);
  std::string spellField(go::FieldAttr field, bool isUnique);
  std::string spellMethod(go::MethodAttr method, bool isUnique);

  llvm::DenseMap<mlir::StringAttr, Declaration> declarations;
  llvm::StringMap<llvm::StringRef> packageNames;
  llvm::DenseMap<mlir::Type, std::string> uniqueNames;
};

} // namespace gomlir::lowering

#endif // GOMLIR_LIB_CONVERSION_SUPPORT_TYPENAMES_H
