#include "dialects/Go/Analysis/Concurrency/Guesser.h"

#include "dialects/Go/IR/Values.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace gomlir::go::concurrency {

/// The index of the length among the parts of an unknown.
static constexpr int64_t lengthPart = -1;
/// Counts are guessed from 1 to this. Zero would break the unstated conditions
/// of too many functions.
static constexpr int64_t maxCount = 3;
static constexpr unsigned maxExpressionDepth = 16;
/// One in so many errors is guessed to occur.
static constexpr unsigned errorOdds = 4;

template <typename Kind>
Kind *Guesser::expect(Datum datum) {
  // Unsafe code can put anything anywhere.
  if (!datum.isZero() && !datum.as<Kind>())
    run.abandon();
  return datum.as<Kind>();
}

template <typename Kind>
Kind *Guesser::settleAsOutside(Unknown *unknown) {
  auto *object = heap.make<Kind>();
  object->isShared = true;
  unknown->value = object;
  return object;
}

bool Guesser::guess(bool isOpaque) {
  run.noteGuess(isOpaque);
  return run.oneIn(2);
}

bool Guesser::getBoolean(Datum datum) {
  datum = resolve(datum);
  auto *unknown = datum.as<Unknown>();
  if (!unknown)
    return !datum.isZero();
  unknown->value = Datum::of(guess(unknown->isOpaque));
  return unknown->value->number;
}

int64_t Guesser::choose(Unknown *unknown) {
  auto isPossible = [&](int64_t value) {
    return unknown->low <= value && value <= unknown->high &&
           !llvm::is_contained(unknown->differsFrom, Datum::of(value));
  };
  if (unknown->former && isPossible(*unknown->former) && run.oneIn(2))
    return *unknown->former;
  constexpr int64_t narrow = 1 << 10;
  int64_t first = std::clamp<int64_t>(1, unknown->low, unknown->high);
  int64_t count = maxCount;
  if (unknown->low >= 0 && unknown->high < narrow) {
    first = unknown->low;
    count = unknown->high - first + 1;
  }
  for (int64_t tries = 0; tries < narrow; ++tries) {
    auto value = static_cast<int64_t>(first + run.pick(count + tries));
    if (isPossible(value))
      return value;
  }
  run.abandon();
  return first;
}

int64_t Guesser::getInteger(Datum datum) {
  datum = resolve(datum);
  auto *unknown = datum.as<Unknown>();
  if (!unknown)
    return datum.number;
  if (unknown->op) {
    Datum lhs = Datum::of(getInteger(unknown->operands[0]));
    Datum rhs = Datum::of(getInteger(unknown->operands[1]));
    unknown->value = compute(unknown->op, lhs, rhs);
  } else {
    doubt(unknown);
    unknown->value = Datum::of(choose(unknown));
  }
  return unknown->value->number;
}

Datum Guesser::force(Datum datum) {
  datum = resolve(datum);
  auto *unknown = datum.as<Unknown>();
  return unknown && unknown->op ? Datum::of(getInteger(datum)) : datum;
}

Datum Guesser::compute(Operation *op, Datum lhs, Datum rhs) {
  lhs = resolve(lhs);
  rhs = resolve(rhs);
  if (lhs.object || rhs.object) {
    Unknown *result = heap.makeUnknown(/*isOpaque=*/true);
    for (Datum operand : {lhs, rhs})
      if (auto *unknown = operand.as<Unknown>())
        result->depth = std::max(result->depth, unknown->depth + 1);
    if (result->depth <= maxExpressionDepth) {
      result->op = op;
      result->operands[0] = lhs;
      result->operands[1] = rhs;
    }
    return result;
  }

  Type type = op->getResult(0).getType();
  bool isSignedType = isSigned(type);
  uint64_t a = lhs.number;
  uint64_t b = rhs.number;
  if (isa<DivOp, RemOp>(op) && b == 0) {
    run.abandon();
    return {};
  }
  APSInt x(APInt(64, a), !isSignedType);
  APSInt y(APInt(64, b), !isSignedType);
  uint64_t bits = TypeSwitch<Operation *, uint64_t>(op)
                      .Case([&](AddOp) { return a + b; })
                      .Case([&](SubOp) { return a - b; })
                      .Case([&](MulOp) { return a * b; })
                      .Case([&](DivOp) { return (x / y).getZExtValue(); })
                      .Case([&](RemOp) { return (x % y).getZExtValue(); })
                      .Case([&](AndOp) { return a & b; })
                      .Case([&](OrOp) { return a | b; })
                      .Case([&](XorOp) { return a ^ b; })
                      .Case([&](MinOp) { return x < y ? a : b; })
                      .Case([&](MaxOp) { return x < y ? b : a; })
                      .Case([&](ShlOp) { return b < 64 ? a << b : 0; })
                      .Case([&](ShrOp) {
                        return (x >> std::min<uint64_t>(b, 64)).getZExtValue();
                      })
                      .Case([&](NegOp) { return -a; })
                      .Case([&](NotOp) { return ~a; })
                      .Default(a);
  return Datum::of(wrapInteger(static_cast<int64_t>(bits), type));
}

