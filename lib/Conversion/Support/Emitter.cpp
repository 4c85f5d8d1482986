#include "lib/Conversion/Support/Emitter.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;

namespace gomlir::lowering {

size_t Emitter::countParts(Type type) {
  const go::Layout &value = layout(type);
  return value.livesInMemory ? 1 : value.leaves.size();
}

SmallVector<Type, 4> Emitter::partTypes(TypeRange types) {
  SmallVector<Type, 4> scalars;
  for (Type type : types) {
    const go::Layout &value = layout(type);
    if (value.livesInMemory)
      scalars.push_back(ptrType);
    for (go::Leaf leaf : value.leaves)
      scalars.push_back(leaf.scalar ? leaf.scalar : ptrType);
  }
  return scalars;
}

Parts Emitter::parts(ValueRange values) {
  Parts scalars;
  for (Value value : values) {
    if (gossa::isScalar(value.getType()))
      scalars.push_back(value);
    else if (auto joined = value.getDefiningOp<gossa::JoinOp>())
      llvm::append_range(scalars, joined.getParts());
    else
      llvm::append_range(
          scalars,
          create<gossa::SplitOp>(partTypes(value.getType()), value).getParts());
  }
  return scalars;
}

Value Emitter::widen(Value integer) {
  return resize(scalar(integer), wordType, go::isSigned(integer.getType()));
}

Parts Emitter::join(TypeRange types, ValueRange parts) {
  Parts values;
  for (Type type : types) {
    size_t count = countParts(type);
    values.push_back(
        gossa::isScalar(type)
            ? parts.front()
            : create<gossa::JoinOp>(type, parts.take_front(count)));
    parts = parts.drop_front(count);
  }
  assert(parts.empty() && "more scalars than the types have");
  return values;
}

Parts Emitter::zero(Type type) {
  const go::Layout &value = layout(type);
  if (value.livesInMemory)
    return {create<gossa::ZerosOp>(value.size)};
  Parts scalars;
  for (go::Leaf leaf : value.leaves)
    scalars.push_back(leaf.scalar ? create<arith::ConstantOp>(
                                        rewriter.getZeroAttr(leaf.scalar))
                                  : null());
  return scalars;
}

Value Emitter::integer(Type type, int64_t value) {
  APInt bits = APInt(64, value).trunc(type.getIntOrFloatBitWidth());
  return create<arith::ConstantOp>(type, IntegerAttr::get(type, bits));
}

Value Emitter::address(StringAttr symbol) {
  return create<gossa::AddressOfOp>(FlatSymbolRefAttr::get(symbol));
}

Parts Emitter::string(StringRef text) {
  return {text.empty() ? null() : address(data.string(text)),
          word(static_cast<int64_t>(text.size()))};
}

Value Emitter::resize(Value integer, Type type, bool isSigned) {
  unsigned from = integer.getType().getIntOrFloatBitWidth();
  unsigned to = type.getIntOrFloatBitWidth();
  if (from == to)
    return integer;
  if (from > to)
    return create<arith::TruncIOp>(type, integer);
  if (isSigned)
    return create<arith::ExtSIOp>(type, integer);
  return create<arith::ExtUIOp>(type, integer);
}

Parts Emitter::resizeFloats(ValueRange floats, Type type) {
  Parts results(floats);
  for (Value &value : results)
    if (value.getType() != type)
      value = type.isF64() ? Value(create<arith::ExtFOp>(type, value))
                           : create<arith::TruncFOp>(type, value);
  return results;
}

Value Emitter::scale(Value count, int64_t size) {
  return size == 1 ? count : create<arith::MulIOp>(count, word(size));
}

Value Emitter::invert(Value bits) {
  return create<arith::XOrIOp>(bits, integer(bits.getType(), -1));
}

Value Emitter::slot(int64_t size, int64_t alignment) {
  return create<gossa::SlotOp>(size, alignment);
}

Value Emitter::zeroedSlot(int64_t size, int64_t alignment, bool hasPointers) {
  Value address = slot(size, alignment);
  create<gossa::ClearOp>(address, word(size), hasPointers);
  return address;
}

Value Emitter::lastingSlot(int64_t size, int64_t alignment) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPointToStart(
      &rewriter.getInsertionBlock()->getParent()->front());
  return slot(size, alignment);
}

Value Emitter::slot(Type type) {
  const go::Layout &value = layout(type);
  if (value.size == 0)
    return zeroBase();
  if (value.size >= wordSize)
    return slot(value.size, value.align);
  // In a word that is partly in use, the rest of a stale pointer would stay.
  Value address = slot(wordSize);
  storeScalar(word(0), address);
  return address;
}

Value Emitter::allocate(Type type, Value size) {
  // A shape repeats, so an array needs no mask of its own.
  while (auto array = go::getAs<go::ArrayType>(type))
    type = array.getElementType();
  return create<gort::NewOp>(size, address(data.shape(type)));
}

