// The ops on data. One that would panic abandons the run: it is a bug of
// another kind, or follows from an impossible guess.

#include "dialects/Go/Analysis/Concurrency/Machine.h"

#include "dialects/Go/IR/Values.h"
#include "llvm/ADT/bit.h"

using namespace mlir;

namespace gomlir::go::concurrency {

/// Longer sequences are not copied, but become opaque.
static constexpr int64_t maxCopyLength = 2048;

static double toFloat(Datum datum) {
  return llvm::bit_cast<double>(datum.number);
}

static Datum fromFloat(double value, Type type) {
  if (underlying(type).isF32())
    value = static_cast<float>(value);
  return Datum::of(llvm::bit_cast<int64_t>(value));
}

static bool isOpaque(Datum datum) {
  auto *unknown = datum.as<Unknown>();
  return unknown && unknown->isOpaque;
}

static std::optional<StringRef> getBytes(Datum string) {
  if (auto *text = string.as<Text>())
    return text->bytes;
  return string.isZero() ? std::optional(StringRef()) : std::nullopt;
}

namespace {

class Evaluator {
public:
  explicit Evaluator(Machine &machine)
      : machine(machine), run(machine.run), heap(machine.heap),
        guesser(machine.guesser) {}

  /// Each `apply` gives the op's one result, or sets its results itself.
  template <typename Op>
  static void dispatch(Machine &machine, Operation *op) {
    Evaluator evaluator(machine);
    if constexpr (std::is_void_v<decltype(evaluator.apply(Op()))>)
      evaluator.apply(cast<Op>(op));
    else
      machine.set(op->getResult(0), evaluator.apply(cast<Op>(op)));
  }

private:
  Datum get(Value value) { return machine.get(value); }
  int64_t getInteger(Value value) { return guesser.getInteger(get(value)); }

  Datum fail() {
    run.abandon();
    return {};
  }

  Cell *getCell(Value pointer) {
    if (Cell *cell = guesser.getCell(get(pointer)))
      return cell;
    return heap.makeCell(fail());
  }

  /// A result that is not computed is an input if it comes of inputs.
  Datum approximate(Operation *op) {
    Data operands = machine.get(op->getOperands());
    return heap.makeUnknown(llvm::any_of(operands, isOpaque) ||
                            llvm::none_of(operands, [](Datum operand) {
                              return operand.as<Unknown>();
                            }));
  }

  Datum apply(ConstantOp op) {
    return heap.makeConstant(op.getValue(), op.getType());
  }
  Datum apply(ZeroOp) { return {}; }
  void apply(PrintOp) {}
  void apply(KeepAliveOp) {}

  // Numbers.

  template <typename Op>
    requires llvm::is_one_of<Op, AddOp, SubOp, MulOp, DivOp, RemOp, AndOp, OrOp,
                             XorOp, MinOp, MaxOp, ShlOp, ShrOp, NegOp,
                             NotOp>::value
  Datum apply(Op op) {
    return compute(op);
  }

  Datum compute(Operation *op) {
    Type type = op->getResult(0).getType();
    Datum lhs = get(op->getOperand(0));
    Datum rhs = op->getNumOperands() > 1 ? get(op->getOperand(1)) : Datum();
    if (isBoolean(type))
      return guesser.compute(op, Datum::of(guesser.getBoolean(lhs)),
                             Datum::of(guesser.getBoolean(rhs)));
    if (isInteger(type))
      return guesser.compute(op, lhs, rhs);
    if (!isA<FloatType>(type) || lhs.object || rhs.object ||
        !isa<AddOp, SubOp, MulOp, DivOp>(op))
      return approximate(op);
    double a = toFloat(lhs);
    double b = toFloat(rhs);
    return fromFloat(isa<AddOp>(op)   ? a + b
                     : isa<SubOp>(op) ? a - b
                     : isa<MulOp>(op) ? a * b
                                      : a / b,
                     type);
  }

