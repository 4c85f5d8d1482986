// Folders. Floats are left to LLVM, which knows each target's NaNs.
//
// A folder gives a constant or an operand, and never a value from further back:
// `sccp` would not look again when it learns more about that value. Such rules
// are in `findEarlierValue`.

#include "dialects/Go/IR/Values.h"

using namespace mlir;
using namespace gomlir::go;

static Attribute integerOf(Type type, const APInt &value) {
  return IntegerAttr::get(
      IntegerType::get(type.getContext(), value.getBitWidth()), value);
}

static Attribute lengthOf(Type type, uint64_t length) {
  return integerOf(type, APInt(64, length));
}

static Attribute zeroOf(Type type) {
  if (isIntegerOrBoolean(type))
    return integerOf(type, APInt::getZero(bitWidth(type)));
  return ZeroAttr::get(type.getContext());
}

static std::optional<APSInt> integerIn(Attribute attribute, Value operand) {
  auto integer = dyn_cast_if_present<IntegerAttr>(attribute);
  if (!integer)
    return std::nullopt;
  return APSInt(integer.getValue(), !isSigned(operand.getType()));
}

static std::optional<StringRef> stringIn(Attribute attribute, Value operand) {
  if (auto text = dyn_cast_if_present<StringAttr>(attribute))
    return text.getValue();
  if (isa_and_present<ZeroAttr>(attribute) &&
      isA<StringType>(operand.getType()))
    return StringRef();
  return std::nullopt;
}

static bool equals(Attribute attribute, uint64_t value) {
  auto integer = dyn_cast_if_present<IntegerAttr>(attribute);
  return integer && integer.getValue() == value;
}

using Operator = function_ref<APInt(const APSInt &, const APSInt &)>;

static OpFoldResult foldIntegers(Operation *op, ArrayRef<Attribute> operands,
                                 Operator apply) {
  std::optional<APSInt> lhs = integerIn(operands[0], op->getOperand(0));
  std::optional<APSInt> rhs = integerIn(operands[1], op->getOperand(1));
  if (!lhs || !rhs)
    return {};
  return integerOf(op->getResult(0).getType(), apply(*lhs, *rhs));
}

OpFoldResult ConstantOp::fold(FoldAdaptor) { return getValue(); }

OpFoldResult ZeroOp::fold(FoldAdaptor) { return zeroOf(getType()); }

OpFoldResult AddOp::fold(FoldAdaptor adaptor) {
  if (equals(adaptor.getRhs(), 0))
    return getLhs();
  if (equals(adaptor.getLhs(), 0))
    return getRhs();
  return foldIntegers(*this, adaptor.getOperands(), std::plus<APSInt>());
}

OpFoldResult SubOp::fold(FoldAdaptor adaptor) {
  if (equals(adaptor.getRhs(), 0))
    return getLhs();
  return foldIntegers(*this, adaptor.getOperands(), std::minus<APSInt>());
}

OpFoldResult MulOp::fold(FoldAdaptor adaptor) {
  if (equals(adaptor.getRhs(), 1))
    return getLhs();
  return foldIntegers(*this, adaptor.getOperands(), std::multiplies<APSInt>());
}

OpFoldResult DivOp::fold(FoldAdaptor adaptor) {
  if (equals(adaptor.getRhs(), 0))
    return {};
  return foldIntegers(*this, adaptor.getOperands(), std::divides<APSInt>());
}

OpFoldResult RemOp::fold(FoldAdaptor adaptor) {
  if (equals(adaptor.getRhs(), 0))
    return {};
  return foldIntegers(*this, adaptor.getOperands(), std::modulus<APSInt>());
}

OpFoldResult AndOp::fold(FoldAdaptor adaptor) {
  if (equals(adaptor.getLhs(), 0) || equals(adaptor.getRhs(), 0))
    return zeroOf(getType());
  return foldIntegers(*this, adaptor.getOperands(), std::bit_and<APSInt>());
}

OpFoldResult OrOp::fold(FoldAdaptor adaptor) {
  if (equals(adaptor.getRhs(), 0))
    return getLhs();
  return foldIntegers(*this, adaptor.getOperands(), std::bit_or<APSInt>());
}

// `x ^ 0` stays: it is how programs hide a pointer from escape analysis.
OpFoldResult XorOp::fold(FoldAdaptor adaptor) {
  return foldIntegers(*this, adaptor.getOperands(), std::bit_xor<APSInt>());
}

OpFoldResult MinOp::fold(FoldAdaptor adaptor) {
  return foldIntegers(
      *this, adaptor.getOperands(),
      [](const APSInt &lhs, const APSInt &rhs) { return std::min(lhs, rhs); });
}

OpFoldResult MaxOp::fold(FoldAdaptor adaptor) {
  return foldIntegers(
      *this, adaptor.getOperands(),
      [](const APSInt &lhs, const APSInt &rhs) { return std::max(lhs, rhs); });
}

