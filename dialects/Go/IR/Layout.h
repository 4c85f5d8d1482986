// How values of Go types lie in memory and in registers: see docs/abi.md.

#ifndef GOMLIR_DIALECTS_GO_IR_LAYOUT_H
#define GOMLIR_DIALECTS_GO_IR_LAYOUT_H

#include "dialects/Go/IR/GoTypes.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

#include <memory>

namespace gomlir::go {

inline constexpr int64_t wordSize = 8;

/// One scalar of a flattened value.
struct Leaf {
  int64_t offset;
  /// A signless integer or a float; null for a pointer.
  mlir::Type scalar;
  /// A length or a capacity is below 2 to this power; 0 for other scalars.
  unsigned lengthBits = 0;
};

struct Layout {
  int64_t size = 0;
  int64_t align = 1;
  /// The length of the prefix that holds all the pointers.
  int64_t pointerBytes = 0;
  bool livesInMemory = false;
  /// Empty if the value lives in memory.
  llvm::SmallVector<Leaf, 3> leaves;
  /// Of a struct's fields.
  llvm::SmallVector<int64_t, 0> offsets;

  bool hasPointers() const { return pointerBytes != 0; }
  /// Whether an interface holds the value in its data word.
  bool isPointerShaped() const {
    return size == wordSize && pointerBytes == wordSize;
  }
};

/// Computes layouts on demand. References to them stay valid.
class Layouts {
public:
  const Layout &of(mlir::Type type);

  /// Lays types out as the fields of a struct.
  Layout ofTuple(mlir::TypeRange types);

private:
  Layout compute(mlir::Type type);
  Layout ofArray(ArrayType type);

  llvm::DenseMap<mlir::Type, std::unique_ptr<Layout>> layouts;
};

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_IR_LAYOUT_H