  bool isLess(CmpOp op, Datum lhs, Datum rhs) {
    Type type = op.getLhs().getType();
    if (isInteger(type)) {
      // A test against a literal shows that the author expects either answer.
      bool isCount = false;
      if (lhs.object || rhs.object) {
        CFGLoop *loop = machine.getFrame().function->getLoop(op->getBlock());
        isCount =
            (loop && loop->getHeader() == op->getBlock()) ||
            (!constantInteger(op.getLhs()) && !constantInteger(op.getRhs()));
      }
      return guesser.isLess(lhs, rhs, isSigned(type), isCount);
    }
    if (lhs.as<Unknown>() || rhs.as<Unknown>())
      return guesser.guess(isOpaque(lhs) || isOpaque(rhs));
    if (isA<FloatType>(type))
      return toFloat(lhs) < toFloat(rhs);
    return getBytes(lhs) < getBytes(rhs);
  }

  bool areEqual(Datum lhs, Datum rhs, Type type) {
    if (isBoolean(type))
      return guesser.getBoolean(lhs) == guesser.getBoolean(rhs);
    if (lhs.isZero())
      std::swap(lhs, rhs);
    if (rhs.isZero() && isA<StringType>(type))
      return guesser.areEqual(guesser.getLength(lhs), {});
    if (rhs.isZero() && isA<PointerType, ChanType, InterfaceType>(type))
      return guesser.isNil(lhs, type);
    return guesser.areEqual(lhs, rhs);
  }

  Datum apply(CmpOp op) {
    Datum lhs = get(op.getLhs());
    Datum rhs = get(op.getRhs());
    switch (op.getPredicate()) {
    case Predicate::Eq:
      return Datum::of(areEqual(lhs, rhs, op.getLhs().getType()));
    case Predicate::Ne:
      return Datum::of(!areEqual(lhs, rhs, op.getLhs().getType()));
    case Predicate::Lt:
      return Datum::of(isLess(op, lhs, rhs));
    case Predicate::Le:
      return Datum::of(!isLess(op, rhs, lhs));
    case Predicate::Gt:
      return Datum::of(isLess(op, rhs, lhs));
    case Predicate::Ge:
      return Datum::of(!isLess(op, lhs, rhs));
    }
    llvm_unreachable("unknown predicate");
  }

  Datum apply(IsNilOp op) {
    return Datum::of(
        guesser.isNil(get(op.getValue()), op.getValue().getType()));
  }

  Datum apply(ConvertOp op) {
    Type from = op.getValue().getType();
    Type to = op.getType();
    Datum value = get(op.getValue());
    if (isA<UnsafePointerType>(from) != isA<UnsafePointerType>(to))
      return convertUnsafe(value, from, to);
    if (!isNumeric(to) || underlying(from) == underlying(to))
      return value;
    if (isBoolean(from))
      return Datum::of(guesser.getBoolean(value));
    if (isInteger(from) && isInteger(to))
      return value.object ? value : Datum::of(wrapInteger(value.number, to));
    if (value.object || isA<ComplexType>(to))
      return approximate(op);
    double real =
        isInteger(from) ? static_cast<double>(value.number) : toFloat(value);
    if (!isInteger(to))
      return fromFloat(real, to);
    return std::abs(real) < 0x1p63
               ? Datum::of(wrapInteger(static_cast<int64_t>(real), to))
               : approximate(op);
  }

  /// A pointer survives the way there and back, as in `atomic.Pointer`.
  Datum convertUnsafe(Datum value, Type from, Type to) {
    auto *cell = value.as<Cell>();
    if (cell && isA<PointerType>(from))
      cell->pointerType = from;
    if (!isInteger(from) && !isInteger(to) &&
        (!cell || isA<PointerType>(from) || cell->pointerType == to))
      return value;
    while (cell && cell->parent)
      cell = cell->parent;
    if (!isInteger(to))
      heap.expose(Datum(cell));
    return heap.makeUnknown(/*isOpaque=*/!isInteger(to));
  }

  // Variables.

  Datum apply(AllocOp op) { return heap.makeCell({}, op); }

  Datum apply(AddressOfOp op) {
    return heap.getGlobal(
        cast<GlobalOp>(run.program.lookup(op.getGlobalAttr())));
  }

  void apply(NilCheckOp op) {
    if (get(op.getValue()).isZero())
      fail();
  }

  Datum apply(LoadOp op) { return heap.load(getCell(op.getAddress())); }

  void apply(StoreOp op) {
    heap.store(getCell(op.getAddress()), get(op.getValue()));
  }

  Datum apply(FieldAddrOp op) {
    Cell *field = heap.getPart(getCell(op.getBase()), op.getIndex());
    field->origin = op;
    return field;
  }

