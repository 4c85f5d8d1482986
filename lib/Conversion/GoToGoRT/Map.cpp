// Maps, on the structures of internal/runtime/maps.

#include "lib/Conversion/GoToGoRT/Patterns.h"

using namespace mlir;

namespace gomlir::lowering::to_gort {

static constexpr int64_t headerSize = 6 * wordSize;
static constexpr int64_t directoryOffset = 2 * wordSize;
static constexpr int64_t iteratorSize = 12 * wordSize;
/// The size of the zeros that a failed lookup points to.
static constexpr int64_t zeroValueSize = 1024;

/// A named map shares the descriptor of its underlying type, which any package
/// can define.
static Value describe(Emitter &e, Value map) {
  return e.descriptor(go::underlying(map.getType()));
}

/// A small map that stays in the frame begins with one group there.
static Value makeInFrame(go::MapMakeOp op, Emitter &e, Value hint) {
  static constexpr auto allSlotsEmpty = int64_t(0x8080808080808080);
  Value header = e.zeroedSlot(headerSize);
  Type groupType = e.data.mapGroup(go::getAs<go::MapType>(op.getType()));
  e.when(e.compare(Predicate::sle, hint, e.word(slotsPerGroup)), [&] {
    Value group = e.zeroedSlot(e.layout(groupType).size);
    e.storeScalar(e.word(allSlotsEmpty), group);
    e.storeScalar(group, header, directoryOffset);
    return Parts();
  });
  return header;
}

static Value lowerMake(go::MapMakeOp op, Emitter &e) {
  Value hint = e.widen(op.getHint());
  Value storage = op.getStack() ? makeInFrame(op, e, hint) : e.null();
  return e.create<gort::MapMakeOp>(describe(e, op), hint, storage);
}

/// Calls the variant of an entry point that suits the key.
template <typename Any, typename Key32, typename Key64, typename String,
          typename Pointer = void>
static Operation *callWithKey(Emitter &e, Value map, Value key) {
  Value type = describe(e, map);
  Value header = e.scalar(map);
  const go::Layout &layout = e.layout(key.getType());
  bool isElementInline =
      !e.data.isIndirectInMap(go::elementType(map.getType()));
  if (isElementInline && go::isA<go::StringType>(key.getType())) {
    Parts text = e.parts(key);
    return e.create<String>(type, header, text[0], text[1]);
  }

  Value address = e.spill(key);
  if (!isElementInline || !isPlainMemory(e.data, key.getType()))
    return e.create<Any>(type, header, address);
  if constexpr (!std::is_void_v<Pointer>)
    if (layout.isPointerShaped())
      return e.create<Pointer>(type, header, e.scalar(key));
  if (layout.size == 8)
    return e.create<Key64>(type, header, e.loadScalar(e.wordType, address));
  if (layout.size == 4)
    return e.create<Key32>(type, header,
                           e.loadScalar(e.rewriter.getI32Type(), address));
  return e.create<Any>(type, header, address);
}

static Parts lowerLookup(go::MapLookupOp op, Emitter &e) {
  Operation *call =
      callWithKey<gort::LookupAnyOp, gort::LookupKey32Op, gort::LookupKey64Op,
                  gort::LookupStringOp>(e, op.getMap(), op.getKey());
  Value element = call->getResult(0), ok = call->getResult(1);
  Type type = op.getValue().getType();
  if (e.layout(type).size > zeroValueSize)
    element = e.select(ok, element, e.zero(type).front());
  Parts results = e.load(type, element);
  results.push_back(ok);
  return results;
}

static Value lowerSlot(go::MapSlotOp op, Emitter &e) {
  return callWithKey<gort::AssignAnyOp, gort::AssignKey32Op,
                     gort::AssignKey64Op, gort::AssignStringOp,
                     gort::AssignPointerOp>(e, op.getMap(), op.getKey())
      ->getResult(0);
}

static void lowerDelete(go::MapDeleteOp op, Emitter &e) {
  callWithKey<gort::DeleteAnyOp, gort::DeleteKey32Op, gort::DeleteKey64Op,
              gort::DeleteStringOp>(e, op.getMap(), op.getKey());
}

static void lowerClear(go::ClearOp op, Emitter &e) {
  Value type = describe(e, op.getValue());
  e.create<gort::MapClearOp>(type, e.scalar(op.getValue()));
}

static Value lowerRange(go::MapRangeOp op, Emitter &e) {
  Value iterator = e.zeroedSlot(iteratorSize);
  Value type = describe(e, op.getMap());
  e.create<gort::MapIterStartOp>(type, e.scalar(op.getMap()), iterator);
  return iterator;
}

static Value lowerMore(go::MapMoreOp op, Emitter &e) {
  return e.notNull(e.loadScalar(e.ptrType, e.scalar(op.getIterator())));
}

static Parts lowerEntry(go::MapEntryOp op, Emitter &e) {
  Value iterator = e.scalar(op.getIterator());
  Parts results;
  for (OpResult result : op->getResults()) {
    Value pointer = e.field(iterator, result.getResultNumber() * wordSize);
    results.append(e.load(result.getType(), e.loadScalar(e.ptrType, pointer)));
  }
  return results;
}

static void lowerNext(go::MapNextOp op, Emitter &e) {
  e.create<gort::MapIterNextOp>(e.scalar(op.getIterator()));
}

void addMapLowerings(Lowerings &lowerings) {
  lowerings.add(lowerMake);
  lowerings.add(lowerLookup);
  lowerings.add(lowerSlot);
  lowerings.add(lowerDelete);
  lowerings.add(lowerClear, isOn<go::MapType>);
  lowerings.add(lowerRange);
  lowerings.add(lowerMore);
  lowerings.add(lowerEntry);
  lowerings.add(lowerNext);
}

} // namespace gomlir::lowering::to_gort
