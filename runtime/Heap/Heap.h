// The garbage-collected heap, as the rest of the runtime sees it.

#ifndef GOMLIR_RUNTIME_HEAP_HEAP_H
#define GOMLIR_RUNTIME_HEAP_HEAP_H

#include <cstddef>

namespace rt {
struct Type;
} // namespace rt

namespace rt::heap {

/// gc's limit on the size of an object; a larger request is a panic.
inline constexpr size_t maxAllocation = size_t(1) << 48;

/// Reads the environment and reserves the first addresses. Call it once, before
/// any allocation.
void initialize();

/// For the monitor: does what is due at `now`, and returns when it should next
/// be called even if the program is idle.
int64_t tend(int64_t now);

/// Allocates `size` zeroed bytes that hold consecutive values of `shape`, or no
/// pointers if that is null. The caller is a goroutine that has a processor and
/// holds no lock, for this may run a collection. `shape` must stay valid.
void *allocate(size_t size, const Type *shape);

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_HEAP_H