  Datum apply(StructOp op) {
    auto *aggregate = heap.make<Aggregate>();
    for (auto [index, field] : llvm::enumerate(op.getFields()))
      if (Datum value = get(field); !value.isZero())
        aggregate->parts.emplace_back(index, value);
    return aggregate->parts.empty() ? Datum() : aggregate;
  }

  Datum apply(FieldOp op) {
    return heap.getPart(get(op.getValue()), op.getIndex());
  }

  Datum apply(AtomicLoadOp op) {
    return machine.takeTurn() ? heap.load(getCell(op.getAddress())) : Datum();
  }

  void apply(AtomicStoreOp op) {
    if (machine.takeTurn())
      heap.store(getCell(op.getAddress()), get(op.getValue()));
  }

  Datum apply(AtomicUpdateOp op) {
    if (!machine.takeTurn())
      return {};
    Cell *cell = getCell(op.getAddress());
    Datum old = heap.load(cell);
    Datum value = get(op.getValue());
    if (op.getKind() != AtomicKind::Swap) {
      uint64_t a = guesser.getInteger(old);
      uint64_t b = guesser.getInteger(value);
      uint64_t bits = op.getKind() == AtomicKind::Add   ? a + b
                      : op.getKind() == AtomicKind::And ? a & b
                                                        : a | b;
      value = Datum::of(wrapInteger(static_cast<int64_t>(bits), op.getType()));
    }
    heap.store(cell, value);
    return old;
  }

  Datum apply(AtomicCasOp op) {
    if (!machine.takeTurn())
      return {};
    Cell *cell = getCell(op.getAddress());
    bool swaps = guesser.areEqual(heap.load(cell), get(op.getExpected()));
    if (swaps)
      heap.store(cell, get(op.getDesired()));
    return Datum::of(swaps);
  }

  // Functions, interfaces and channels.

  Datum apply(ClosureOp op) {
    auto *closure = heap.make<Closure>();
    closure->function = cast<FuncOp>(run.program.lookup(op.getCalleeAttr()));
    closure->captures = machine.get(op.getCaptures());
    return closure;
  }

  Datum apply(DeferFrameOp) { return heap.make<DeferredCalls>(); }

  void apply(DeferOp op) {
    if (auto *deferred = get(op.getFrame()).as<DeferredCalls>())
      deferred->calls.push_back(
          {op, get(op.getCallee()), machine.get(op.getArgs())});
    else
      heap.expose(machine.get(op->getOperands()));
  }

  Datum apply(IfaceMakeOp op) {
    return heap.makeBox(op.getValue().getType(), get(op.getValue()));
  }

  Datum apply(IfaceConvertOp op) { return get(op.getValue()); }

  Datum apply(IfaceIsOp op) {
    return Datum::of(guesser.hasType(get(op.getValue()), op.getTarget()));
  }

  Datum unbox(Value interface, Type type) {
    Datum value = get(interface);
    if (value.isZero())
      return fail();
    if (isA<InterfaceType>(type))
      return value;
    if (auto *unknown = value.as<Unknown>())
      value = *(unknown->value =
                    heap.makeBox(type, heap.makeUnknown(unknown->isOpaque)));
    auto *box = value.as<Box>();
    return box && box->type == type ? box->value : fail();
  }

  Datum apply(IfaceAssertOp op) { return unbox(op.getValue(), op.getType()); }
  Datum apply(IfaceValueOp op) { return unbox(op.getValue(), op.getType()); }

  Datum apply(ChanMakeOp op) {
    auto *channel = heap.make<Channel>();
    channel->origin = op;
    channel->capacity = getInteger(op.getCapacity());
    return channel->capacity < 0 ? fail() : channel;
  }

  // Slices and strings.

  Datum measureChannel(Value value, bool wantsLength) {
    Channel *channel = guesser.getChannel(get(value));
    if (!channel)
      return {};
    if (channel->driver != Channel::Driver::None)
      return guesser.getLength(heap.makeUnknown(/*isOpaque=*/true));
    return Datum::of(wantsLength ? std::ssize(channel->buffer)
                                 : channel->capacity);
  }

  Datum apply(LenOp op) {
    Type type = op.getValue().getType();
    if (isA<ChanType>(type))
      return machine.takeTurn() ? measureChannel(op.getValue(), true) : Datum();
    if (isA<MapType>(type))
      return Datum::of(
          std::ssize(listEntries(guesser.getMap(get(op.getValue())))));
    return guesser.getLength(get(op.getValue()));
  }