Cell *Guesser::getCell(Datum pointer) {
  pointer = resolve(pointer);
  auto *unknown = pointer.as<Unknown>();
  if (!unknown)
    return expect<Cell>(pointer);
  auto *cell = settleAsOutside<Cell>(unknown);
  cell->value = heap.makeUnknown(unknown->isOpaque);
  return cell;
}

Channel *Guesser::getChannel(Datum channel) {
  channel = resolve(channel);
  auto *unknown = channel.as<Unknown>();
  if (!unknown)
    return expect<Channel>(channel);
  auto *settled = settleAsOutside<Channel>(unknown);
  settled->driver = Channel::Driver::Outside;
  return settled;
}

Map *Guesser::getMap(Datum map) {
  map = resolve(map);
  auto *unknown = map.as<Unknown>();
  if (!unknown)
    return expect<Map>(map);
  auto *settled = settleAsOutside<Map>(unknown);
  settled->isOpen = true;
  settled->isOpaque = unknown->isOpaque;
  return settled;
}

Slice *Guesser::getSlice(Datum slice, int64_t minLength) {
  slice = resolve(slice);
  auto *unknown = slice.as<Unknown>();
  if (!unknown) {
    auto *known = expect<Slice>(slice);
    return known ? known : heap.makeSlice(heap.makeCell({}), 0, 0, 0);
  }
  Datum length = getLength(slice);
  if (auto *open = length.as<Unknown>(); open && minLength <= open->high)
    open->low = std::max(open->low, minLength);
  auto *settled = settleAsOutside<Slice>(unknown);
  settled->length = settled->capacity = getInteger(length);
  settled->array = heap.makeCell(heap.makeUnknown(unknown->isOpaque));
  settled->array->isShared = true;
  return settled;
}

Context *Guesser::getContext(Datum context) {
  context = resolve(context);
  if (auto *known = context.as<Context>())
    return known;
  auto *unknown = context.as<Unknown>();
  if (!unknown) {
    heap.expose(context);
    unknown = heap.makeUnknown();
  }
  auto *settled = settleAsOutside<Context>(unknown);
  settled->done = getChannel(heap.makeUnknown());
  settled->done->isSignal = true;
  return settled;
}

Datum Guesser::getLength(Datum sequence) {
  sequence = resolve(sequence);
  if (auto *slice = sequence.as<Slice>())
    return Datum::of(slice->length);
  if (auto *text = sequence.as<Text>())
    return Datum::of(static_cast<int64_t>(text->bytes.size()));
  Datum length = resolve(heap.getPart(sequence, lengthPart));
  if (auto *unknown = length.as<Unknown>())
    unknown->low = std::max<int64_t>(unknown->low, 0);
  return length;
}

bool Guesser::isNil(Datum datum, Type type) {
  datum = resolve(datum);
  auto *unknown = datum.as<Unknown>();
  if (!unknown)
    return datum.isZero();
  if (llvm::is_contained(unknown->differsFrom, Datum()))
    return false;
  bool isNil = false;
  if (isA<SliceType>(type))
    isNil = areEqual(getLength(datum), {});
  else if (isErrorType(type))
    isNil = run.entry.isTest || !run.oneIn(errorOdds);
  else
    isNil = guess(unknown->isOpaque);
  if (isNil)
    unknown->value = Datum();
  else
    unknown->differsFrom.emplace_back();
  run.hasGuessedError |= !isNil && isErrorType(type);
  run.hasGuessedNilChannel |= isNil && isA<ChanType>(type);
  return isNil;
}

