// Memory that the collector does not know about.

#ifndef GOMLIR_RUNTIME_BASE_MEMORY_H
#define GOMLIR_RUNTIME_BASE_MEMORY_H

#include <cstddef>
#include <new>

namespace rt {

/// Whether this build is for the unit tests under a sanitizer.
#if __has_feature(thread_sanitizer) || __has_feature(address_sanitizer)
inline constexpr bool isSanitized = true;
#else
inline constexpr bool isSanitized = false;
#endif

/// Maps zeroed pages. Running out of memory is fatal.
void *mapPages(size_t size);
void unmapPages(void *address, size_t size);

/// Returns zeroed memory that is never freed. Needs little stack.
void *allocatePermanent(size_t size, size_t alignment);

template <typename T>
T *makePermanent() {
  return new (allocatePermanent(sizeof(T), alignof(T))) T;
}

} // namespace rt

#endif // GOMLIR_RUNTIME_BASE_MEMORY_H
