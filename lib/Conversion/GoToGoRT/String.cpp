// Making, decoding and ordering strings.

#include "lib/Conversion/GoToGoRT/Patterns.h"

using namespace mlir;

namespace gomlir::lowering::to_gort {

static constexpr int64_t runeSize = 4;

/// Room in the frame for a short result, or nil.
static Value buffer(Emitter &e, bool onStack, int64_t elementSize = 1) {
  static constexpr int64_t length = 32;
  return onStack ? e.slot(length * elementSize) : e.null();
}

static Parts lowerConcat(go::StringConcatOp op, Emitter &e) {
  int64_t size = e.layout(op.getType()).size;
  auto count = static_cast<int64_t>(op.getParts().size());
  Value strings = e.slot(count * size);
  for (auto [index, part] : llvm::enumerate(op.getParts()))
    e.store(part, e.field(strings, static_cast<int64_t>(index) * size));
  Value room = buffer(e, op.getStack());
  return Parts(e.create<gort::StringConcatOp>(room, strings, e.word(count))
                   .getResults());
}

static Parts lowerFrom(go::StringFromOp op, Emitter &e) {
  Type type = op.getValue().getType();
  if (go::isInteger(type)) {
    Value rune = e.widen(op.getValue());
    return Parts(e.create<gort::RuneToStringOp>(buffer(e, op.getStack()), rune)
                     .getResults());
  }
  Parts slice = e.parts(op.getValue());
  if (e.elementSize(type) == 1 && op.getBorrowed())
    return {slice[0], slice[1]};
  Value room = buffer(e, op.getStack());
  if (e.elementSize(type) == 1)
    return {e.create<gort::BytesToStringOp>(room, slice[0], slice[1]),
            slice[1]};
  return Parts(
      e.create<gort::RunesToStringOp>(room, slice[0], slice[1]).getResults());
}

static Parts lowerToSlice(go::StringToSliceOp op, Emitter &e) {
  Parts text = e.parts(op.getValue());
  if (e.elementSize(op.getType()) == runeSize) {
    Value count = e.create<gort::CountRunesOp>(text[0], text[1]);
    auto call = e.create<gort::StringToRunesOp>(
        buffer(e, op.getStack(), runeSize), text[0], text[1], count);
    return {call.getData(), count, call.getCapacity()};
  }
  if (op.getBorrowed()) {
    Value isNull = e.isNull(text[0]);
    return {e.select(isNull, e.zeroBase(), text[0]), text[1], text[1]};
  }
  auto call = e.create<gort::StringToBytesOp>(buffer(e, op.getStack()), text[0],
                                              text[1]);
  return {call.getData(), text[1], call.getCapacity()};
}

static Parts lowerDecode(go::StringDecodeOp op, Emitter &e) {
  Parts text = e.parts(op.getString());
  Value index = e.scalar(op.getIndex());
  Type byteType = e.rewriter.getI8Type();
  Value byte = e.loadScalar(byteType, e.element(text[0], index, 1));
  Parts ascii{e.resize(byte, e.rewriter.getI32Type(), /*isSigned=*/false),
              e.create<arith::AddIOp>(index, e.word(1))};
  auto decode = [&] {
    return Parts(
        e.create<gort::DecodeRuneOp>(text[0], text[1], index).getResults());
  };
  return e.when(e.compare(Predicate::slt, byte, e.integer(byteType, 0)), decode,
                ascii);
}

template <typename Op, Predicate KeepsLeft>
static Parts lowerExtreme(Op op, Emitter &e) {
  Parts lhs = e.parts(op.getLhs()), rhs = e.parts(op.getRhs());
  Value order = e.create<gort::StringCompareOp>(lhs[0], lhs[1], rhs[0], rhs[1]);
  Value isLeft = e.compare(KeepsLeft, order, e.word(0));
  return {e.select(isLeft, lhs[0], rhs[0]), e.select(isLeft, lhs[1], rhs[1])};
}

void addStringLowerings(Lowerings &lowerings) {
  lowerings.add(lowerConcat);
  lowerings.add(lowerFrom);
  lowerings.add(lowerToSlice);
  lowerings.add(lowerDecode);
  lowerings.add(lowerExtreme<go::MinOp, Predicate::sle>, isOn<go::StringType>);
  lowerings.add(lowerExtreme<go::MaxOp, Predicate::sge>, isOn<go::StringType>);
}

} // namespace gomlir::lowering::to_gort
