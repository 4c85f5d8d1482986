// Making and growing slices.

#include "lib/Conversion/GoToGoRT/Patterns.h"

#include "dialects/Go/IR/Debug.h"
#include "dialects/Go/IR/Values.h"

using namespace mlir;

namespace gomlir::lowering::to_gort {

/// gc's limit on the size of an object.
static constexpr int64_t maxAllocation = int64_t(1) << 48;
/// The room in the frame for an array whose size is not constant. As in gc,
/// since it shows in the capacity that `append` gives.
static constexpr int64_t smallArraySize = 32;

static int64_t getMaxLength(int64_t elementSize) {
  return elementSize == 0 ? INT64_MAX : maxAllocation / elementSize;
}

static Value makeArray(go::SliceMakeOp op, Emitter &e, Value capacity) {
  // `append(s, make([]T, n)...)` needs no array: it takes null for zeros.
  if (OpOperand *use = go::soleUse(op); use &&
                                        isa<go::AppendAllOp>(use->getOwner()) &&
                                        use->getOperandNumber() == 1) {
    go::forgetValue(op);
    return e.null();
  }
  Type element = go::elementType(op.getType());
  const go::Layout &layout = e.layout(element);
  int64_t size = layout.size;
  std::optional<int64_t> fixed = go::constantLength(op.getCapacity());
  if (size == 0 || fixed == 0)
    return e.zeroBase();
  if (op.getStack() && fixed > 0 && fixed <= getMaxLength(size))
    return e.zeroedSlot(*fixed * size, layout.align, layout.hasPointers());

  auto allocate = [&] {
    return Parts{e.allocate(element, e.scale(capacity, size))};
  };
  if (!op.getStack() || size > smallArraySize)
    return allocate().front();
  Value isLarge =
      e.compare(Predicate::ugt, capacity, e.word(smallArraySize / size));
  Value room = e.zeroedSlot(smallArraySize, layout.align, layout.hasPointers());
  return e.when(isLarge, allocate, room).front();
}

static Parts lowerMake(go::SliceMakeOp op, Emitter &e) {
  Value length = e.widen(op.getLength());
  Value capacity = e.widen(op.getCapacity());
  Value limit = e.word(getMaxLength(e.elementSize(op.getType())));
  Value isTooLong = e.compare(Predicate::ugt, length, capacity);
  e.panicIf(e.create<arith::OrIOp>(isTooLong,
                                   e.compare(Predicate::ugt, capacity, limit)),
            [&] { e.create<gort::PanicMakeSliceOp>(length, limit); });
  return {makeArray(op, e, capacity), length, capacity};
}

/// Gives the array and the capacity of a slice that has outgrown its own.
static Parts grow(Emitter &e, Type element, ValueRange slice, Value length,
                  Value added) {
  Value shape = e.address(e.data.shape(element));
  return Parts(
      e.create<gort::GrowSliceOp>(slice[0], length, slice[2], added, shape)
          .getResults());
}

/// Like `grow`, but an empty slice gets an array in the frame, once.
static Parts growInFrame(Emitter &e, Type element, ValueRange slice,
                         Value length, Value added) {
  Value isUsed = e.lastingSlot(1, 1);
  {
    OpBuilder::InsertionGuard guard(e.rewriter);
    e.rewriter.setInsertionPointAfterValue(isUsed);
    e.storeScalar(e.flag(false), isUsed);
  }
  Value isUnfit =
      e.create<arith::OrIOp>(e.loadScalar(e.rewriter.getI1Type(), isUsed),
                             e.compare(Predicate::ne, slice[1], e.word(0)));
  Value array = e.lastingSlot(smallArraySize, e.layout(element).align);
  e.when(e.invert(isUnfit), [&] {
    e.storeScalar(e.flag(true), isUsed);
    e.create<gossa::ClearOp>(array, e.word(smallArraySize),
                             e.layout(element).hasPointers());
    return Parts();
  });
  Value capacity = e.word(smallArraySize / e.layout(element).size);
  return e.when(isUnfit, [&] { return grow(e, element, slice, length, added); },
                {array, capacity});
}

/// Gives a slice that is longer by `added` elements, which are yet to be
/// stored.
static Parts extend(Emitter &e, Type element, ValueRange slice, Value added,
                    function_ref<decltype(grow)> growBy = grow) {
  Value length = e.create<arith::AddIOp>(slice[1], added);
  Parts room = e.when(
      e.compare(Predicate::ugt, length, slice[2]),
      [&] { return growBy(e, element, slice, length, added); },
      {slice[0], slice[2]}, Likelihood::Rare);
  return {room[0], length, room[1]};
}

static bool isSameAddress(Value first, Value second) {
  if (first == second)
    return true;
  auto left = first.getDefiningOp<go::FieldAddrOp>();
  auto right = second.getDefiningOp<go::FieldAddrOp>();
  if (left && right)
    return left.getIndex() == right.getIndex() &&
           isSameAddress(left.getBase(), right.getBase());
  auto global = first.getDefiningOp<go::AddressOfOp>();
  auto other = second.getDefiningOp<go::AddressOfOp>();
  return global && other && global.getGlobalAttr() == other.getGlobalAttr();
}

/// The store of `*p = append(*p, ...)`, if it can change just the length while
/// the array has room.
static go::StoreOp findStoreInPlace(go::AppendOp op) {
  auto load = op.getSlice().getDefiningOp<go::LoadOp>();
  // A new element that holds a slice could lie over `*p` itself.
  if (!load || !go::soleUse(op) || !followsWithoutWrites(load, op) ||
      holds<go::SliceType>(go::elementType(op.getType())))
    return nullptr;
  Operation *next = op->getNextNode();
  while (isa<go::FieldAddrOp, go::AddressOfOp, go::DebugOp>(next))
    next = next->getNextNode();
  auto store = dyn_cast<go::StoreOp>(next);
  if (store && store.getValue() == op &&
      isSameAddress(store.getAddress(), load.getAddress()))
    return store;
  return nullptr;
}

static Parts lowerAppend(go::AppendOp op, Emitter &e) {
  Type element = go::elementType(op.getType());
  int64_t size = e.layout(element).size;
  auto count = static_cast<int64_t>(op.getElements().size());
  bool fitsFrame = op.getStack() && size != 0 && count * size <= smallArraySize;

  Value header;
  if (go::StoreOp store = findStoreInPlace(op)) {
    header = e.scalar(op.getSlice().getDefiningOp<go::LoadOp>().getAddress());
    e.rewriter.eraseOp(store);
  }
  auto growAndStore = [&](auto &&...args) {
    Parts room = fitsFrame ? growInFrame(args...) : grow(args...);
    if (header) {
      e.storeScalar(room[0], header);
      e.storeScalar(room[1], header, 2 * wordSize);
    }
    return room;
  };

  Parts slice = e.parts(op.getSlice());
  Parts result = extend(e, element, slice, e.word(count), growAndStore);
  Value end = e.element(result[0], slice[1], size);
  for (auto [index, value] : llvm::enumerate(op.getElements()))
    e.store(value, e.field(end, static_cast<int64_t>(index) * size));
  if (header)
    e.storeScalar(result[1], header, wordSize);
  return result;
}

static Parts lowerAppendAll(go::AppendAllOp op, Emitter &e) {
  Type element = go::elementType(op.getType());
  const go::Layout &layout = e.layout(element);
  Parts slice = e.parts(op.getSlice());
  Parts source = e.parts(op.getSource());
  Parts result = extend(e, element, slice, source[1]);
  Value end = e.element(result[0], slice[1], layout.size);
  Value size = e.scale(source[1], layout.size);
  if (source[0].getDefiningOp<gossa::NullOp>())
    e.create<gossa::ClearOp>(end, size, layout.hasPointers());
  else
    e.create<gossa::CopyOp>(end, source[0], size, layout.hasPointers());
  return result;
}

static Parts lowerUnsafeSlice(go::UnsafeSliceOp op, Emitter &e) {
  Value data = e.scalar(op.getData());
  Value length = e.widen(op.getLength());
  int64_t size = e.elementSize(op.getData().getType());
  bool isString = go::isA<go::StringType>(op.getType());

  // The runtime decides what is in doubt. No room lies above nil.
  Value room =
      e.create<arith::SubIOp>(e.word(0), e.create<gossa::PtrToIntOp>(data));
  int64_t stride = std::max<int64_t>(size, 1);
  Value isLong =
      e.compare(Predicate::ugt, length, e.word(getMaxLength(stride)));
  Value wraps = e.compare(Predicate::ugt, e.scale(length, stride), room);
  auto check = [&] {
    if (isString)
      e.create<gort::CheckUnsafeStringOp>(data, length);
    else
      e.create<gort::CheckUnsafeSliceOp>(data, length, e.word(size));
    return Parts();
  };
  e.when(e.create<arith::OrIOp>(isLong, wraps), check, {}, Likelihood::Rare);
  return isString ? Parts{data, length} : Parts{data, length, length};
}

void addSliceLowerings(Lowerings &lowerings) {
  lowerings.add(lowerMake);
  lowerings.add(lowerAppend);
  lowerings.add(lowerAppendAll);
  lowerings.add(lowerUnsafeSlice);
}

} // namespace gomlir::lowering::to_gort
