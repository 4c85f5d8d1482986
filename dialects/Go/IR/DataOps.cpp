// Verifiers of the ops on variables, structs, slices, strings and maps.

#include "dialects/Go/IR/Values.h"

using namespace mlir;
using namespace gomlir::go;

/// `expected` is null if the operands admit no type at all.
static LogicalResult verifyType(Operation *op, StringRef what, Type actual,
                                Type expected) {
  if (!expected)
    return op->emitOpError("has no such ") << what;
  if (actual != expected)
    return op->emitOpError("needs ")
           << what << " type " << expected << ", not " << actual;
  return success();
}

static bool isByte(Type type) { return underlying(type).isUnsignedInteger(8); }

static bool isBytes(Type type) {
  return isA<SliceType>(type) && isByte(elementType(type));
}

static bool isRunes(Type type) {
  return isA<SliceType>(type) &&
         underlying(elementType(type)).isSignlessInteger(32);
}

/// Of a slice, a string or a pointer to an array; otherwise null.
static Type sequenceElement(Type type) {
  if (isA<StringType>(type))
    return IntegerType::get(type.getContext(), 8, IntegerType::Unsigned);
  if (isA<SliceType>(type))
    return elementType(type);
  auto array = getAs<ArrayType>(elementType(type));
  return array ? array.getElementType() : Type();
}

LogicalResult AddressOfOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto global =
      symbols.lookupNearestSymbolFrom<GlobalOp>(*this, getGlobalAttr());
  return verifyType(*this, "variable", getType().getElementType(),
                    global ? global.getType() : Type());
}

LogicalResult FieldAddrOp::verify() {
  return verifyType(*this, "field", getType().getElementType(),
                    fieldType(elementType(getBase().getType()), getIndex()));
}

LogicalResult FieldOp::verify() {
  return verifyType(*this, "field", getType(),
                    fieldType(getValue().getType(), getIndex()));
}

LogicalResult StructOp::verify() {
  ArrayRef<FieldAttr> fields = getAs<StructType>(getType()).getFields();
  if (getFields().size() != fields.size())
    return emitOpError("needs a value for each field");
  for (auto [value, field] : llvm::zip(getFields(), fields))
    if (failed(verifyType(*this, "field", value.getType(), field.getType())))
      return failure();
  return success();
}

static LogicalResult verifyAtomic(Operation *op, Type type) {
  if (!isInteger(type) && !isA<PointerType, UnsafePointerType>(type))
    return op->emitOpError("needs an integer or a pointer, not ") << type;
  if (bitWidth(type) == 16)
    return op->emitOpError("cannot access 16 bits");
  return success();
}

LogicalResult AtomicLoadOp::verify() { return verifyAtomic(*this, getType()); }

LogicalResult AtomicStoreOp::verify() {
  return verifyAtomic(*this, getValue().getType());
}

LogicalResult AtomicUpdateOp::verify() {
  if (getKind() != AtomicKind::Swap && !isInteger(getType()))
    return emitOpError("needs an integer, not ") << getType();
  return verifyAtomic(*this, getType());
}

LogicalResult AtomicCasOp::verify() {
  return verifyAtomic(*this, getDesired().getType());
}

LogicalResult IndexAddrOp::verify() {
  return verifyType(*this, "element", getType().getElementType(),
                    sequenceElement(getBase().getType()));
}

LogicalResult SliceOp::verify() {
  Type base = getBase().getType();
  if (isA<StringType>(base) != isA<StringType>(getType()))
    return emitOpError("gives a string exactly if it slices one");
  if (getMax() && (!getHigh() || isA<StringType>(base)))
    return emitOpError("with max needs high, and cannot slice a string");
  return verifyType(*this, "element", sequenceElement(getType()),
                    sequenceElement(base));
}

LogicalResult AppendOp::verify() {
  if (getElements().empty())
    return emitOpError("needs one or more elements");
  for (Type type : getElements().getTypes())
    if (failed(verifyType(*this, "element", type, elementType(getType()))))
      return failure();
  return success();
}

static LogicalResult verifySource(Operation *op, Type target, Type source) {
  if (isA<StringType>(source) && isBytes(target))
    return success();
  return verifyType(op, "element", sequenceElement(source),
                    elementType(target));
}

LogicalResult AppendAllOp::verify() {
  return verifySource(*this, getType(), getSource().getType());
}

LogicalResult CopyOp::verify() {
  return verifySource(*this, getTarget().getType(), getSource().getType());
}

LogicalResult SliceToArrayOp::verify() {
  return verifyType(*this, "element", elementType(getSlice().getType()),
                    sequenceElement(getType()));
}

LogicalResult UnsafeSliceOp::verify() {
  return verifyType(*this, "element", elementType(getData().getType()),
                    sequenceElement(getType()));
}

LogicalResult UnsafeDataOp::verify() {
  return verifyType(*this, "element", elementType(getType()),
                    sequenceElement(getValue().getType()));
}

LogicalResult StringConcatOp::verify() {
  if (getParts().size() < 2)
    return emitOpError("needs two or more parts");
  return success();
}

static LogicalResult verifyText(Operation *op, Type type, bool borrowed) {
  if (isA<SliceType>(type) && !isBytes(type) && !isRunes(type))
    return op->emitOpError("needs bytes or runes, not ") << type;
  if (borrowed && !isBytes(type))
    return op->emitOpError("can borrow only bytes");
  return success();
}

LogicalResult StringFromOp::verify() {
  return verifyText(*this, getValue().getType(), getBorrowed());
}

LogicalResult StringToSliceOp::verify() {
  return verifyText(*this, getType(), getBorrowed());
}

LogicalResult MapRangeOp::verify() {
  Type map = getMap().getType();
  return verifyType(
      *this, "iterator", getType(),
      MapIteratorType::get(getContext(), keyType(map), elementType(map)));
}