  Datum apply(CapOp op) {
    if (isA<ChanType>(op.getValue().getType()))
      return measureChannel(op.getValue(), false);
    return Datum::of(guesser.getSlice(get(op.getValue()))->capacity);
  }

  /// For a pointer to an array too.
  Slice *getSlice(Value base, int64_t minLength = 0) {
    if (!isA<PointerType>(base.getType()))
      return guesser.getSlice(get(base), minLength);
    int64_t length = getAs<ArrayType>(elementType(base.getType())).getLength();
    return heap.makeSlice(getCell(base), 0, length, length);
  }

  Cell *getElement(const Slice *slice, int64_t index) {
    return heap.getPart(slice->array, slice->offset + index);
  }

  Datum apply(IndexAddrOp op) {
    if (auto *unknown = get(op.getIndex()).as<Unknown>();
        unknown && !unknown->op && unknown->low <= 0 && unknown->high >= 0) {
      unknown->low = 0;
      unknown->high = std::clamp<int64_t>(getSlice(op.getBase(), 1)->length - 1,
                                          0, unknown->high);
    }
    int64_t index = getInteger(op.getIndex());
    if (index < 0 || index == INT64_MAX)
      return fail();
    Slice *slice = getSlice(op.getBase(), index + 1);
    return index < slice->length ? getElement(slice, index) : fail();
  }

  Datum apply(SliceOp op) {
    auto getBound = [&](Value bound, int64_t otherwise) {
      return bound ? getInteger(bound) : otherwise;
    };
    std::optional<StringRef> bytes = getBytes(get(op.getBase()));
    bool isString = isA<StringType>(op.getType());
    if (isString && !bytes)
      return approximate(op);
    int64_t low = getBound(op.getLow(), 0);
    if (isString) {
      int64_t high = getBound(op.getHigh(), std::ssize(*bytes));
      return 0 <= low && low <= high && high <= std::ssize(*bytes)
                 ? heap.makeText(bytes->slice(low, high))
                 : fail();
    }
    Slice *slice = getSlice(op.getBase(), getBound(op.getHigh(), low));
    int64_t high = getBound(op.getHigh(), slice->length);
    int64_t max = getBound(op.getMax(), slice->capacity);
    if (low < 0 || low > high || high > max || max > slice->capacity)
      return fail();
    if (get(op.getBase()).isZero())
      return {};
    return heap.makeSlice(slice->array, slice->offset + low, high - low,
                          max - low);
  }

  Datum apply(SliceMakeOp op) {
    int64_t length = getInteger(op.getLength());
    // The capacity is seldom worth a guess.
    Datum capacity = get(op.getCapacity());
    if (length < 0 || length > INT32_MAX)
      return fail();
    return heap.makeSlice(
        heap.makeCell({}), 0, length,
        std::clamp<int64_t>(capacity.number, length, INT32_MAX));
  }

  void copyElements(const Slice *to, int64_t at, Datum from, int64_t count) {
    auto *slice = resolve(from).as<Slice>();
    if (!slice || count > maxCopyLength) {
      if (count > 0)
        heap.expose({from, to->array});
      return;
    }
    Data elements;
    for (int64_t i = 0; i < count; ++i)
      elements.push_back(heap.load(getElement(slice, i)));
    for (int64_t i = 0; i < count; ++i)
      heap.store(getElement(to, at + i), elements[i]);
    run.steps += count;
  }

  Slice *grow(Slice *slice, int64_t count) {
    int64_t length = slice->length + count;
    if (length > INT32_MAX || count < 0) {
      fail();
      return slice;
    }
    if (length <= slice->capacity)
      return heap.makeSlice(slice->array, slice->offset, length,
                            slice->capacity);
    Slice *grown = heap.makeSlice(heap.makeCell({}), 0, length,
                                  std::max(length, 2 * slice->capacity));
    copyElements(grown, 0, slice, slice->length);
    return grown;
  }

  Datum apply(AppendOp op) {
    Slice *old = getSlice(op.getSlice());
    Slice *slice = grow(old, std::ssize(op.getElements()));
    int64_t index = old->length;
    for (Value element : op.getElements())
      heap.store(getElement(slice, index++), get(element));
    return slice;
  }

