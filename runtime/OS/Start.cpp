// The start of a Go program.

#include "runtime/OS/Start.h"

#include "runtime/Base/Environment.h"
#include "runtime/Base/Fatal.h"
#include "runtime/Base/Print.h"
#include "runtime/Base/Sanitizers.h"
#include "runtime/Base/Syscall.h"
#include "runtime/Base/Types.h"
#include "runtime/Cgo/Callback.h"
#include "runtime/Heap/Heap.h"
#include "runtime/Sched/Scheduler.h"
#include "runtime/Sched/Thread.h"
#include "runtime/Signal/Signal.h"
#include "runtime/Trace/Traceback.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

extern "C" {
extern void (*const go_init_tasks[])();
extern const rt::String go_build_godebug;
}

namespace rt {

void runtimeMain() GO_SYMBOL("runtime.main");
void traceInitialization(const FuncValue *task, int64_t start)
    GO_SYMBOL("runtime.traceInitialization");

/// Null unless the program has that package.
[[gnu::weak, gnu::visibility("hidden")]] void initializeCgo()
    GO_SYMBOL("runtime/cgo.init");

namespace {
/// Mirrors `process`. Each array ends with zero.
struct Process {
  char **arguments;
  char **environment;
  char **auxiliaryVector;
};
} // namespace

static Process process;

/// It lies behind the arguments and the first environment, which `unsetenv` may
/// have shortened.
static char **findAuxiliaryVector(char **arguments) {
  char **next = arguments;
  while (*next++) {
  }
  while (*next)
    ++next;
  while (!*next)
    ++next;
  return next;
}

/// Otherwise a file that the program opens could receive its error messages.
static void openStandardFiles() {
  for (int file = STDIN_FILENO; file <= STDERR_FILENO; ++file)
    if (systemCall(SYS_fcntl, file, F_GETFD) == -EBADF)
      check(systemCall(SYS_openat, AT_FDCWD, "/dev/null", O_RDWR) == file,
            "cannot open standard fds");
}

extern "C" {

const void *gort_process() { return &process; }

bool gort_is_library() { return host.isLibrary; }

void gort_initialize_packages() {
  const bool isTraced = debugSetting("inittrace") > 0;
  for (auto *task = go_init_tasks; *task; ++task) {
    const FuncValue function = {reinterpret_cast<void *>(*task)};
    if (isTraced)
      traceInitialization(&function, processStartTime);
    else
      (*task)();
  }
  finishInitialization();
  if (host.usesCgo)
    onSystemStack([] { admitForeignThreads(); });
}

void gort_finish_program() {
  // A goroutine that is dying of a panic holds this lock, and has the last
  // word.
  lockPrinting();
  exitProcess(0);
}

} // extern "C"

void prepareProcess(char **arguments) {
  host.hasSanitizer = &__lsan_do_leak_check || &__msan_unpoison;
  host.usesCgo = host.isLibrary || host.hasSanitizer || initializeCgo;
  // Its reports, and its versions of libc's functions, run on any stack.
  if (host.hasSanitizer)
    stackSlack = size_t{64} << 10;
  setFatalReporter([] { dieWithTraceback(Blame::Runtime); });
  if (!host.isLibrary)
    openStandardFiles();
  process = {arguments, freezeEnvironment(), findAuxiliaryVector(arguments)};
  setDefaultDebugSettings(go_build_godebug.view());
  initializeSignals();
}

void runProgram() {
  bindThreadState();
  unblockSignals();
  heap::initialize();
  runScheduler({reinterpret_cast<void *>(runtimeMain)});
}

} // namespace rt
