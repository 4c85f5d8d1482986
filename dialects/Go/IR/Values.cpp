#include "dialects/Go/IR/Values.h"

using namespace mlir;

namespace gomlir::go {

bool isConstantOf(Attribute value, Type type) {
  if (auto integer = dyn_cast<IntegerAttr>(value))
    return isIntegerOrBoolean(type) &&
           integer.getType().isSignlessInteger(bitWidth(type));
  if (auto real = dyn_cast<FloatAttr>(value))
    return real.getType() == underlying(type);
  if (auto parts = dyn_cast<ArrayAttr>(value)) {
    auto complex = getAs<ComplexType>(type);
    return complex && parts.size() == 2 &&
           isConstantOf(parts[0], complex.getElementType()) &&
           isConstantOf(parts[1], complex.getElementType());
  }
  return isa<StringAttr>(value) && isA<StringType>(type);
}

std::optional<APSInt> constantInteger(Value value) {
  Type type = value.getType();
  if (auto constant = value.getDefiningOp<ConstantOp>()) {
    if (auto integer = dyn_cast<IntegerAttr>(constant.getValue()))
      return APSInt(integer.getValue(), !isSigned(type));
  } else if (value.getDefiningOp<ZeroOp>() && isIntegerOrBoolean(type)) {
    return APSInt(bitWidth(type), !isSigned(type));
  }
  return std::nullopt;
}

std::optional<int64_t> constantLength(Value value) {
  std::optional<APSInt> integer = constantInteger(value);
  if (!integer || integer->isNegative())
    return std::nullopt;
  return integer->tryExtValue();
}

std::optional<StringRef> constantString(Value value) {
  if (auto constant = value.getDefiningOp<ConstantOp>()) {
    if (auto text = dyn_cast<StringAttr>(constant.getValue()))
      return text.getValue();
  } else if (value.getDefiningOp<ZeroOp>() &&
             isA<StringType>(value.getType())) {
    return StringRef();
  }
  return std::nullopt;
}

Value stripConversions(Value value) {
  while (auto convert = value.getDefiningOp<ConvertOp>()) {
    if (isNumeric(convert.getType()) || isNumeric(convert.getValue().getType()))
      break;
    value = convert.getValue();
  }
  return value;
}

bool isNeverNil(Value value) {
  Operation *source = stripConversions(value).getDefiningOp();
  if (auto convert = dyn_cast_if_present<IfaceConvertOp>(source))
    return isNeverNil(convert.getValue());
  return isa_and_present<AllocOp, AddressOfOp, FieldAddrOp, IndexAddrOp,
                         ClosureOp, IfaceMakeOp, MapMakeOp, MapSlotOp,
                         ChanMakeOp, SliceMakeOp>(source);
}

bool holdsInterface(Type type) {
  if (auto array = getAs<ArrayType>(type))
    return holdsInterface(array.getElementType());
  if (auto record = getAs<StructType>(type))
    return llvm::any_of(record.getFields(), [](FieldAttr field) {
      return holdsInterface(field.getType());
    });
  return isA<InterfaceType>(type);
}

Type fieldType(Type type, unsigned index) {
  auto record = getAs<StructType>(type);
  if (!record || index >= record.getFields().size())
    return {};
  return record.getFields()[index].getType();
}

bool includesMethods(InterfaceType type, InterfaceType subset) {
  return llvm::all_of(subset.getMethods(), [&](MethodAttr method) {
    return llvm::is_contained(type.getMethods(), method);
  });
}

} // namespace gomlir::go