  int64_t getSourceLength(Value source) {
    return isA<SliceType>(source.getType())
               ? getSlice(source)->length
               : guesser.getInteger(guesser.getLength(get(source)));
  }

  Datum apply(AppendAllOp op) {
    int64_t count = getSourceLength(op.getSource());
    if (count == 0)
      return get(op.getSlice());
    Slice *old = getSlice(op.getSlice());
    Slice *slice = grow(old, count);
    copyElements(slice, old->length, get(op.getSource()), count);
    return slice;
  }

  Datum apply(CopyOp op) {
    Slice *target = getSlice(op.getTarget());
    int64_t count = std::min(target->length, getSourceLength(op.getSource()));
    copyElements(target, 0, get(op.getSource()), count);
    return Datum::of(count);
  }

  void apply(ClearOp op) {
    if (isA<SliceType>(op.getValue().getType())) {
      Slice *slice = getSlice(op.getValue());
      Slice *zeros = heap.makeSlice(heap.makeCell({}), 0, 0, 0);
      copyElements(slice, 0, zeros, slice->length);
    } else if (Map *map = guesser.getMap(get(op.getValue()))) {
      for (Map::Entry &entry : map->entries)
        entry.element = nullptr;
      map->isOpen = false;
    }
  }

  Datum apply(StringIndexOp op) {
    std::optional<StringRef> bytes = getBytes(get(op.getString()));
    Datum index = get(op.getIndex());
    if (index.object)
      return approximate(op);
    if (!bytes)
      return index.number < 0 ? fail()
                              : heap.getPart(get(op.getString()), index.number);
    return static_cast<uint64_t>(index.number) < bytes->size()
               ? Datum::of(bytes->bytes_begin()[index.number])
               : fail();
  }

  void apply(StringDecodeOp op) {
    StringRef rest = getBytes(get(op.getString())).value_or("");
    int64_t index = getInteger(op.getIndex());
    rest = rest.substr(index);
    bool isKnown = !rest.empty() && llvm::isASCII(rest.front());
    int size =
        rest.empty() ? 1 : std::max(llvm::countl_one(*rest.bytes_begin()), 1);
    machine.set(op.getRune(),
                isKnown ? Datum::of(rest.front()) : approximate(op));
    machine.set(op.getNext(), Datum::of(index + size));
  }

  Datum apply(StringConcatOp op) {
    std::string whole;
    for (Value part : op.getParts()) {
      std::optional<StringRef> bytes = getBytes(get(part));
      if (!bytes || std::ssize(whole) + std::ssize(*bytes) > maxCopyLength)
        return approximate(op);
      whole += *bytes;
    }
    return heap.makeText(whole);
  }

  Datum apply(StringFromOp op) { return approximate(op); }

  Datum apply(StringToSliceOp op) {
    std::optional<StringRef> bytes = getBytes(get(op.getValue()));
    if (!bytes || bitWidth(elementType(op.getType())) != 8)
      return approximate(op);
    return heap.makeSlice(heap.makeCell(approximate(op)), 0, std::ssize(*bytes),
                          std::ssize(*bytes));
  }

  // Maps.

  Cell *makeElement(Map *map, Datum value) {
    Cell *element = heap.makeCell(value);
    element->isShared = map->isShared;
    return element;
  }

  /// Adds an entry for a new key, which may then be guessed to be present.
  Map::Entry &findEntry(Map *map, Datum key, bool mayGuess) {
    run.steps += map->entries.size() / 8;
    for (Map::Entry &entry : map->entries)
      if (guesser.areSame(entry.key, key))
        return entry;
    if (map->isShared)
      heap.share(key);
    bool isPresent = mayGuess && map->isOpen && guesser.guess(map->isOpaque);
    return map->entries.emplace_back(
        key, isPresent ? makeElement(map, heap.makeUnknown(map->isOpaque))
                       : nullptr);
  }

  /// The indices of the entries that are present, once the map is complete.
  SmallVector<unsigned> listEntries(Map *map) {
    SmallVector<unsigned> present;
    if (!map)
      return present;
    if (std::exchange(map->isOpen, false)) {
      run.noteGuess(map->isOpaque);
      for (uint64_t more = map->entries.empty() + run.pick(2); more > 0; --more)
        map->entries.push_back(
            {heap.makeUnknown(map->isOpaque),
             makeElement(map, heap.makeUnknown(map->isOpaque))});
    }
    for (auto [index, entry] : llvm::enumerate(map->entries))
      if (entry.element)
        present.push_back(index);
    return present;
  }

