// Translates the checker's types to the dialect's.

#ifndef GOMLIR_LIB_IRGEN_TYPES_H
#define GOMLIR_LIB_IRGEN_TYPES_H

#include "dialects/Go/IR/GoTypes.h"
#include "lib/Check/Objects.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"

namespace gomlir::irgen {

/// A type of the checker. Outside the syntax tree's annotations it is free of
/// type parameters.
using GoType = const sema::Type *;

class TypeTranslator {
public:
  TypeTranslator(mlir::ModuleOp module, const sema::Package &package)
      : module(module), package(package), builder(module.getContext()) {}

  /// Declares each named type that the result leads to.
  mlir::Type translate(GoType type);
  llvm::SmallVector<mlir::Type> translate(sema::TypeList types);
  go::MethodAttr translateMethod(sema::MemberName name, GoType signature);

  /// The value of `constant` in a basic type, as `go.constant` holds it.
  mlir::Attribute translateConstant(const sema::Constant &constant,
                                    GoType type);

  /// The package's own named types, but for instances, that were met since the
  /// last call. Local types are found in no other way.
  std::vector<const sema::NamedType *> takeOwnTypes() {
    return std::exchange(ownTypes, {});
  }

private:
  mlir::Type translateBasic(const sema::BasicType *type);
  mlir::Type translateLiteral(GoType type);
  mlir::Type declare(const sema::NamedType *type);

  mlir::ModuleOp module;
  const sema::Package &package;
  mlir::OpBuilder builder;
  llvm::DenseMap<GoType, mlir::Type> cache;
  std::vector<const sema::NamedType *> ownTypes;
  mlir::Operation *lastDeclaration = nullptr;
};

/// The element type of a pointer, slice, array, map or channel.
GoType elementOf(GoType type);

/// The array that `type` is or points to, or null.
const sema::ArrayType *arrayOf(GoType type);

inline bool isString(GoType type) {
  return sema::isBasic(type, sema::IsString);
}

} // namespace gomlir::irgen

#endif // GOMLIR_LIB_IRGEN_TYPES_H
