#ifndef GOMLIR_RUNTIME_HEAP_MASKS_H
#define GOMLIR_RUNTIME_HEAP_MASKS_H

#include "runtime/Base/Types.h"

namespace rt::heap {

/// The structs and arrays that reflect makes have no pointer mask: `gcData`
/// points to an empty word instead. Returns a shape that has one, and caches it
/// in that word.
const Type *getMaskedShape(const Type &type);

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_MASKS_H