bool Guesser::guessEqual(Unknown *unknown, Datum other) {
  auto *peer = other.as<Unknown>();
  auto excludes = [&](const Unknown *one, Datum another) {
    return llvm::any_of(one->differsFrom, [&](Datum known) {
      return compare(known, another, /*mayGuess=*/false);
    });
  };
  if (unknown->isUnique || excludes(unknown, other) ||
      (peer && excludes(peer, unknown)))
    return false;
  if (!other.object) {
    if (other.number < unknown->low || other.number > unknown->high)
      return false;
  } else if (peer) {
    // Ranges and parts are not merged.
    if (unknown->low != INT64_MIN || unknown->high != INT64_MAX)
      return getInteger(unknown) == getInteger(peer);
    doubt(peer);
  } else if (!other.object->isShared && !other.as<Text>() && !other.as<Box>() &&
             !other.as<Aggregate>()) {
    return false;
  }
  if (unknown->low == unknown->high || guess(unknown->isOpaque)) {
    unknown->value = other;
    return true;
  }
  unknown->differsFrom.push_back(other);
  if (!other.object && other.number == unknown->low)
    ++unknown->low;
  return false;
}

bool Guesser::compare(Datum lhs, Datum rhs, bool mayGuess) {
  lhs = force(lhs);
  rhs = force(rhs);
  if (lhs == rhs)
    return true;
  auto *unknown = lhs.as<Unknown>();
  if (rhs.as<Unknown>() && (!unknown || unknown->isUnique)) {
    std::swap(lhs, rhs);
    unknown = lhs.as<Unknown>();
  }
  if (unknown && !rhs.as<Aggregate>())
    return mayGuess && guessEqual(unknown, rhs);

  if (auto *text = lhs.as<Text>())
    return rhs.as<Text>() && text->bytes == rhs.as<Text>()->bytes;
  if (auto *box = lhs.as<Box>()) {
    auto *other = rhs.as<Box>();
    return other && box->type == other->type &&
           compare(box->value, other->value, mayGuess);
  }
  for (Datum side : {lhs, rhs})
    if (auto *aggregate = side.as<Aggregate>())
      for (const auto &[index, part] : aggregate->parts)
        if (!compare(heap.getPart(lhs, index), heap.getPart(rhs, index),
                     mayGuess))
          return false;
  return lhs.as<Aggregate>() || rhs.as<Aggregate>();
}

bool Guesser::areEqual(Datum lhs, Datum rhs) {
  return compare(lhs, rhs, /*mayGuess=*/true);
}

bool Guesser::areSame(Datum lhs, Datum rhs) {
  if (compare(lhs, rhs, /*mayGuess=*/false))
    return true;
  for (Datum side : {lhs, rhs})
    if (auto *unknown = resolve(side).as<Unknown>())
      doubt(unknown);
  return false;
}

bool Guesser::isAtMost(Unknown *unknown, int64_t limit) {
  if (unknown->high <= limit || unknown->low > limit)
    return unknown->high <= limit;
  if (guess(unknown->isOpaque)) {
    unknown->high = limit;
    return true;
  }
  unknown->low = limit + 1;
  return false;
}

bool Guesser::isLess(Datum lhs, Datum rhs, bool isSigned, bool isCount) {
  lhs = force(lhs);
  rhs = force(rhs);
  auto *left = lhs.as<Unknown>();
  auto *right = rhs.as<Unknown>();
  Unknown *unknown = left ? left : right;
  int64_t limit = (left ? rhs : lhs).number;
  if (unknown && !isCount && !(left && right) && limit != INT64_MIN &&
      (isSigned || limit >= 0)) {
    if (!isSigned && unknown->high >= 0)
      unknown->low = std::max<int64_t>(unknown->low, 0);
    return left ? isAtMost(left, limit - 1) : !isAtMost(right, limit);
  }
  int64_t a = getInteger(lhs);
  int64_t b = getInteger(rhs);
  return isSigned ? a < b : static_cast<uint64_t>(a) < static_cast<uint64_t>(b);
}

bool Guesser::hasType(Datum interface, Type target) {
  interface = resolve(interface);
  if (interface.isZero())
    return false;
  auto methods = getAs<InterfaceType>(target);
  if (auto *box = interface.as<Box>(); box && box->type) {
    if (!methods)
      return box->type == target;
    const MethodIndex &index = run.program.getMethods();
    if (llvm::all_of(methods.getMethods(), [&](MethodAttr method) {
          return index.find(box->type, method) != nullptr;
        }))
      return true;
    return !index.getBindings(box->type) &&
           isa<NamedType, PointerType>(box->type) && guess(/*isOpaque=*/true);
  }
  auto *unknown = interface.as<Unknown>();
  if (!unknown || unknown->isUnique)
    return methods && guess(/*isOpaque=*/true);
  auto question = reinterpret_cast<intptr_t>(target.getAsOpaquePointer());
  if (!getBoolean(heap.getPart(interface, question)))
    return false;
  if (methods)
    unknown->differsFrom.emplace_back();
  else
    unknown->value = heap.makeBox(target, heap.makeUnknown(unknown->isOpaque));
  return true;
}

} // namespace gomlir::go::concurrency
