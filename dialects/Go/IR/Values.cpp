#include "dialects/Go/IR/Values.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace gomlir::go {

Location namedLocation(AllocOp variable) {
  if (StringAttr name = variable.getNameAttr())
    return NameLoc::get(name);
  return variable.getLoc();
}

AllocOp createFieldVariable(OpBuilder &builder, AllocOp variable,
                            unsigned index) {
  FieldAttr field =
      getAs<StructType>(elementType(variable.getType())).getFields()[index];
  auto part = AllocOp::create(builder, variable.getLoc(), field.getType());
  if (std::optional<StringRef> name = variable.getName())
    part.setNameAttr(builder.getStringAttr(*name + "." + field.getName()));
  return part;
}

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

bool mayGivePart(StringConcatOp concat) {
  return llvm::all_of(concat.getParts(), [](Value part) {
    return constantString(part).value_or("").empty();
  });
}

Value stripConversions(Value value) {
  while (auto convert = value.getDefiningOp<ConvertOp>()) {
    if (isNumeric(convert.getType()) || isNumeric(convert.getValue().getType()))
      break;
    value = convert.getValue();
  }
  return value;
}

/// An operand of the op that defines the first operand of `op`, if that is a
/// `Source`.
template <typename Source>
static Value operandOfSource(Operation *op, unsigned index) {
  auto source = op->getOperand(0).getDefiningOp<Source>();
  return source ? source->getOperand(index) : Value();
}

Value findEarlierValue(Operation *op) {
  Value earlier =
      TypeSwitch<Operation *, Value>(op)
          .Case([](ConvertOp op) { return stripConversions(op); })
          .Case([](FieldOp op) {
            return operandOfSource<StructOp>(op, op.getIndex());
          })
          .Case([](LenOp op) { return operandOfSource<SliceMakeOp>(op, 0); })
          .Case([](NotOp op) { return operandOfSource<NotOp>(op, 0); })
          .Case([](RealOp op) { return operandOfSource<ComplexOp>(op, 0); })
          .Case([](ImagOp op) { return operandOfSource<ComplexOp>(op, 1); })
          .Default(Value());
  if (!earlier || earlier == op->getResult(0) ||
      earlier.getType() != op->getResult(0).getType())
    return {};
  return earlier;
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
