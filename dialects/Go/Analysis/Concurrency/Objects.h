// What a simulated program computes with. Nothing here knows its Go type: the
// op that uses a datum says what it must be.

#ifndef GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_OBJECTS_H
#define GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_OBJECTS_H

#include "dialects/Go/IR/GoOps.h"

#include <optional>

namespace gomlir::go::concurrency {

struct Goroutine;
struct Object;

/// A number, as its bits, or a reference. Both are zero in the zero value of
/// every type.
struct Datum {
  Datum() = default;
  Datum(Object *object) : object(object) {}
  static Datum of(int64_t number) {
    Datum datum;
    datum.number = number;
    return datum;
  }

  bool operator==(const Datum &) const = default;
  bool isZero() const { return !object && number == 0; }

  template <typename Kind>
  Kind *as() const;

  Object *object = nullptr;
  int64_t number = 0;
};

using Data = llvm::SmallVector<Datum, 4>;
using Tracer = llvm::function_ref<void(Datum)>;

/// Sorted by index.
template <typename Part>
struct Parts : llvm::SmallVector<std::pair<int64_t, Part>, 0> {
  /// Adds a zero part if there is none.
  Part &at(int64_t index) {
    auto *found = llvm::partition_point(
        *this, [&](const auto &part) { return part.first < index; });
    if (found == this->end() || found->first != index)
      found = this->insert(found, {index, Part()});
    return found->second;
  }
};

struct Object {
  virtual ~Object() = default;
  /// Visits all that whoever has this object can change or wake.
  virtual void trace(Tracer visit) const {}

  mlir::TypeID kind;
  /// The last traversal that came by.
  unsigned traversal = 0;
  /// Code that is not simulated can reach it.
  bool isShared = false;
};

template <typename Kind>
Kind *Datum::as() const {
  return object && object->kind == mlir::TypeID::get<Kind>()
             ? static_cast<Kind *>(object)
             : nullptr;
}

/// A value that the run has not had to settle yet, with what it has assumed.
struct Unknown : Object {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Unknown)

  void trace(Tracer visit) const override {
    visit(value.value_or(Datum()));
    for (const auto &part : parts)
      visit(part.second);
  }

  std::optional<Datum> value;
  int64_t low = INT64_MIN;
  int64_t high = INT64_MAX;
  llvm::SmallVector<Datum, 1> differsFrom;
  /// Fields, elements, the length, and the answers to type assertions.
  Parts<Datum> parts;
  /// If it is the result of arithmetic.
  mlir::Operation *op = nullptr;
  Datum operands[2];
  unsigned depth = 0;
  /// What the variable held before it was given away.
  std::optional<int64_t> former;
  /// The program fixes it in a way that the run did not follow, so a guess may
  /// be impossible. Other unknowns are inputs.
  bool isOpaque = false;
  /// It is made afresh, as an error is, and equals nothing that came before.
  bool isUnique = false;
};

/// A string other than the empty one.
struct Text : Object {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Text)

  llvm::StringRef bytes;
};

/// The value of a struct or an array.
struct Aggregate : Object {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Aggregate)

  void trace(Tracer visit) const override {
    visit(rest);
    for (const auto &part : parts)
      visit(part.second);
  }

  Parts<Datum> parts;
  /// Zero or unknown: it has the parts that are not listed.
  Datum rest;
  /// That of a copied `WaitGroup` or `Once`.
  int64_t count = 0;
};

struct Waitable : Object {
  /// In the order in which they came.
  llvm::SmallVector<Goroutine *, 2> waiters;
};

