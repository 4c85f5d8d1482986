// The runtimes of LLVM's sanitizers, which a program may be linked with. Ours
// is not instrumented, and tells them what they cannot see.

#ifndef GOMLIR_RUNTIME_BASE_SANITIZERS_H
#define GOMLIR_RUNTIME_BASE_SANITIZERS_H

#include <sanitizer/asan_interface.h>
#include <sanitizer/lsan_interface.h>
#include <sanitizer/msan_interface.h>

#pragma weak __asan_poison_memory_region
#pragma weak __asan_unpoison_memory_region
#pragma weak __lsan_do_leak_check
#pragma weak __lsan_ignore_object
#pragma weak __msan_check_mem_is_initialized
#pragma weak __msan_copy_shadow
#pragma weak __msan_unpoison

namespace rt {

/// For memory of ours that libc is about to read.
inline void declareInitialized(const void *address, size_t size) {
  if (&__msan_unpoison)
    __msan_unpoison(address, size);
}

} // namespace rt

#endif // GOMLIR_RUNTIME_BASE_SANITIZERS_H
