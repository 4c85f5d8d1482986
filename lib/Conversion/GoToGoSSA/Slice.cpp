// Indexing and slicing, and the built-in functions that allocate nothing.

#include "lib/Conversion/GoToGoSSA/Patterns.h"

using namespace mlir;

namespace gomlir::lowering::to_gossa {
namespace {

/// A slice, a string or a pointer to an array, seen alike.
struct Sequence {
  Sequence(Emitter &e, Value base);

  Value data, length, capacity;
  int64_t stride = 1;
  bool isSlice = false;
};

} // namespace

Sequence::Sequence(Emitter &e, Value base) {
  Type type = base.getType();
  Parts parts = e.parts(base);
  data = parts[0];
  if (go::isA<go::PointerType>(type)) {
    auto array = go::getAs<go::ArrayType>(go::elementType(type));
    length = capacity = e.word(array.getLength());
    stride = e.elementSize(array);
    return;
  }
  length = parts[1];
  capacity = parts.back();
  isSlice = go::isA<go::SliceType>(type);
  if (isSlice)
    stride = e.elementSize(type);
}

/// Gives the index as a word, once it is checked against `limit`.
static Value check(Emitter &e, gossa::Bound kind, Value index, Value limit) {
  Value word = e.widen(index);
  auto known = word.getDefiningOp<arith::ConstantIntOp>();
  auto bound = limit.getDefiningOp<arith::ConstantIntOp>();
  if (!known || !bound || known.value() < 0 || known.value() >= bound.value())
    e.create<gossa::CheckBoundsOp>(kind, word, limit,
                                   !go::isSigned(index.getType()));
  return word;
}

static Value getElementAddress(Emitter &e, Value base, Value index) {
  Sequence sequence(e, base);
  return e.element(sequence.data,
                   check(e, gossa::Bound::Index, index, sequence.length),
                   sequence.stride);
}

static Value lowerIndexAddr(go::IndexAddrOp op, Emitter &e) {
  return getElementAddress(e, op.getBase(), op.getIndex());
}

static Value lowerStringIndex(go::StringIndexOp op, Emitter &e) {
  return e.loadScalar(e.rewriter.getI8Type(),
                      getElementAddress(e, op.getString(), op.getIndex()));
}

static Parts lowerSlice(go::SliceOp op, Emitter &e) {
  using enum gossa::Bound;
  Sequence base(e, op.getBase());
  Value max = base.capacity, high = base.length;
  if (op.getMax())
    max =
        check(e, base.isSlice ? MaxToCapacity : MaxToLength, op.getMax(), max);
  if (op.getHigh()) {
    gossa::Bound kind = base.isSlice ? HighToCapacity : HighToLength;
    high = check(e, op.getMax() ? HighToMax : kind, op.getHigh(), max);
  }

  Parts result{base.data, high, max};
  bool isString = go::isA<go::StringType>(op.getType());
  if (op.getLow()) {
    Value low =
        check(e, op.getMax() ? FullLowToHigh : LowToHigh, op.getLow(), high);
    auto flags =
        arith::IntegerOverflowFlags::nuw | arith::IntegerOverflowFlags::nsw;
    result[1] = e.create<arith::SubIOp>(high, low, flags);
    result[2] = isString ? result[1] : e.create<arith::SubIOp>(max, low, flags);
    // An empty result must not point past the end, at the next object.
    Value zero = e.word(0);
    Value isEmpty = e.compare(Predicate::eq, result[2], zero);
    result[0] = e.element(base.data, e.select(isEmpty, zero, low), base.stride);
  }
  if (isString)
    result.pop_back();
  return result;
}

static Value lowerSliceToArray(go::SliceToArrayOp op, Emitter &e) {
  Parts slice = e.parts(op.getSlice());
  auto array = go::getAs<go::ArrayType>(go::elementType(op.getType()));
  e.create<gossa::CheckBoundsOp>(gossa::Bound::ArrayToLength,
                                 e.word(array.getLength()), slice[1]);
  return slice[0];
}

static Value lowerLen(go::LenOp op, Emitter &e) {
  Parts parts = e.parts(op.getValue());
  if (!go::isA<go::MapType>(op.getValue().getType()))
    return parts[1];
  auto count = [&] { return Parts{e.loadScalar(e.wordType, parts[0])}; };
  Value zero = e.word(0);
  return e.when(e.notNull(parts[0]), count, zero).front();
}

static Value lowerCap(go::CapOp op, Emitter &e) {
  return e.parts(op.getValue())[2];
}

static Value lowerUnsafeData(go::UnsafeDataOp op, Emitter &e) {
  return e.scalar(op.getValue());
}

static Value lowerCopy(go::CopyOp op, Emitter &e) {
  const go::Layout &element =
      e.layout(go::elementType(op.getTarget().getType()));
  Parts target = e.parts(op.getTarget()), source = e.parts(op.getSource());
  Value count = e.create<arith::MinSIOp>(target[1], source[1]);
  e.create<gossa::CopyOp>(target[0], source[0], e.scale(count, element.size),
                          element.hasPointers());
  return count;
}

static void lowerClear(go::ClearOp op, Emitter &e) {
  const go::Layout &element =
      e.layout(go::elementType(op.getValue().getType()));
  Parts slice = e.parts(op.getValue());
  e.create<gossa::ClearOp>(slice[0], e.scale(slice[1], element.size),
                           element.hasPointers());
}

void addSliceLowerings(Lowerings &lowerings) {
  lowerings.add(lowerIndexAddr);
  lowerings.add(lowerStringIndex);
  lowerings.add(lowerSlice);
  lowerings.add(lowerSliceToArray);
  lowerings.add(lowerLen, [](go::LenOp op) { return !isOn<go::ChanType>(op); });
  lowerings.add(lowerCap, isOn<go::SliceType>);
  lowerings.add(lowerUnsafeData);
  lowerings.add(lowerCopy);
  lowerings.add(lowerClear, isOn<go::SliceType>);
}

} // namespace gomlir::lowering::to_gossa
