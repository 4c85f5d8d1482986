#include "runtime/Base/Fatal.h"

#include "runtime/Base/Print.h"
#include "runtime/Base/Syscall.h"

#include <atomic>
#include <utility>

namespace rt {

static void (*fatalReporter)();
static std::atomic<int64_t> crashDescriptor = -1;

void setFatalReporter(void (*reporter)()) { fatalReporter = reporter; }

int64_t exchangeCrashDescriptor(int64_t descriptor) {
  return crashDescriptor.exchange(descriptor);
}

void beginDying() {
  // Never released: a second thread that fails waits here for the exit.
  lockPrinting();
  copyOutputTo(static_cast<int>(crashDescriptor.load()));
}

void fatal(std::string_view message) {
  beginDying();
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