Value Emitter::storage(Type type, bool onStack) {
  int64_t size = layout(type).size;
  return onStack || size == 0 ? slot(type) : allocate(type, word(size));
}

Value Emitter::field(Value base, int64_t offset) {
  return offset == 0 ? base : create<gossa::FieldOp>(base, offset);
}

Value Emitter::element(Value base, Value index, int64_t stride) {
  return stride == 0 ? base : create<gossa::OffsetOp>(base, index, stride);
}

Value Emitter::loadScalar(Type type, Value address, bool isInvariant) {
  return create<gossa::LoadOp>(type, address, isInvariant);
}

void Emitter::storeScalar(Value value, Value base, int64_t offset) {
  create<gossa::StoreOp>(value, field(base, offset));
}

Parts Emitter::view(Type type, Value address) {
  const go::Layout &value = layout(type);
  if (value.livesInMemory)
    return {address};
  Parts scalars;
  for (go::Leaf leaf : value.leaves) {
    scalars.push_back(loadScalar(leaf.scalar ? leaf.scalar : ptrType,
                                 field(address, leaf.offset)));
    if (leaf.lengthBits != 0)
      scalars.back().getDefiningOp()->setDiscardableAttr(
          gossa::GoSSADialect::bitsAttrName,
          rewriter.getI64IntegerAttr(leaf.lengthBits));
  }
  return scalars;
}

Parts Emitter::load(Type type, Value address) {
  if (!layout(type).livesInMemory)
    return view(type, address);
  Value copy = slot(type);
  store(type, address, copy);
  return {copy};
}

void Emitter::store(Type type, ValueRange parts, Value address) {
  const go::Layout &value = layout(type);
  if (!value.livesInMemory) {
    for (auto [leaf, part] : llvm::zip_equal(value.leaves, parts))
      storeScalar(part, address, leaf.offset);
  } else if (parts.front().getDefiningOp<gossa::ZerosOp>()) {
    create<gossa::ClearOp>(address, word(value.size), value.hasPointers());
  } else {
    create<gossa::CopyOp>(address, parts.front(), word(value.size),
                          value.hasPointers());
  }
}

Value Emitter::spill(Value value) {
  if (layout(value.getType()).livesInMemory)
    return scalar(value);
  Value copy = slot(value.getType());
  store(value, copy);
  return copy;
}

Block *Emitter::split(TypeRange types) {
  Block *head = rewriter.getInsertionBlock();
  Block *tail = rewriter.splitBlock(head, rewriter.getInsertionPoint());
  for (Type type : types)
    tail->addArgument(type, loc);
  rewriter.setInsertionPointToEnd(head);
  return tail;
}

Block *Emitter::addBlock(Block *before, TypeRange types) {
  return rewriter.createBlock(before, types,
                              SmallVector<Location>(types.size(), loc));
}

Parts Emitter::when(Value condition, function_ref<Parts()> then,
                    ValueRange otherwise, Likelihood likelihood) {
  Block *head = rewriter.getInsertionBlock();
  Block *tail = split(otherwise.getTypes());
  Block *body = addBlock(tail);
  Parts results = then();
  create<cf::BranchOp>(tail, results);

  rewriter.setInsertionPointToEnd(head);
  auto branch =
      create<cf::CondBranchOp>(condition, body, ValueRange(), tail, otherwise);
  if (likelihood == Likelihood::Rare)
    branch.setBranchWeights(ArrayRef<int32_t>{1, 100});
  rewriter.setInsertionPointToStart(tail);
  return Parts(tail->getArguments());
}

Value Emitter::andThen(Value condition, function_ref<Value()> then) {
  return when(condition, [&] { return Parts{then()}; }, flag(false)).front();
}

void Emitter::panicIf(Value condition, function_ref<void()> panic) {
  Block *head = rewriter.getInsertionBlock();
  Block *tail = split({});
  Block *body = addBlock(tail);
  panic();
  create<gossa::UnreachableOp>();
  rewriter.setInsertionPointToEnd(head);
  create<cf::CondBranchOp>(condition, body, tail);
  rewriter.setInsertionPointToStart(tail);
}

Parts Emitter::loop(ValueRange state, function_ref<Value(ValueRange)> test,
                    function_ref<Parts(ValueRange)> step) {
  Block *head = rewriter.getInsertionBlock();
  Block *tail = split({});
  Block *header = addBlock(tail, state.getTypes());
  Value condition = test(header->getArguments());
  Block *tested = rewriter.getInsertionBlock();
  Block *body = addBlock(tail);
  Parts next = step(header->getArguments());
  create<cf::BranchOp>(header, next);

  rewriter.setInsertionPointToEnd(tested);
  create<cf::CondBranchOp>(condition, body, tail);
  rewriter.setInsertionPointToEnd(head);
  create<cf::BranchOp>(header, state);
  rewriter.setInsertionPointToStart(tail);
  return Parts(header->getArguments());
}

} // namespace gomlir::lowering