struct Channel : Waitable {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Channel)

  /// What acts on it besides the goroutines of the run.
  enum class Driver : uint8_t { None, Outside, Timer, Ticker };

  void trace(Tracer visit) const override {
    for (Datum datum : buffer)
      visit(datum);
    for (Channel *child : children)
      visit(child);
  }

  mlir::Operation *origin = nullptr;
  /// Null also if the outside closed it.
  mlir::Operation *closedAt = nullptr;
  Goroutine *closer = nullptr;
  int64_t capacity = 0;
  llvm::SmallVector<Datum, 0> buffer;
  bool isClosed = false;
  /// It is only ever closed, like a context's.
  bool isSignal = false;
  Driver driver = Driver::None;
  /// Of a timer: whether it runs, for how long, and until when.
  bool isArmed = false;
  int64_t period = 0;
  int64_t deadline = 0;
  /// It fires only when nothing else can happen.
  bool isSlow = false;
  /// What a timer starts, instead of sending.
  Datum callback;
  /// Those of the contexts above and below.
  Channel *parent = nullptr;
  llvm::SmallVector<Channel *, 0> children;
};

struct Cell;

/// The state of a variable of a type of package sync, or of a timer.
struct Primitive : Waitable {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Primitive)

  struct Hold {
    Goroutine *goroutine;
    mlir::Operation *op;
    /// The number of frames at the time.
    size_t depth;
    bool isExclusive;
  };

  void trace(Tracer visit) const override { visit(timer); }

  Cell *cell = nullptr;
  /// Of a mutex, or of a `Once` whose function is running.
  llvm::SmallVector<Hold, 1> holds;
  /// Code that is not simulated was given it while it was held.
  bool isLent = false;
  /// A `WaitGroup`'s counter, or whether a `Once` is done.
  int64_t count = 0;
  /// Those in `Cond.Wait` that have not been signalled.
  llvm::SmallVector<Goroutine *, 0> tickets;
  Channel *timer = nullptr;
};

/// A variable. Its fields and elements get cells when they are first used.
struct Cell : Object {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Cell)

  void trace(Tracer visit) const override {
    visit(value);
    visit(primitive);
    for (const auto &part : parts)
      visit(part.second);
  }

  /// Never an aggregate. If there are parts, it has those that are not listed.
  Datum value;
  Parts<Cell *> parts;
  Cell *parent = nullptr;
  /// The `go.alloc`, `go.global` or `go.field_addr` that names it.
  mlir::Operation *origin = nullptr;
  /// The type of the pointer that last became an `unsafe.Pointer`.
  mlir::Type pointerType;
  Primitive *primitive = nullptr;
};

struct Slice : Object {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Slice)

  void trace(Tracer visit) const override { visit(array); }

  Cell *array = nullptr;
  int64_t offset = 0;
  int64_t length = 0;
  int64_t capacity = 0;
};

struct Map : Object {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Map)

  struct Entry {
    Datum key;
    /// Null if the key is known to be absent.
    Cell *element;
  };

  void trace(Tracer visit) const override {
    for (const Entry &entry : entries) {
      visit(entry.key);
      visit(entry.element);
    }
  }

  llvm::SmallVector<Entry, 0> entries;
  /// It may have further entries.
  bool isOpen = false;
  bool isOpaque = false;
};

struct MapIterator : Object {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(MapIterator)

  void trace(Tracer visit) const override { visit(map); }

  Map *map = nullptr;
  /// The indices of the entries to come; the last is the present one.
  llvm::SmallVector<unsigned> remaining;
};

struct Closure : Object {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Closure)

  void trace(Tracer visit) const override { llvm::for_each(captures, visit); }

  /// Null for a `CancelFunc`, which captures its context's channel.
  FuncOp function;
  Data captures;
};

/// An interface value.
struct Box : Object {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Box)

  void trace(Tracer visit) const override { visit(value); }

  /// Null for the result of `RLocker`, whose value is the mutex.
  mlir::Type type;
  Datum value;
};

/// To have a context is not to be able to cancel it, so `done` is not traced.
struct Context : Object {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Context)

  Channel *done = nullptr;
};

struct DeferredCalls : Object {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(DeferredCalls)

  struct Call {
    mlir::Operation *site;
    Datum callee;
    Data args;
  };

  void trace(Tracer visit) const override {
    for (const Call &call : calls) {
      visit(call.callee);
      llvm::for_each(call.args, visit);
    }
  }

  llvm::SmallVector<Call, 1> calls;
};

} // namespace gomlir::go::concurrency

#endif // GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_OBJECTS_H
