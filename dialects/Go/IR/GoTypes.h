// The types and attributes of the go dialect.

#ifndef GOMLIR_DIALECTS_GO_IR_GOTYPES_H
#define GOMLIR_DIALECTS_GO_IR_GOTYPES_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"

#include "dialects/Go/IR/GoDialect.h.inc"
#include "dialects/Go/IR/GoEnums.h.inc"

namespace gomlir::go::detail {
struct NamedTypeStorage;
} // namespace gomlir::go::detail

#define GET_ATTRDEF_CLASSES
#include "dialects/Go/IR/GoAttributes.h.inc"

#define GET_TYPEDEF_CLASSES
#include "dialects/Go/IR/GoTypes.h.inc"

namespace gomlir::go {

/// A name that nothing has bound is its own underlying type.
mlir::Type underlying(mlir::Type type);

template <typename... Kinds>
bool isA(mlir::Type type) {
  return mlir::isa<Kinds...>(underlying(type));
}

/// The underlying type if it is of this kind, and otherwise null.
template <typename Kind>
Kind getAs(mlir::Type type) {
  return mlir::dyn_cast<Kind>(underlying(type));
}

bool isValueType(mlir::Type type);
bool isBoolean(mlir::Type type);
bool isInteger(mlir::Type type);
bool isIntegerOrBoolean(mlir::Type type);
bool isNumeric(mlir::Type type);
bool isOrdered(mlir::Type type);
bool isComparable(mlir::Type type);
/// Whether the type is a signed integer type.
bool isSigned(mlir::Type type);
/// The width of an integer or boolean type, in bits.
unsigned bitWidth(mlir::Type type);

/// The name of a boolean, numeric or string type or of `unsafe.Pointer`. Empty
/// for any other type.
std::string predeclaredName(mlir::Type type);

/// These three give null for a type that has no such part.
mlir::Type elementType(mlir::Type type);
mlir::Type elementPointerType(mlir::Type type);
mlir::Type keyType(mlir::Type type);

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_IR_GOTYPES_H
