// The types and attributes of the gossa dialect.

#ifndef GOMLIR_DIALECTS_GOSSA_IR_GOSSATYPES_H
#define GOMLIR_DIALECTS_GOSSA_IR_GOSSATYPES_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"

#include "dialects/GoSSA/IR/GoSSADialect.h.inc"
#include "dialects/GoSSA/IR/GoSSAEnums.h.inc"

#define GET_ATTRDEF_CLASSES
#include "dialects/GoSSA/IR/GoSSAAttributes.h.inc"

#define GET_TYPEDEF_CLASSES
#include "dialects/GoSSA/IR/GoSSATypes.h.inc"

namespace gomlir::gossa {

inline bool isScalar(mlir::Type type) {
  return type.isSignlessInteger() ||
         mlir::isa<mlir::Float32Type, mlir::Float64Type, PtrType>(type);
}

} // namespace gomlir::gossa

#endif // GOMLIR_DIALECTS_GOSSA_IR_GOSSATYPES_H
