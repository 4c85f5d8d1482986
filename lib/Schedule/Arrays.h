// The accesses of a nest, as subscripts of arrays.

#ifndef GOMLIR_LIB_SCHEDULE_ARRAYS_H
#define GOMLIR_LIB_SCHEDULE_ARRAYS_H

#include "lib/Schedule/Nest.h"

namespace gomlir::schedule {

struct Array {
  mlir::Value base;
  mlir::Type element;
  /// That of the variable through which the source reaches it, made unique.
  std::string name;
  bool isWritten = false;
  /// Of each dimension but the first.
  llvm::SmallVector<Polynomial> sizes;
  llvm::SmallVector<mlir::Operation *> accesses;
};

struct Element {
  /// An index of `Arrays::all`.
  size_t array;
  llvm::SmallVector<Polynomial> subscripts;

  bool operator==(const Element &) const = default;
};

struct Arrays {
  /// Has the guard prove that what is written overlaps nothing else, and that
  /// its elements differ whenever their subscripts do.
  static llvm::FailureOr<Arrays> find(Nest &nest);

  llvm::SmallVector<Array> all;
  llvm::DenseMap<mlir::Operation *, Element> elements;
};

} // namespace gomlir::schedule

#endif // GOMLIR_LIB_SCHEDULE_ARRAYS_H
