// Comparing and hashing values. See "Comparison operators" in the Go
// specification: parts are compared in order, until one differs.

#include "lib/Conversion/Support/Emitter.h"

#include "runtime/Base/Types.h"

using namespace mlir;

namespace gomlir::lowering {

static bool isBlank(go::FieldAttr field) { return field.getName() == "_"; }

bool isPlainMemory(StaticData &data, Type type) {
  if (auto array = go::getAs<go::ArrayType>(type))
    return array.getLength() == 0 ? go::isComparable(type)
                                  : isPlainMemory(data, array.getElementType());
  auto record = go::getAs<go::StructType>(type);
  if (!record)
    return go::isIntegerOrBoolean(type) ||
           go::isA<go::PointerType, go::UnsafePointerType, go::ChanType>(type);

  int64_t size = 0;
  for (go::FieldAttr field : record.getFields()) {
    if (isBlank(field) || !isPlainMemory(data, field.getType()))
      return false;
    size += data.layout(field.getType()).size;
  }
  return size == data.layout(type).size;
}

Value Emitter::dynamicTypeOfNonNil(Type interface, Value table) {
  if (!hasMethods(interface))
    return table;
  return loadScalar(ptrType, field(table, offsetof(rt::Itab, type)),
                    /*isInvariant=*/true);
}

Value Emitter::dynamicType(Type interface, Value table) {
  if (!hasMethods(interface))
    return table;
  auto load = [&] { return Parts{dynamicTypeOfNonNil(interface, table)}; };
  return when(notNull(table), load, table).front();
}

static Value equalInterfaces(Emitter &e, Type type, ValueRange lhs,
                             ValueRange rhs) {
  Value neitherNil =
      e.create<arith::AndIOp>(e.notNull(lhs[0]), e.notNull(rhs[0]));
  auto compare = [&] {
    Value dynamic = e.dynamicTypeOfNonNil(type, lhs[0]);
    Value sameType = e.same(dynamic, e.dynamicTypeOfNonNil(type, rhs[0]));
    return Parts{e.andThen(sameType, [&] {
      return e.create<gort::DataEqualOp>(dynamic, lhs[1], rhs[1]);
    })};
  };
  return e.when(neitherNil, compare, e.same(lhs[0], rhs[0])).front();
}

/// The bytes of strings are compared last, but before any later interface,
/// which could panic.
static Value equalStructs(Emitter &e, go::StructType type, ValueRange lhs,
                          ValueRange rhs) {
  Value result = e.flag(true);
  SmallVector<std::tuple<Type, ValueRange, ValueRange>> costly;
  auto compareCostly = [&] {
    for (auto [part, left, right] : std::exchange(costly, {}))
      result = e.andThen(result, [&] { return e.equal(part, left, right); });
  };

  size_t start = 0;
  for (go::FieldAttr field : type.getFields()) {
    Type part = field.getType();
    size_t count = e.countParts(part);
    ValueRange left = lhs.slice(start, count), right = rhs.slice(start, count);
    start += count;
    if (isBlank(field))
      continue;
    if (holds<go::StringType, go::InterfaceType>(part))
      costly.emplace_back(part, left, right);
    else
      result = e.create<arith::AndIOp>(result, e.equal(part, left, right));
    if (go::isA<go::StringType>(part))
      result = e.create<arith::AndIOp>(
          result, e.compare(Predicate::eq, left[1], right[1]));
    if (holds<go::InterfaceType>(part))
      compareCostly();
  }
  compareCostly();
  return result;
}

Value Emitter::equal(Type type, ValueRange lhs, ValueRange rhs) {
  if (lhs.empty())
    return flag(true);
  if (layout(type).livesInMemory) {
    if (isPlainMemory(data, type))
      return create<gossa::BytesEqualOp>(lhs[0], rhs[0],
                                         word(layout(type).size));
    return create<gossa::CallOp>(rewriter.getI1Type(), data.equalFunction(type),
                                 ValueRange{lhs[0], rhs[0]})
        .getResult(0);
  }
  if (auto array = go::getAs<go::ArrayType>(type))
    return equal(array.getElementType(), lhs, rhs);
  if (auto record = go::getAs<go::StructType>(type))
    return equalStructs(*this, record, lhs, rhs);
  if (go::isA<go::InterfaceType>(type))
    return equalInterfaces(*this, type, lhs, rhs);
  if (go::isA<go::StringType>(type))
    return andThen(compare(Predicate::eq, lhs[1], rhs[1]), [&] {
      return create<gossa::BytesEqualOp>(lhs[0], rhs[0], rhs[1]);
    });
  if (auto complex = go::getAs<ComplexType>(type)) {
    Value real = equal(complex.getElementType(), lhs[0], rhs[0]);
    Value imag = equal(complex.getElementType(), lhs[1], rhs[1]);
    return create<arith::AndIOp>(real, imag);
  }
  if (go::isA<FloatType>(type))
    return create<arith::CmpFOp>(arith::CmpFPredicate::OEQ, lhs[0], rhs[0]);
  if (go::isIntegerOrBoolean(type))
    return compare(Predicate::eq, lhs[0], rhs[0]);
  return same(lhs[0], rhs[0]);
}

Value Emitter::compare(go::Predicate predicate, Type type, ValueRange lhs,
                       ValueRange rhs) {
  using Float = arith::CmpFPredicate;
  struct Order {
    Predicate ofSigned, ofUnsigned;
    Float ofFloats;
  };
  // In the order of go::Predicate, from Lt on.
  static constexpr Order orders[] = {
      {Predicate::slt, Predicate::ult, Float::OLT},
      {Predicate::sle, Predicate::ule, Float::OLE},
      {Predicate::sgt, Predicate::ugt, Float::OGT},
      {Predicate::sge, Predicate::uge, Float::OGE}};

  if (predicate == go::Predicate::Eq)
    return equal(type, lhs, rhs);
  if (predicate == go::Predicate::Ne)
    return go::isIntegerOrBoolean(type) ? compare(Predicate::ne, lhs[0], rhs[0])
                                        : invert(equal(type, lhs, rhs));
  const Order &order = orders[llvm::to_underlying(predicate) -
                              llvm::to_underlying(go::Predicate::Lt)];
  if (go::isA<go::StringType>(type)) {
    Value sign = create<gort::StringCompareOp>(lhs[0], lhs[1], rhs[0], rhs[1]);
    return compare(order.ofSigned, sign, word(0));
  }
  if (go::isA<FloatType>(type))
    return create<arith::CmpFOp>(order.ofFloats, lhs[0], rhs[0]);
  return compare(go::isSigned(type) ? order.ofSigned : order.ofUnsigned, lhs[0],
                 rhs[0]);
}

/// The body of an equality function.
static Value equalInMemory(Emitter &e, Type type, Value lhs, Value rhs) {
  auto equalAt = [&](Type part, Value left, Value right) {
    Parts first = e.view(part, left);
    return e.equal(part, first, e.view(part, right));
  };
  if (!e.layout(type).livesInMemory || isPlainMemory(e.data, type))
    return equalAt(type, lhs, rhs);

  if (auto array = go::getAs<go::ArrayType>(type)) {
    int64_t stride = e.elementSize(array);
    Value length = e.word(array.getLength());
    auto test = [&](ValueRange index) {
      return e.andThen(e.compare(Predicate::ne, index[0], length), [&] {
        Value left = e.element(lhs, index[0], stride);
        return equalAt(array.getElementType(), left,
                       e.element(rhs, index[0], stride));
      });
    };
    auto step = [&](ValueRange index) {
      return Parts{e.create<arith::AddIOp>(index[0], e.word(1))};
    };
    Value reached = e.loop(e.word(0), test, step).front();
    return e.compare(Predicate::eq, reached, length);
  }

  Value result = e.flag(true);
  for (auto [field, offset] : llvm::zip(
           go::getAs<go::StructType>(type).getFields(), e.layout(type).offsets))
    if (!isBlank(field))
      result = e.andThen(result, [&] {
        Value left = e.field(lhs, offset);
        return equalAt(field.getType(), left, e.field(rhs, offset));
      });
  return result;
}

static Value hashInMemory(Emitter &e, Type type, Value address, Value seed) {
  int64_t size = e.layout(type).size;
  if (isPlainMemory(e.data, type)) {
    if (size == 4)
      return e.create<gort::Hash32Op>(address, seed);
    if (size == 8)
      return e.create<gort::Hash64Op>(address, seed);
    return e.create<gort::HashBytesOp>(address, seed, e.word(size));
  }
  if (go::isA<go::StringType>(type))
    return e.create<gort::HashStringOp>(address, seed);
  auto record = go::getAs<go::StructType>(type);
  if (!record)
    return e.create<gort::HashValueOp>(e.descriptor(type), address, seed);
  for (auto [field, offset] :
       llvm::zip(record.getFields(), e.layout(type).offsets))
    if (!isBlank(field))
      seed = hashInMemory(e, field.getType(), e.field(address, offset), seed);
  return seed;
}

/// Makes the function return what `build` gives for its two parameters.
static void defineBody(StaticData &data, gossa::FuncOp function, Type type,
                       Value (*build)(Emitter &, Type, Value, Value)) {
  IRRewriter rewriter(function.getContext());
  rewriter.setInsertionPointToEnd(&function.front());
  Emitter e(data, rewriter, function.getLoc());
  e.create<gossa::ReturnOp>(
      build(e, type, function.getArgument(0), function.getArgument(1)));
}

/// A type that is compared and hashed alike, so that they share functions.
static Type getRepresentative(StaticData &data, Type type) {
  if (!isPlainMemory(data, type))
    return go::isA<go::StructType>(type) ? type : go::underlying(type);
  MLIRContext *context = data.getContext();
  return go::ArrayType::get(context, data.layout(type).size,
                            IntegerType::get(context, 8));
}

StringAttr StaticData::equalFunction(Type type) {
  type = getRepresentative(*this, type);
  return intern("go:equal." + names.unique(type), [&](StringAttr symbol) {
    Type ptr = gossa::PtrType::get(getContext());
    auto signature = builder.getFunctionType({ptr, ptr}, builder.getI1Type());
    defineBody(*this, defineFunction(symbol, signature), type, equalInMemory);
  });
}

StringAttr StaticData::hashFunction(Type type) {
  // The message of a panic in `typehash` names the type.
  if (!holds<go::InterfaceType>(type))
    type = getRepresentative(*this, type);
  return intern("go:hash." + names.unique(type), [&](StringAttr symbol) {
    Type ptr = gossa::PtrType::get(getContext()), word = builder.getI64Type();
    auto signature = builder.getFunctionType({ptr, word}, word);
    defineBody(*this, defineFunction(symbol, signature), type, hashInMemory);
  });
}

} // namespace gomlir::lowering
