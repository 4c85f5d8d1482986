// Verifiers of constants, operators and conversions.

#include "dialects/Go/IR/Values.h"

using namespace mlir;
using namespace gomlir::go;

LogicalResult ConstantOp::verify() {
  if (!isConstantOf(getValue(), getType()))
    return emitOpError() << getValue() << " is not a value of " << getType();
  return success();
}

LogicalResult CmpOp::verify() {
  Type type = getLhs().getType();
  if (!isComparable(type))
    return emitOpError("cannot compare values of ") << type;
  if (getPredicate() != Predicate::Eq && getPredicate() != Predicate::Ne &&
      !isOrdered(type))
    return emitOpError("cannot order values of ") << type;
  return success();
}

LogicalResult IsNilOp::verify() {
  Type type = getValue().getType();
  if (!isA<PointerType, UnsafePointerType, SliceType, MapType, ChanType,
           FuncType, InterfaceType>(type))
    return emitOpError() << type << " has no nil";
  return success();
}

/// Whether values of two types lie alike in memory and in registers.
static bool isLaidOutAlike(Type from, Type to) {
  from = underlying(from);
  to = underlying(to);
  if (from == to)
    return true;
  if (from.getTypeID() != to.getTypeID())
    return false;
  if (auto array = dyn_cast<ArrayType>(from))
    return array.getLength() == cast<ArrayType>(to).getLength() &&
           isLaidOutAlike(elementType(from), elementType(to));
  if (auto record = dyn_cast<StructType>(from))
    return llvm::equal(record.getFields(), cast<StructType>(to).getFields(),
                       [](FieldAttr lhs, FieldAttr rhs) {
                         return isLaidOutAlike(lhs.getType(), rhs.getType());
                       });
  // Signatures of methods may differ in the tags of structs.
  if (auto interface = dyn_cast<InterfaceType>(from))
    return llvm::equal(interface.getMethods(),
                       cast<InterfaceType>(to).getMethods(),
                       [](MethodAttr lhs, MethodAttr rhs) {
                         return lhs.getName() == rhs.getName();
                       });
  return !isa<IntegerType, ComplexType>(from);
}

static bool isConvertible(Type from, Type to) {
  if (isInteger(to) && isBoolean(from))
    return true;
  if (isNumeric(from) && isNumeric(to))
    return isa<ComplexType>(from) == isa<ComplexType>(to);
  if (isa<UnsafePointerType>(from) != isa<UnsafePointerType>(to))
    return isa<PointerType, UintptrType>(from) ||
           isa<PointerType, UintptrType>(to);
  // Interfaces with other methods have other itabs.
  return isa<InterfaceType>(from) ? from == to : isLaidOutAlike(from, to);
}

LogicalResult ConvertOp::verify() {
  Type from = getValue().getType();
  if (!isConvertible(underlying(from), underlying(getType())))
    return emitOpError("cannot convert ") << from << " to " << getType();
  return success();
}

static LogicalResult verifyPart(Operation *op, Type complex, Type part) {
  if (getAs<ComplexType>(complex).getElementType() != underlying(part))
    return op->emitOpError() << part << " is not a part of " << complex;
  return success();
}

LogicalResult ComplexOp::verify() {
  return verifyPart(*this, getType(), getReal().getType());
}

LogicalResult RealOp::verify() {
  return verifyPart(*this, getValue().getType(), getType());
}

LogicalResult ImagOp::verify() {
  return verifyPart(*this, getValue().getType(), getType());
}

namespace {
struct Arity {
  unsigned operands;
  unsigned results;
  bool onFloats;
};
} // namespace

static Arity arityOf(Intrinsic kind) {
  switch (kind) {
  case Intrinsic::Sqrt:
  case Intrinsic::Floor:
  case Intrinsic::Ceil:
  case Intrinsic::Trunc:
  case Intrinsic::RoundToEven:
  case Intrinsic::Abs:
    return {1, 1, true};
  case Intrinsic::Copysign:
    return {2, 1, true};
  case Intrinsic::FMA:
    return {3, 1, true};
  case Intrinsic::LeadingZeros:
  case Intrinsic::TrailingZeros:
  case Intrinsic::OnesCount:
    return {1, 1, false};
  case Intrinsic::Mul64:
    return {2, 2, false};
  case Intrinsic::Add64:
  case Intrinsic::Sub64:
    return {3, 2, false};
  }
  llvm_unreachable("unknown intrinsic");
}

LogicalResult IntrinsicOp::verify() {
  Arity arity = arityOf(getKind());
  if (getNumOperands() != arity.operands || getNumResults() != arity.results)
    return emitOpError("needs ")
           << arity.operands << " operands and " << arity.results << " results";
  Type type = underlying(getOperand(0).getType());
  auto isAlike = [&](Type other) { return underlying(other) == type; };
  if (!(arity.onFloats ? isa<FloatType>(type) : isInteger(type)) ||
      !llvm::all_of(getOperandTypes(), isAlike) ||
      !llvm::all_of(getResultTypes(), isAlike))
    return emitOpError("needs one ")
           << (arity.onFloats ? "float" : "integer") << " type throughout";
  if (arity.results == 2 && bitWidth(type) != 64)
    return emitOpError("needs integers of 64 bits");
  return success();
}

LogicalResult PrintOp::verify() {
  for (Type type : getArgs().getTypes())
    if (isA<ArrayType, StructType>(type))
      return emitOpError("cannot print ") << type;
  return success();
}
