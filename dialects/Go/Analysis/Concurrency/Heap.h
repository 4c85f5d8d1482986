// The objects of a run, and what code that is not simulated can do to them.

#ifndef GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_HEAP_H
#define GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_HEAP_H

#include "dialects/Go/Analysis/Concurrency/Objects.h"
#include "dialects/Go/Analysis/Concurrency/Run.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/StringSaver.h"

namespace gomlir::go::concurrency {

/// What an unknown has been settled to, if it has.
inline Datum resolve(Datum datum) {
  for (auto *unknown = datum.as<Unknown>(); unknown && unknown->value;
       unknown = datum.as<Unknown>())
    datum = *unknown->value;
  return datum;
}

bool isErrorType(mlir::Type type);

class Heap {
public:
  explicit Heap(Run &run) : run(run) {}
  Heap(const Heap &) = delete;
  Heap &operator=(const Heap &) = delete;
  ~Heap();

  template <typename Kind>
  Kind *make() {
    auto *object = new (allocator.Allocate<Kind>()) Kind();
    object->kind = mlir::TypeID::get<Kind>();
    objects.push_back(object);
    return object;
  }
  Unknown *makeUnknown(bool isOpaque = false);
  /// An unknown that is not nil.
  Unknown *makeUnique();
  /// An unknown that the rest of the program has given a value. Its numbers may
  /// be related to those that the run knows.
  Unknown *makeGiven(mlir::Type type);
  Cell *makeCell(Datum value, mlir::Operation *origin = nullptr);
  Datum makeText(const llvm::Twine &bytes);
  Slice *makeSlice(Cell *array, int64_t offset, int64_t length,
                   int64_t capacity);
  Box *makeBox(mlir::Type type, Datum value);
  /// From the attribute of a `go.constant` or a `go.global`.
  Datum makeConstant(mlir::Attribute value, mlir::Type type);

  Cell *getGlobal(GlobalOp global);
  auto getGlobals() const { return llvm::make_second_range(globals); }

  /// A field or an element.
  Datum getPart(Datum whole, int64_t index);
  Cell *getPart(Cell *whole, int64_t index);
  Primitive *getPrimitive(Cell *cell);

  Datum load(const Cell *cell);
  void store(Cell *cell, Datum value);

  /// From now on, code that is not simulated can reach the datum.
  void share(Datum datum);
  /// Such code is given the data now, and may change all that they reach.
  void expose(llvm::ArrayRef<Datum> data);

  /// Visits each object that `roots` reach once, unless `visit` has returned
  /// false for all that lead to it.
  void traverse(llvm::ArrayRef<Datum> roots,
                llvm::function_ref<bool(Object *)> visit);

private:
  /// Those that calls of a closure, or of the methods of a box, may use.
  void forEachGlobal(Datum code, Tracer visit);
  Datum makeElements(mlir::Attribute value, mlir::Type type);

  Run &run;
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver strings{allocator};
  std::vector<Object *> objects;
  llvm::MapVector<mlir::Operation *, Cell *> globals;
  unsigned traversals = 0;
};

/// Cuts an integer down to its type, and extends it again.
int64_t wrapInteger(int64_t value, mlir::Type type);

} // namespace gomlir::go::concurrency

#endif // GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_HEAP_H
