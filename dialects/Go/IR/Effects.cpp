// The effects of the ops whose operands decide whether they can panic.

#include "dialects/Go/IR/Layout.h"
#include "dialects/Go/IR/Values.h"

using namespace mlir;
using namespace gomlir::go;

using Effects = SmallVectorImpl<MemoryEffects::EffectInstance>;

static void addRead(Effects &effects) {
  effects.emplace_back(MemoryEffects::Read::get());
}

static void addPanicUnless(bool safe, Effects &effects) {
  if (safe)
    return;
  addRead(effects);
  effects.emplace_back(MemoryEffects::Write::get(), PanicResource::get());
}

static void addAllocation(Operation *op, Effects &effects) {
  effects.emplace_back(MemoryEffects::Allocate::get(), op->getOpResult(0));
}

static Speculation::Speculatability speculatableIf(bool pure) {
  return pure ? Speculation::Speculatable : Speculation::NotSpeculatable;
}

static bool isSafeDivisor(Value divisor) {
  std::optional<APSInt> constant = constantInteger(divisor);
  return !isInteger(divisor.getType()) || (constant && !constant->isZero());
}

static bool isSafeCount(Value count) {
  return !isSigned(count.getType()) || constantLength(count);
}

/// Whether a value is a constant from zero up to and including `limit`.
static bool isAtMost(Value value, int64_t limit) {
  std::optional<int64_t> constant = constantLength(value);
  return constant && *constant <= limit;
}

/// Whether a slice or a channel of this capacity is never too large to ask for.
static bool isSafeCapacity(Value capacity, Type type) {
  return isAtMost(capacity, 1 << 16) &&
         Layouts().of(elementType(type)).size <= 1 << 16;
}

void DivOp::getEffects(Effects &effects) {
  addPanicUnless(isSafeDivisor(getRhs()), effects);
}

Speculation::Speculatability DivOp::getSpeculatability() {
  return speculatableIf(isSafeDivisor(getRhs()));
}

void RemOp::getEffects(Effects &effects) {
  addPanicUnless(isSafeDivisor(getRhs()), effects);
}

Speculation::Speculatability RemOp::getSpeculatability() {
  return speculatableIf(isSafeDivisor(getRhs()));
}

void ShlOp::getEffects(Effects &effects) {
  addPanicUnless(isSafeCount(getRhs()), effects);
}

Speculation::Speculatability ShlOp::getSpeculatability() {
  return speculatableIf(isSafeCount(getRhs()));
}

void ShrOp::getEffects(Effects &effects) {
  addPanicUnless(isSafeCount(getRhs()), effects);
}

Speculation::Speculatability ShrOp::getSpeculatability() {
  return speculatableIf(isSafeCount(getRhs()));
}

void CmpOp::getEffects(Effects &effects) {
  addPanicUnless(!holdsInterface(getLhs().getType()), effects);
}

Speculation::Speculatability CmpOp::getSpeculatability() {
  return speculatableIf(!holdsInterface(getLhs().getType()));
}

void LenOp::getEffects(Effects &effects) {
  Type type = getValue().getType();
  if (isA<MapType, ChanType>(type))
    addRead(effects);
  // Other goroutines change a channel's length without any write of ours.
  if (isA<ChanType>(type))
    effects.emplace_back(MemoryEffects::Write::get());
}

Speculation::Speculatability LenOp::getSpeculatability() {
  return speculatableIf(isA<SliceType, StringType>(getValue().getType()));
}

void NilCheckOp::getEffects(Effects &effects) {
  addPanicUnless(isNeverNil(getValue()), effects);
}

void IndexAddrOp::getEffects(Effects &effects) {
  Type base = getBase().getType();
  auto array =
      isA<PointerType>(base) ? getAs<ArrayType>(elementType(base)) : nullptr;
  addPanicUnless(array && isAtMost(getIndex(), array.getLength() - 1), effects);
}

void SliceOp::getEffects(Effects &effects) {
  addPanicUnless(getNumOperands() == 1, effects);
}

void SliceMakeOp::getEffects(Effects &effects) {
  addAllocation(*this, effects);
  addPanicUnless(
      isSafeCapacity(getCapacity(), getType()) &&
          isAtMost(getLength(), constantLength(getCapacity()).value_or(0)),
      effects);
}

void SliceToArrayOp::getEffects(Effects &effects) {
  auto array = getAs<ArrayType>(elementType(getType()));
  addPanicUnless(array && array.getLength() == 0, effects);
}

void UnsafeSliceOp::getEffects(Effects &effects) {
  addPanicUnless(isAtMost(getLength(), 0), effects);
}

void StringIndexOp::getEffects(Effects &effects) {
  auto length =
      static_cast<int64_t>(constantString(getString()).value_or("").size());
  addPanicUnless(isAtMost(getIndex(), length - 1), effects);
}

void ChanMakeOp::getEffects(Effects &effects) {
  addAllocation(*this, effects);
  addPanicUnless(isSafeCapacity(getCapacity(), getType()), effects);
}

void MapLookupOp::getEffects(Effects &effects) {
  addRead(effects);
  addPanicUnless(!holdsInterface(getKey().getType()), effects);
}

void IfaceAssertOp::getEffects(Effects &effects) {
  addPanicUnless(false, effects);
}
