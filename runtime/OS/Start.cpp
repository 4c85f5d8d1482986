// The start of a Go program.

#include "runtime/Base/Environment.h"
#include "runtime/Base/Fatal.h"
#include "runtime/Base/Print.h"
#include "runtime/Base/Types.h"
#include "runtime/Heap/Heap.h"
#include "runtime/Sched/Scheduler.h"
#include "runtime/Sched/Thread.h"
#include "runtime/Signal/Signal.h"
#include "runtime/Trace/Traceback.h"

extern "C" {
extern void (*const go_init_tasks[])();
extern const rt::String go_build_godebug;
}

namespace rt {

void runtimeMain() GO_SYMBOL("runtime.main");

/// The kernel puts the environment and the auxiliary vector right behind these.
static char **processArguments;

extern "C" {

char **gort_process_arguments() { return processArguments; }

void gort_initialize_packages() {
  for (auto *task = go_init_tasks; *task; ++task)
    (*task)();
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
  rt::setFatalReporter([] { rt::dieWithTraceback(rt::Blame::Program); });
  rt::processArguments = arguments;
  rt::setDefaultDebugSettings(go_build_godebug.view());
  rt::heap::initialize();
  rt::initializeSignals();
  rt::runScheduler({reinterpret_cast<void *>(rt::runtimeMain)});
}
