#include "runtime/Base/Fatal.h"

#include "runtime/Base/Print.h"
#include "runtime/Base/Syscall.h"

#include <utility>

namespace rt {

static void (*fatalReporter)();

void setFatalReporter(void (*reporter)()) { fatalReporter = reporter; }

void fatal(std::string_view message) {
  // Never released: a second thread that fails waits here for the exit.
  lockPrinting();
  print("fatal error: ", message, "\n");
  if (auto *report = std::exchange(fatalReporter, nullptr))
    report();
  exitProcess(2);
}

void exitProcess(int status) {
  flushPrinting();
  for (;;)
    systemCall(SYS_exit_group, status);
}

} // namespace rt
