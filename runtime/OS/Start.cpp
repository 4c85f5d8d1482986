// The start of a Go program.

#include "runtime/Base/Environment.h"
#include "runtime/Base/Fatal.h"
#include "runtime/Base/Print.h"
#include "runtime/Base/Syscall.h"
#include "runtime/Base/Types.h"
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

/// The kernel puts the environment and the auxiliary vector right behind these.
static char **processArguments;

/// Otherwise a file that the program opens could receive its error messages.
static void openStandardFiles() {
  for (int file = STDIN_FILENO; file <= STDERR_FILENO; ++file)
    if (systemCall(SYS_fcntl, file, F_GETFD) == -EBADF)
      check(systemCall(SYS_openat, AT_FDCWD, "/dev/null", O_RDWR) == file,
            "cannot open standard fds");
}

extern "C" {

char **gort_process_arguments() { return processArguments; }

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
}

void gort_finish_program() {
  // A goroutine that is dying of a panic holds this lock, and has the last
  // word.
  lockPrinting();
  exitProcess(0);
}

} // extern "C"

} // namespace rt

int main(int, char **arguments) {
  rt::bindThreadState();
  rt::setFatalReporter([] { rt::dieWithTraceback(rt::Blame::Runtime); });
  rt::openStandardFiles();
  rt::processArguments = arguments;
  rt::setDefaultDebugSettings(go_build_godebug.view());
  rt::heap::initialize();
  rt::initializeSignals();
  rt::runScheduler({reinterpret_cast<void *>(rt::runtimeMain)});
}
