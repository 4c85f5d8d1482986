// Starts Go within a program of C's. The linker is told to take this file by
// the name of its constructor.

#include "runtime/Base/Environment.h"
#include "runtime/Base/Fatal.h"
#include "runtime/Cgo/Callback.h"
#include "runtime/OS/Start.h"

#include <pthread.h>
#include <sys/auxv.h>

#include <cstring>
#include <ctime>

namespace rt {

/// It is there if Go's code needs it.
[[gnu::weak]] double fusedMultiplyAdd(double, double, double) GO_SYMBOL("fma");

/// C's program may bind functions at their first call, which takes more stack
/// than a goroutine can spare. These are the ones that run on such stacks.
[[clang::no_builtin]] static void bindLibc() {
  char text[2] = {};
  timespec now;
  [[maybe_unused]] volatile bool used = memset(text, 0, 1) &&
                                        memcpy(text, text + 1, 1) &&
                                        memmove(text, text + 1, 1);
  used = memchr(text, 0, 1) && memrchr(text, 0, 1);
  used = memcmp(text, text + 1, 1) || bcmp(text, text + 1, 1) || strlen(text);
  used = getauxval(AT_PAGESZ) && clock_gettime(CLOCK_MONOTONIC, &now);
  if (&fusedMultiplyAdd)
    used = fusedMultiplyAdd(1, 1, 1) != 0;
  bzero(text, 1);
  explicit_bzero(text, 1);
}

/// glibc passes a constructor the arguments of `main`.
static void startLibrary(int, char **arguments) {
  const ForeignScope scope;
  host.isLibrary = true;
  bindLibc();
  prepareProcess(arguments);
  pthread_t thread;
  check(pthread_create(
            &thread, nullptr, [](void *) -> void * { runProgram(); },
            nullptr) == 0,
        "cannot create the first thread of the Go runtime");
}

/// It comes before the constructors that may call Go.
extern "C" [[gnu::section(".init_array.00101"),
             gnu::used]] constexpr auto gort_start_library = startLibrary;

} // namespace rt
