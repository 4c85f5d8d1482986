#ifndef GOMLIR_RUNTIME_HEAP_MARK_H
#define GOMLIR_RUNTIME_HEAP_MARK_H

#include "runtime/Heap/Marker.h"

#include <cstdint>

namespace rt::heap {

/// Marks all that the program can reach, on up to `workers` threads, and acts
/// on the special records of the rest. The world is stopped.
Census markHeap(Epoch epoch, uint32_t workers);

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_MARK_H
