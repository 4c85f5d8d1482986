// Constants, operators and conversions. Go defines what LLVM leaves undefined,
// so no result here is poison.

#include "lib/Conversion/GoToGoSSA/Patterns.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;

namespace gomlir::lowering::to_gossa {

static Parts lowerConstant(go::ConstantOp op, Emitter &e) {
  auto number = [&](Attribute value) -> Value {
    return e.create<arith::ConstantOp>(cast<TypedAttr>(value));
  };
  if (auto text = dyn_cast<StringAttr>(op.getValue()))
    return e.string(text);
  if (auto pair = dyn_cast<ArrayAttr>(op.getValue()))
    return {number(pair[0]), number(pair[1])};
  return {number(op.getValue())};
}

static Parts lowerZero(go::ZeroOp op, Emitter &e) {
  return e.zero(op.getType());
}

/// An operator that treats the parts of a complex number separately.
template <typename Op, typename OnIntegers, typename OnFloats = OnIntegers>
static Parts lowerPartwise(Op op, Emitter &e) {
  Parts lhs = e.parts(op.getLhs()), results;
  for (auto [left, right] : llvm::zip_equal(lhs, e.parts(op.getRhs())))
    results.push_back(isa<FloatType>(left.getType())
                          ? Value(e.create<OnFloats>(left, right))
                          : Value(e.create<OnIntegers>(left, right)));
  return results;
}

static Parts lowerMul(go::MulOp op, Emitter &e) {
  if (!go::isA<ComplexType>(op.getType()))
    return lowerPartwise<go::MulOp, arith::MulIOp, arith::MulFOp>(op, e);

  // gc multiplies complex64 numbers in double precision.
  Parts operands = e.parts(op->getOperands());
  Parts x = e.resizeFloats(operands, e.rewriter.getF64Type());
  Parts products;
  for (auto [i, j] : {std::pair(0, 2), {1, 3}, {0, 3}, {1, 2}})
    products.push_back(e.create<arith::MulFOp>(x[i], x[j]));
  Parts results{e.create<arith::SubFOp>(products[0], products[1]),
                e.create<arith::AddFOp>(products[2], products[3])};
  return e.resizeFloats(results, operands[0].getType());
}

template <typename Op>
static Value lowerDivision(Op op, Emitter &e) {
  constexpr bool isQuotient = std::is_same_v<Op, go::DivOp>;
  using Signed = std::conditional_t<isQuotient, arith::DivSIOp, arith::RemSIOp>;
  using Unsigned =
      std::conditional_t<isQuotient, arith::DivUIOp, arith::RemUIOp>;

  Value lhs = e.scalar(op.getLhs()), rhs = e.scalar(op.getRhs());
  Type type = lhs.getType();
  if (isa<FloatType>(type))
    return e.create<arith::DivFOp>(lhs, rhs);
  auto constant = rhs.getDefiningOp<arith::ConstantIntOp>();
  if (!constant || constant.value() == 0)
    e.create<gossa::CheckDivisorOp>(rhs);
  if (!go::isSigned(op.getType()))
    return e.create<Unsigned>(lhs, rhs);
  if (constant && constant.value() != -1)
    return e.create<Signed>(lhs, rhs);

  // The least integer divided by -1 wraps around, where the processor traps.
  Value byMinusOne = e.integer(type, 0);
  if (isQuotient)
    byMinusOne = e.create<arith::SubIOp>(byMinusOne, lhs);
  auto divide = [&] { return Parts{e.create<Signed>(lhs, rhs)}; };
  return e
      .when(e.compare(Predicate::ne, rhs, e.integer(type, -1)), divide,
            byMinusOne)
      .front();
}

template <typename Op>
static Value lowerShift(Op op, Emitter &e) {
  Value value = e.scalar(op.getLhs()), count = e.scalar(op.getRhs());
  Type type = value.getType();
  int64_t width = type.getIntOrFloatBitWidth();
  auto shift = [&](Value by) -> Value {
    if (std::is_same_v<Op, go::ShlOp>)
      return e.create<arith::ShLIOp>(value, by);
    if (go::isSigned(op.getType()))
      return e.create<arith::ShRSIOp>(value, by);
    return e.create<arith::ShRUIOp>(value, by);
  };
  if (auto constant = count.getDefiningOp<arith::ConstantIntOp>())
    if (constant.value() >= 0 && constant.value() < width)
      return shift(e.integer(type, constant.value()));

  if (go::isSigned(op.getRhs().getType()))
    e.create<gossa::CheckShiftOp>(count);
  Value isShort =
      e.compare(Predicate::ult, count, e.integer(count.getType(), width));
  count = e.resize(count, type, /*isSigned=*/false);
  if (std::is_same_v<Op, go::ShrOp> && go::isSigned(op.getType()))
    return shift(e.select(isShort, count, e.integer(type, width - 1)));
  Value shifted = shift(count);
  return e.select(isShort, shifted, e.integer(type, 0));
}

template <typename Op, typename Signed, typename Unsigned, typename Float>
static Parts lowerExtreme(Op op, Emitter &e) {
  return go::isSigned(op.getType()) ? lowerPartwise<Op, Signed>(op, e)
                                    : lowerPartwise<Op, Unsigned, Float>(op, e);
}

static Parts lowerNeg(go::NegOp op, Emitter &e) {
  Parts results = e.parts(op.getValue());
  for (Value &part : results)
    part = isa<FloatType>(part.getType())
               ? Value(e.create<arith::NegFOp>(part))
               : e.create<arith::SubIOp>(e.integer(part.getType(), 0), part);
  return results;
}

static Value lowerNot(go::NotOp op, Emitter &e) {
  return e.invert(e.scalar(op.getValue()));
}

static Value lowerIsNil(go::IsNilOp op, Emitter &e) {
  return e.isNull(e.scalar(op.getValue()));
}

/// As gc does, which decides the results that are out of range.
static Value convertFloatToInteger(Emitter &e, Value value, Type type,
                                   bool isSigned) {
  unsigned width = type.getIntOrFloatBitWidth();
  bool isWide = width == 64 || (width == 32 && !isSigned);
  Value result = e.create<gossa::FloatToIntOp>(
      e.rewriter.getIntegerType(isWide ? 64 : 32), value,
      /*is_unsigned=*/width == 64 && !isSigned);
  return e.resize(result, type, isSigned);
}

static Value convertScalar(Emitter &e, Value value, bool wasSigned, Type type,
                           bool isSigned) {
  Type from = value.getType();
  if (from == type)
    return value;
  if (from == e.ptrType)
    return e.create<gossa::PtrToIntOp>(value);
  if (type == e.ptrType)
    return e.create<gossa::IntToPtrOp>(value);
  if (isa<IntegerType>(from) && isa<IntegerType>(type))
    return e.resize(value, type, wasSigned);
  if (isa<IntegerType>(from))
    return wasSigned ? Value(e.create<arith::SIToFPOp>(type, value))
                     : e.create<arith::UIToFPOp>(type, value);
  if (isa<IntegerType>(type))
    return convertFloatToInteger(e, value, type, isSigned);
  return e.resizeFloats(value, type).front();
}

static Parts lowerConvert(go::ConvertOp op, Emitter &e) {
  Parts parts = e.parts(op.getValue());
  for (auto [part, type] : llvm::zip_equal(parts, e.partTypes(op.getType())))
    part = convertScalar(e, part, go::isSigned(op.getValue().getType()), type,
                         go::isSigned(op.getType()));
  return parts;
}

static Parts lowerComplex(go::ComplexOp op, Emitter &e) {
  return e.parts(op->getOperands());
}

template <typename Op, unsigned Index>
static Value lowerPart(Op op, Emitter &e) {
  return e.parts(op.getValue())[Index];
}

static Parts addWithCarry(Emitter &e, ValueRange x) {
  auto first = e.create<arith::AddUIExtendedOp>(x[0], x[1]);
  auto second = e.create<arith::AddUIExtendedOp>(first.getSum(), x[2]);
  Value carry =
      e.create<arith::OrIOp>(first.getOverflow(), second.getOverflow());
  return {second.getSum(), e.resize(carry, e.wordType, /*isSigned=*/false)};
}

static Parts subtractWithBorrow(Emitter &e, ValueRange x) {
  Value first = e.create<arith::SubIOp>(x[0], x[1]);
  Value borrow = e.compare(Predicate::ult, x[0], x[1]);
  borrow =
      e.create<arith::OrIOp>(borrow, e.compare(Predicate::ult, first, x[2]));
  return {e.create<arith::SubIOp>(first, x[2]),
          e.resize(borrow, e.wordType, /*isSigned=*/false)};
}

static Parts lowerIntrinsic(go::IntrinsicOp op, Emitter &e) {
  Parts x = e.parts(op.getArgs());
  switch (op.getKind()) {
  case go::Intrinsic::Sqrt:
    return {e.create<math::SqrtOp>(x[0])};
  case go::Intrinsic::Floor:
    return {e.create<math::FloorOp>(x[0])};
  case go::Intrinsic::Ceil:
    return {e.create<math::CeilOp>(x[0])};
  case go::Intrinsic::Trunc:
    return {e.create<math::TruncOp>(x[0])};
  case go::Intrinsic::RoundToEven:
    return {e.create<math::RoundEvenOp>(x[0])};
  case go::Intrinsic::FMA:
    return {e.create<math::FmaOp>(x[0], x[1], x[2])};
  case go::Intrinsic::Abs:
    return {e.create<math::AbsFOp>(x[0])};
  case go::Intrinsic::Copysign:
    return {e.create<math::CopySignOp>(x[0], x[1])};
  case go::Intrinsic::LeadingZeros:
    return {e.create<math::CountLeadingZerosOp>(x[0])};
  case go::Intrinsic::TrailingZeros:
    return {e.create<math::CountTrailingZerosOp>(x[0])};
  case go::Intrinsic::OnesCount:
    return {e.create<math::CtPopOp>(x[0])};
  case go::Intrinsic::Mul64: {
    auto product = e.create<arith::MulUIExtendedOp>(x[0], x[1]);
    return {product.getHigh(), product.getLow()};
  }
  case go::Intrinsic::Add64:
    return addWithCarry(e, x);
  case go::Intrinsic::Sub64:
    return subtractWithBorrow(e, x);
  }
  llvm_unreachable("unknown intrinsic");
}

/// Upstream's canonicalisation of branches selects between Go values.
static Parts lowerSelect(arith::SelectOp op, Emitter &e) {
  Parts results = e.parts(op.getTrueValue());
  for (auto [part, other] :
       llvm::zip_equal(results, e.parts(op.getFalseValue())))
    part = e.select(op.getCondition(), part, other);
  return results;
}

void addArithmeticLowerings(Lowerings &lowerings) {
  lowerings.add(lowerConstant);
  lowerings.add(lowerZero);
  lowerings.add(lowerPartwise<go::AddOp, arith::AddIOp, arith::AddFOp>);
  lowerings.add(lowerPartwise<go::SubOp, arith::SubIOp, arith::SubFOp>);
  lowerings.add(lowerPartwise<go::AndOp, arith::AndIOp>);
  lowerings.add(lowerPartwise<go::OrOp, arith::OrIOp>);
  lowerings.add(lowerPartwise<go::XorOp, arith::XOrIOp>);
  lowerings.add(lowerMul);
  lowerings.add(lowerDivision<go::DivOp>, [](go::DivOp op) {
    return !go::isA<ComplexType>(op.getType());
  });
  lowerings.add(lowerDivision<go::RemOp>);
  lowerings.add(lowerShift<go::ShlOp>);
  lowerings.add(lowerShift<go::ShrOp>);
  lowerings.add(lowerExtreme<go::MinOp, arith::MinSIOp, arith::MinUIOp,
                             arith::MinimumFOp>,
                [](go::MinOp op) { return go::isNumeric(op.getType()); });
  lowerings.add(lowerExtreme<go::MaxOp, arith::MaxSIOp, arith::MaxUIOp,
                             arith::MaximumFOp>,
                [](go::MaxOp op) { return go::isNumeric(op.getType()); });
  lowerings.add(lowerNeg);
  lowerings.add(lowerNot);
  lowerings.add(lowerCmp);
  lowerings.add(lowerIsNil);
  lowerings.add(lowerConvert);
  lowerings.add(lowerComplex);
  lowerings.add(lowerPart<go::RealOp, 0>);
  lowerings.add(lowerPart<go::ImagOp, 1>);
  lowerings.add(lowerIntrinsic);
  lowerings.add(lowerSelect, [](arith::SelectOp op) {
    return !gossa::isScalar(op.getType());
  });
}

} // namespace gomlir::lowering::to_gossa
