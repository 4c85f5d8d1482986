// Interface values: a table, which is a descriptor or an itab, and a data word.

#include "lib/Conversion/GoToGoRT/Patterns.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace gomlir::lowering::to_gort {

/// The runtime has a word for each value below 256, so those need no memory.
static Value boxSmallInteger(Emitter &e, Value word) {
  return e.element(e.address(e.data.external("runtime.staticuint64s")), word,
                   wordSize);
}

static Value box(go::IfaceMakeOp op, Emitter &e) {
  Value value = op.getValue();
  Type type = value.getType();
  const go::Layout &layout = e.layout(type);
  if (layout.isPointerShaped())
    return e.scalar(value);
  if (layout.size == 0)
    return e.zeroBase();
  if (Attribute constant; matchPattern(value, m_Constant(&constant)))
    return e.address(e.data.constant(type, constant));

  auto copy = [&] {
    Value address = e.storage(type, op.getStack());
    e.store(value, address);
    return Parts{address};
  };
  // An empty string and a nil slice need no memory of their own.
  if (!op.getStack() && go::isA<go::StringType, go::SliceType>(type)) {
    Parts header = e.parts(value);
    Value isUsed = go::isA<go::SliceType>(type)
                       ? e.notNull(header[0])
                       : e.compare(Predicate::ne, header[1], e.word(0));
    return e.when(isUsed, copy, e.address(e.data.external("runtime.zeroVal")))
        .front();
  }
  if (op.getStack() || !go::isIntegerOrBoolean(type))
    return copy().front();
  Value word = e.resize(e.scalar(value), e.wordType, /*isSigned=*/false);
  if (layout.size == 1)
    return boxSmallInteger(e, word);
  Value isLarge = e.compare(Predicate::ugt, word, e.word(UINT8_MAX));
  return e.when(isLarge, copy, boxSmallInteger(e, word)).front();
}

static Parts lowerMake(go::IfaceMakeOp op, Emitter &e) {
  Type type = op.getValue().getType();
  Value data = box(op, e);
  return {e.address(e.data.table(type, op.getType(), op.getMethods())), data};
}

/// The table for interface `to` of a value of interface `from`, or nil if the
/// value is nil or lacks a method.
static Value convertTable(Emitter &e, Type from, Type to, Value table) {
  if (go::underlying(from) == go::underlying(to))
    return table;
  Value type = e.dynamicType(from, table);
  if (!hasMethods(to))
    return type;
  return e.create<gort::FindItabOp>(e.descriptor(to), type);
}

static Value hasDynamicType(Emitter &e, Type interface, Value table,
                            Type type) {
  auto compare = [&] {
    Value dynamic = e.dynamicTypeOfNonNil(interface, table);
    return e.same(dynamic, e.descriptor(type));
  };
  return hasMethods(interface) ? e.andThen(e.notNull(table), compare)
                               : compare();
}

/// The value of type `to` in an interface that is known to have one.
static Parts unbox(Emitter &e, Type from, Type to, ValueRange parts) {
  if (go::isA<go::InterfaceType>(to))
    return {convertTable(e, from, to, parts[0]), parts[1]};
  if (e.layout(to).isPointerShaped())
    return {parts[1]};
  return e.load(to, parts[1]);
}

template <typename Op>
static Parts lowerUnchecked(Op op, Emitter &e) {
  return unbox(e, op.getValue().getType(), op.getType(),
               e.parts(op.getValue()));
}

static Value lowerIs(go::IfaceIsOp op, Emitter &e) {
  Type from = op.getValue().getType();
  Value table = e.scalar(op.getValue());
  if (go::isA<go::InterfaceType>(op.getTarget()))
    return e.notNull(convertTable(e, from, op.getTarget(), table));
  return hasDynamicType(e, from, table, op.getTarget());
}

static Parts lowerAssert(go::IfaceAssertOp op, Emitter &e) {
  Type from = op.getValue().getType(), to = op.getType();
  Parts parts = e.parts(op.getValue());
  auto panic = [&] {
    Value have = e.dynamicType(from, parts[0]);
    Value want = e.descriptor(to);
    e.create<gort::PanicTypeAssertOp>(have, want, e.descriptor(from));
  };
  if (go::isA<go::InterfaceType>(to)) {
    Parts result = unbox(e, from, to, parts);
    e.panicIf(e.isNull(result[0]), panic);
    return result;
  }
  e.panicIf(e.invert(hasDynamicType(e, from, parts[0], to)), panic);
  return unbox(e, from, to, parts);
}

void addInterfaceLowerings(Lowerings &lowerings) {
  lowerings.add(lowerMake);
  lowerings.add(lowerUnchecked<go::IfaceConvertOp>);
  lowerings.add(lowerUnchecked<go::IfaceValueOp>);
  lowerings.add(lowerIs);
  lowerings.add(lowerAssert);
}

} // namespace gomlir::lowering::to_gort