  Datum apply(MapMakeOp) { return heap.make<Map>(); }

  void apply(MapLookupOp op) {
    Map *map = guesser.getMap(get(op.getMap()));
    Cell *element =
        map ? findEntry(map, get(op.getKey()), true).element : nullptr;
    machine.set(op.getValue(), element ? heap.load(element) : Datum());
    machine.set(op.getOk(), Datum::of(element != nullptr));
  }

  Datum apply(MapSlotOp op) {
    Map *map = guesser.getMap(get(op.getMap()));
    if (!map)
      return fail();
    Map::Entry &entry = findEntry(map, get(op.getKey()), false);
    if (!entry.element)
      entry.element = makeElement(
          map, map->isOpen ? heap.makeUnknown(map->isOpaque) : Datum());
    return entry.element;
  }

  void apply(MapDeleteOp op) {
    if (Map *map = guesser.getMap(get(op.getMap())))
      findEntry(map, get(op.getKey()), false).element = nullptr;
  }

  Datum apply(MapRangeOp op) {
    auto *iterator = heap.make<MapIterator>();
    iterator->map = guesser.getMap(get(op.getMap()));
    auto &order = iterator->remaining = listEntries(iterator->map);
    std::rotate(order.begin(), order.begin() + run.pick(order.size()),
                order.end());
    return iterator;
  }

  /// Drops the entries that have been deleted. Null at the end.
  MapIterator *getIterator(Value value) {
    auto *iterator = get(value).as<MapIterator>();
    if (!iterator) {
      fail();
      return nullptr;
    }
    while (!iterator->remaining.empty() &&
           !iterator->map->entries[iterator->remaining.back()].element)
      iterator->remaining.pop_back();
    return iterator->remaining.empty() ? nullptr : iterator;
  }

  Datum apply(MapMoreOp op) {
    return Datum::of(getIterator(op.getIterator()) != nullptr);
  }

  void apply(MapEntryOp op) {
    MapIterator *iterator = getIterator(op.getIterator());
    if (!iterator)
      return run.abandon();
    Map::Entry entry = iterator->map->entries[iterator->remaining.back()];
    machine.set(op.getKey(), entry.key);
    machine.set(op.getValue(), heap.load(entry.element));
  }

  void apply(MapNextOp op) {
    auto *iterator = get(op.getIterator()).as<MapIterator>();
    if (iterator && !iterator->remaining.empty())
      iterator->remaining.pop_back();
  }

  Machine &machine;
  Run &run;
  Heap &heap;
  Guesser &guesser;
};

} // namespace

template <typename... Ops>
static DenseMap<TypeID, void (*)(Machine &, Operation *)> makeHandlers() {
  return {{TypeID::get<Ops>(), Evaluator::dispatch<Ops>}...};
}

bool evaluate(Machine &machine, Operation *op) {
  static const auto handlers = makeHandlers<
      ConstantOp, ZeroOp, PrintOp, KeepAliveOp, AddOp, SubOp, MulOp, DivOp,
      RemOp, AndOp, OrOp, XorOp, MinOp, MaxOp, ShlOp, ShrOp, NegOp, NotOp,
      CmpOp, IsNilOp, ConvertOp, AllocOp, AddressOfOp, NilCheckOp, LoadOp,
      StoreOp, FieldAddrOp, StructOp, FieldOp, AtomicLoadOp, AtomicStoreOp,
      AtomicUpdateOp, AtomicCasOp, ClosureOp, DeferFrameOp, DeferOp,
      IfaceMakeOp, IfaceConvertOp, IfaceIsOp, IfaceAssertOp, IfaceValueOp,
      ChanMakeOp, LenOp, CapOp, IndexAddrOp, SliceOp, SliceMakeOp, AppendOp,
      AppendAllOp, CopyOp, ClearOp, StringIndexOp, StringDecodeOp,
      StringConcatOp, StringFromOp, StringToSliceOp, MapMakeOp, MapLookupOp,
      MapSlotOp, MapDeleteOp, MapRangeOp, MapMoreOp, MapEntryOp, MapNextOp>();
  auto handler = handlers.lookup(op->getName().getTypeID());
  if (handler)
    handler(machine, op);
  return handler;
}

} // namespace gomlir::go::concurrency