static OpFoldResult foldShift(Operation *op, ArrayRef<Attribute> operands) {
  std::optional<APSInt> count = integerIn(operands[1], op->getOperand(1));
  if (!count || count->isNegative())
    return {};
  if (count->isZero())
    return op->getOperand(0);
  return foldIntegers(op, operands, [&](const APSInt &lhs, const APSInt &rhs) {
    auto bits = static_cast<unsigned>(rhs.getLimitedValue(lhs.getBitWidth()));
    return isa<ShlOp>(op) ? lhs << bits : lhs >> bits;
  });
}

OpFoldResult ShlOp::fold(FoldAdaptor adaptor) {
  return foldShift(*this, adaptor.getOperands());
}

OpFoldResult ShrOp::fold(FoldAdaptor adaptor) {
  return foldShift(*this, adaptor.getOperands());
}

OpFoldResult NegOp::fold(FoldAdaptor adaptor) {
  std::optional<APSInt> value = integerIn(adaptor.getValue(), getValue());
  return value ? integerOf(getType(), -*value) : OpFoldResult();
}

OpFoldResult NotOp::fold(FoldAdaptor adaptor) {
  std::optional<APSInt> value = integerIn(adaptor.getValue(), getValue());
  return value ? integerOf(getType(), ~*value) : OpFoldResult();
}

/// `order` is negative, zero or positive as the left is less, equal or greater.
static bool holds(Predicate predicate, int order) {
  switch (predicate) {
  case Predicate::Eq:
    return order == 0;
  case Predicate::Ne:
    return order != 0;
  case Predicate::Lt:
    return order < 0;
  case Predicate::Le:
    return order <= 0;
  case Predicate::Gt:
    return order > 0;
  case Predicate::Ge:
    return order >= 0;
  }
  llvm_unreachable("unknown predicate");
}

OpFoldResult CmpOp::fold(FoldAdaptor adaptor) {
  auto answer = [&](int order) {
    return BoolAttr::get(getContext(), holds(getPredicate(), order));
  };
  if (auto lhs = integerIn(adaptor.getLhs(), getLhs()))
    if (auto rhs = integerIn(adaptor.getRhs(), getRhs()))
      return answer(APSInt::compareValues(*lhs, *rhs));
  if (auto lhs = stringIn(adaptor.getLhs(), getLhs()))
    if (auto rhs = stringIn(adaptor.getRhs(), getRhs()))
      return answer(lhs->compare(*rhs));
  Type type = getLhs().getType();
  if (getLhs() == getRhs() &&
      (isIntegerOrBoolean(type) || isA<PointerType>(type)))
    return answer(0);
  return {};
}

OpFoldResult IsNilOp::fold(FoldAdaptor adaptor) {
  if (isa_and_present<ZeroAttr>(adaptor.getValue()))
    return BoolAttr::get(getContext(), true);
  if (isNeverNil(getValue()))
    return BoolAttr::get(getContext(), false);
  return {};
}

OpFoldResult ConvertOp::fold(FoldAdaptor adaptor) {
  Type from = getValue().getType();
  // To a float of the same type, a conversion is there to round.
  if (from == getType() && !isA<FloatType, ComplexType>(from))
    return getValue();
  if (auto value = integerIn(adaptor.getValue(), getValue());
      value && isIntegerOrBoolean(getType()))
    return integerOf(getType(), value->extOrTrunc(bitWidth(getType())));
  if (isa_and_present<ZeroAttr>(adaptor.getValue()))
    return zeroOf(getType());
  if (adaptor.getValue() && underlying(from) == underlying(getType()))
    return adaptor.getValue();
  return {};
}

OpFoldResult FieldOp::fold(FoldAdaptor adaptor) {
  if (isa_and_present<ZeroAttr>(adaptor.getValue()))
    return zeroOf(getType());
  return {};
}

/// The length and the capacity of a slice that spans a whole array.
static OpFoldResult foldWholeArray(Value value, Type type) {
  auto slice = value.getDefiningOp<SliceOp>();
  if (!slice || slice.getNumOperands() != 1 ||
      !isA<PointerType>(slice.getBase().getType()))
    return {};
  auto array = getAs<ArrayType>(elementType(slice.getBase().getType()));
  return lengthOf(type, array.getLength());
}

OpFoldResult LenOp::fold(FoldAdaptor adaptor) {
  if (isa_and_present<ZeroAttr>(adaptor.getValue()))
    return zeroOf(getType());
  if (auto text = stringIn(adaptor.getValue(), getValue()))
    return lengthOf(getType(), text->size());
  return foldWholeArray(getValue(), getType());
}

OpFoldResult CapOp::fold(FoldAdaptor adaptor) {
  if (isa_and_present<ZeroAttr>(adaptor.getValue()))
    return zeroOf(getType());
  return foldWholeArray(getValue(), getType());
}
