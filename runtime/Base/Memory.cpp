#include "runtime/Base/Memory.h"

#include "runtime/Base/Fatal.h"
#include "runtime/Base/Lock.h"
#include "runtime/Base/Syscall.h"
#include "runtime/Base/Types.h"

#include <sys/mman.h>

namespace rt {

void *mapPages(size_t size) {
  constexpr int access = PROT_READ | PROT_WRITE;
  constexpr int flags = MAP_PRIVATE | MAP_ANONYMOUS;
  // A sanitizer learns from libc's function that the addresses are fresh.
  const long result =
      isSanitized
          ? reinterpret_cast<long>(mmap(nullptr, size, access, flags, -1, 0))
          : systemCall(SYS_mmap, nullptr, size, access, flags, -1, 0);
  check(!isSyscallError(result), "runtime: out of memory");
  return reinterpret_cast<void *>(result);
}

void unmapPages(void *address, size_t size) {
  systemCall(SYS_munmap, address, size);
}

void *allocatePermanent(size_t size, size_t alignment) {
  constexpr size_t chunkSize = size_t{256} << 10;
  if (size > chunkSize / 4)
    return mapPages(size);

  static SpinLock lock;
  static uintptr_t cursor;
  static uintptr_t limit;
  LockGuard guard(lock);
  uintptr_t start = alignUp(cursor, alignment);
  if (start + size > limit) {
    start = reinterpret_cast<uintptr_t>(mapPages(chunkSize));
    limit = start + chunkSize;
  }
  cursor = start + size;
  return reinterpret_cast<void *>(start);
}

} // namespace rt
