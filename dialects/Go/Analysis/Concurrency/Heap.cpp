#include "dialects/Go/Analysis/Concurrency/Heap.h"

#include "dialects/Go/IR/Values.h"
#include "llvm/ADT/bit.h"

using namespace mlir;

namespace gomlir::go::concurrency {

/// A longer table is opaque, so that a run need not build it.
static constexpr int64_t maxTableLength = 256;

bool isErrorType(Type type) {
  auto named = dyn_cast<NamedType>(type);
  return named && named.getName() == "error";
}

int64_t wrapInteger(int64_t value, Type type) {
  unsigned width = bitWidth(type);
  return isSigned(type) ? llvm::SignExtend64(value, width)
                        : static_cast<int64_t>(
                              value & llvm::maskTrailingOnes<uint64_t>(width));
}

Heap::~Heap() {
  for (Object *object : objects)
    object->~Object();
}

Unknown *Heap::makeUnknown(bool isOpaque) {
  auto *unknown = make<Unknown>();
  unknown->isOpaque = isOpaque;
  return unknown;
}

Unknown *Heap::makeUnique() {
  Unknown *unknown = makeUnknown();
  unknown->isUnique = true;
  unknown->differsFrom.emplace_back();
  return unknown;
}

Unknown *Heap::makeGiven(Type type) {
  return makeUnknown(isIntegerOrBoolean(type) ||
                     isA<StringType, SliceType>(type));
}

Cell *Heap::makeCell(Datum value, Operation *origin) {
  auto *cell = make<Cell>();
  cell->origin = origin;
  store(cell, value);
  return cell;
}

Datum Heap::makeText(const Twine &bytes) {
  StringRef saved = strings.save(bytes);
  if (saved.empty())
    return {};
  auto *text = make<Text>();
  text->bytes = saved;
  return text;
}

Slice *Heap::makeSlice(Cell *array, int64_t offset, int64_t length,
                       int64_t capacity) {
  auto *slice = make<Slice>();
  slice->array = array;
  slice->offset = offset;
  slice->length = length;
  slice->capacity = capacity;
  return slice;
}

Box *Heap::makeBox(Type type, Datum value) {
  auto *box = make<Box>();
  box->type = type;
  box->value = value;
  return box;
}

Datum Heap::makeElements(Attribute value, Type type) {
  auto array = getAs<ArrayType>(type);
  auto parts = dyn_cast<ArrayAttr>(value);
  auto dense = dyn_cast<DenseArrayAttr>(value);
  if (array && array.getLength() > maxTableLength)
    return makeUnknown(/*isOpaque=*/true);
  auto *aggregate = make<Aggregate>();
  if (parts) {
    for (auto [index, part] : llvm::enumerate(parts))
      aggregate->parts.emplace_back(
          index, makeConstant(part, array ? array.getElementType()
                                          : fieldType(type, index)));
  } else if (dense && isInteger(array.getElementType())) {
    size_t width = bitWidth(array.getElementType()) / 8;
    for (int64_t index = 0; index < dense.getSize(); ++index) {
      int64_t bits = 0;
      std::memcpy(&bits, &dense.getRawData()[index * width], width);
      aggregate->parts.emplace_back(
          index, Datum::of(wrapInteger(bits, array.getElementType())));
    }
  } else {
    return makeUnknown(/*isOpaque=*/true);
  }
  return aggregate;
}

Datum Heap::makeConstant(Attribute value, Type type) {
  if (auto integer = dyn_cast<IntegerAttr>(value))
    return Datum::of(wrapInteger(integer.getValue().getSExtValue(), type));
  if (isa<ZeroAttr>(value))
    return {};
  if (isA<StructType, ArrayType>(type))
    return makeElements(value, type);
  if (auto real = dyn_cast<FloatAttr>(value))
    return Datum::of(llvm::bit_cast<int64_t>(real.getValueAsDouble()));
  if (auto bytes = dyn_cast<StringAttr>(value); bytes && !bytes.empty()) {
    auto *text = make<Text>();
    text->bytes = bytes;
    return text;
  }
  if (auto boxed = dyn_cast<BoxedAttr>(value))
    return makeBox(boxed.getDynamicType(),
                   makeConstant(boxed.getValue(), boxed.getDynamicType()));
  auto name = dyn_cast<FlatSymbolRefAttr>(value);
  if (!name)
    return isa<StringAttr>(value) ? Datum() : makeUnknown(/*isOpaque=*/true);
  Operation *symbol = run.program.lookup(name);
  if (auto global = dyn_cast<GlobalOp>(symbol)) {
    if (!isA<SliceType>(type))
      return getGlobal(global);
    int64_t length = getAs<ArrayType>(global.getType()).getLength();
    return makeSlice(getGlobal(global), 0, length, length);
  }
  auto *closure = make<Closure>();
  closure->function = cast<FuncOp>(symbol);
  return closure;
}

Cell *Heap::getGlobal(GlobalOp global) {
  if (Cell *known = globals.lookup(global))
    return known;
  Cell *cell = globals[global] = makeCell({}, global);
  if (run.program.isReadOnly(global) || (run.entry.isMain && global.getInit() &&
                                         run.program.isOwn(global.getName()))) {
    store(cell, makeConstant(*global.getInit(), global.getType()));
    return cell;
  }
  // Variables of type error are sentinels.
  if (isErrorType(global.getType()))
    cell->value = makeUnique();
  else if (global.getName() == "os.Args")
    cell->value = makeUnknown();
  else
    cell->value = makeGiven(global.getType());
  cell->isShared = true;
  return cell;
}

Datum Heap::getPart(Datum whole, int64_t index) {
  whole = resolve(whole);
  if (auto *aggregate = whole.as<Aggregate>()) {
    for (auto [position, part] : aggregate->parts)
      if (position == index)
        return part;
    return getPart(aggregate->rest, index);
  }
  auto *unknown = whole.as<Unknown>();
  if (!unknown)
    return {};
  Datum &part = unknown->parts.at(index);
  if (!part.object)
    part = makeUnknown(unknown->isOpaque);
  return part;
}

Cell *Heap::getPart(Cell *whole, int64_t index) {
  Cell *&part = whole->parts.at(index);
  if (!part) {
    part = make<Cell>();
    part->value = getPart(whole->value, index);
    part->parent = whole;
    part->isShared = whole->isShared;
  }
  return part;
}

Primitive *Heap::getPrimitive(Cell *cell) {
  if (!cell->primitive) {
    cell->primitive = make<Primitive>();
    cell->primitive->cell = cell;
    cell->primitive->isShared = cell->isShared;
  }
  return cell->primitive;
}

Datum Heap::load(const Cell *cell) {
  int64_t count = cell->primitive ? cell->primitive->count : 0;
  if (cell->parts.empty() && count == 0)
    return cell->value;
  auto *aggregate = make<Aggregate>();
  aggregate->count = count;
  aggregate->rest = cell->value;
  for (auto [index, part] : cell->parts)
    aggregate->parts.emplace_back(index, load(part));
  run.steps += cell->parts.size() / 4;
  return aggregate;
}

void Heap::store(Cell *cell, Datum value) {
  value = resolve(value);
  if (cell->isShared)
    share(value);
  if (Primitive *state = cell->primitive; state && state->waiters.empty()) {
    state->holds.clear();
    state->count = 0;
  }
  auto *aggregate = value.as<Aggregate>();
  cell->value = aggregate ? aggregate->rest : value;
  if (aggregate && aggregate->count != 0)
    getPrimitive(cell)->count = aggregate->count;
  if (aggregate)
    for (const auto &part : aggregate->parts)
      getPart(cell, part.first);
  for (auto [index, part] : cell->parts)
    store(part, getPart(value, index));
  run.steps += cell->parts.size() / 4;
}

void Heap::forEachGlobal(Datum code, Tracer visit) {
  // In any other run they are all shared from the start.
  if (!run.entry.isMain)
    return;
  Program &program = run.program;
  auto visitFunction = [&](FuncOp function) {
    for (GlobalOp global : program.getGlobals(function))
      visit(getGlobal(global));
  };
  if (auto *closure = code.as<Closure>(); closure && closure->function)
    visitFunction(closure->function);
  if (auto *box = code.as<Box>())
    if (ArrayAttr bindings = program.getMethods().getBindings(box->type))
      for (auto binding : bindings.getAsRange<BindingAttr>())
        visitFunction(cast<FuncOp>(program.lookup(binding.getOnPointer())));
}

void Heap::traverse(ArrayRef<Datum> roots, function_ref<bool(Object *)> visit) {
  unsigned traversal = ++traversals;
  SmallVector<Object *, 16> pending;
  auto add = [&](Datum datum) {
    if (datum.object &&
        std::exchange(datum.object->traversal, traversal) != traversal)
      pending.push_back(datum.object);
  };
  llvm::for_each(roots, add);
  unsigned count = 0;
  for (; !pending.empty(); ++count) {
    Object *object = pending.pop_back_val();
    if (visit(object)) {
      object->trace(add);
      forEachGlobal(object, add);
    }
  }
  run.steps += count / 4;
}

void Heap::share(Datum datum) {
  if (datum.object && !datum.object->isShared)
    traverse(datum, [](Object *object) {
      return !std::exchange(object->isShared, true);
    });
}

void Heap::expose(ArrayRef<Datum> data) {
  traverse(data, [&](Object *object) {
    object->isShared = true;
    Datum datum = object;
    if (auto *cell = datum.as<Cell>(); cell && !cell->value.object) {
      Unknown *changed = makeUnknown(/*isOpaque=*/true);
      changed->former = cell->value.number;
      cell->value = changed;
    } else if (auto *map = datum.as<Map>(); map && !map->isOpen) {
      map->isOpen = map->isOpaque = true;
    } else if (auto *primitive = datum.as<Primitive>()) {
      primitive->isLent = !primitive->holds.empty();
    }
    return true;
  });
}

} // namespace gomlir::go::concurrency
