// Sizes, alignments and offsets, as gc has them on 64-bit targets.

#ifndef GOMLIR_LIB_CHECK_LAYOUT_H
#define GOMLIR_LIB_CHECK_LAYOUT_H

#include "lib/Check/Types.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

#include <cstdint>

namespace gomlir::sema {

/// Caches layouts. The layout of a type must not depend on a type parameter.
class Layouts {
public:
  /// Negative if the size overflows.
  int64_t sizeOf(const Type *type) { return layoutOf(type).size; }
  int64_t alignOf(const Type *type) { return layoutOf(type).align; }
  /// Offsets that overflow are negative.
  llvm::SmallVector<int64_t> offsetsOf(const StructType *type);

private:
  struct Layout {
    int64_t size = 0;
    int64_t align = 1;
  };
  Layout layoutOf(const Type *type);
  Layout computeLayout(const Type *type);

  llvm::DenseMap<const Type *, Layout> cache;
};

} // namespace gomlir::sema

#endif // GOMLIR_LIB_CHECK_LAYOUT_H
