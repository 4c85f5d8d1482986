// Which tracebacks a dying program and runtime.Stack show.

#include "runtime/Trace/Traceback.h"

#include "runtime/Base/Environment.h"
#include "runtime/Base/Fatal.h"
#include "runtime/Base/Print.h"
#include "runtime/Sched/Scheduler.h"
#include "runtime/Sched/World.h"
#include "runtime/Trace/Location.h"
#include "runtime/Trace/Printer.h"
#include "runtime/Trace/Signal.h"
#include "runtime/Trace/Walk.h"

#include <sys/auxv.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <utility>

namespace rt {
namespace {

/// What GOTRACEBACK asks for. Each shows more than the one before.
enum class Detail : uint8_t { None, Single, All, System, Crash };

} // namespace

/// What debug.SetTraceback has asked for.
static std::atomic<Detail> requestedDetail = Detail::None;

static Detail parseDetail(std::string_view text) {
  if (text.empty() || text == "single")
    return Detail::Single;
  if (text == "all")
    return Detail::All;
  if (text == "system")
    return Detail::System;
  if (text == "crash")
    return Detail::Crash;
  int64_t level = parseInt(text).value_or(0);
  return level <= 0 ? Detail::None : level == 1 ? Detail::All : Detail::System;
}

static Detail currentDetail() {
  return std::max(parseDetail(getEnv("GOTRACEBACK")), requestedDetail.load());
}

const char *describeSignal(int signal) {
  switch (signal) {
  case SIGQUIT:
    return "SIGQUIT: quit";
  case SIGABRT:
    return "SIGABRT: abort";
  case SIGTRAP:
    return "SIGTRAP: trace trap";
  case SIGSTKFLT:
    return "SIGSTKFLT: stack fault";
  case SIGSYS:
    return "SIGSYS: bad system call";
  case SIGSEGV:
    return "SIGSEGV: segmentation violation";
  case SIGBUS:
    return "SIGBUS: bus error";
  case SIGFPE:
    return "SIGFPE: floating-point exception";
  default:
    return "SIGILL: illegal instruction";
  }
}

void printFault(int signal, int code, uintptr_t address, uintptr_t pc) {
  print("[signal ", describeSignal(signal), " code=", Hex{uint32_t(code)},
        " addr=", Hex{address}, " pc=", Hex{pc}, "]\n");
}

/// Prints the newest fault among the panics that a goroutine dies of. A nil
/// pointer that a comparison caught is shown as the access that it forestalled.
static void printFaultOfPanic(const Goroutine &goroutine) {
  for (FrameRecord frame = stoppedFrame(goroutine);
       isOnStackOf(goroutine, frame.fp); frame = FrameRecord::at(frame.fp)) {
    const std::optional<Location> location = Location::find(frame.pc - 1);
    if (!location)
      continue;
    const std::string_view name =
        location->container().sources().front().name();
    const bool isReal = name == "runtime.panicFault";
    if (!isReal && name != "runtime.sigpanic")
      continue;
    // gort_fault or gort_morestack may lie before the code that faulted.
    do
      frame = FrameRecord::at(frame.fp);
    while (!Location::find(frame.pc - 1) && isOnStackOf(goroutine, frame.fp));
    if (isReal)
      return printFault(goroutine.faultSignal, goroutine.faultCode,
                        goroutine.faultAddress, frame.pc - 1);
    return printFault(SIGSEGV, SEGV_MAPERR, 0, frame.pc - 1);
  }
}

static TraceStart findStart(const Goroutine &goroutine,
                            const void *signalContext) {
  if (signalContext) {
    const auto frame = InterruptedFrame::of(signalContext);
    if (const Segment *segment = findSegment(goroutine, frame.sp))
      return {findCaller(frame, segment->top()), frame.pc};
  }
  return {stoppedFrame(goroutine)};
}

static void printFinalTracebacks(Detail detail, const void *signalContext,
                                 uint64_t bubble) {
  TracePrinter printer(detail >= Detail::System);
  const Goroutine *self = currentGoroutine();
  const bool showsAll = detail >= Detail::All || !self;
  if (showsAll && !debugSetting("dontfreezetheworld"))
    freezeWorld();
  if (self && !self->isDead()) {
    print("\n");
    printer.printGoroutine(*self, findStart(*self, signalContext));
  }
  if (showsAll || bubble)
    printer.printGoroutinesOtherThan(self, /*areStopped=*/false,
                                     showsAll ? 0 : bubble);
}

static void abortProcess() {
  flushPrinting();
  std::signal(SIGABRT, SIG_DFL);
  std::abort();
}

[[noreturn]] static void die(Blame blame, const void *signalContext,
                             uint64_t bubble) {
  beginDying();
  static bool isDying;
  // A program with privileges shows its memory to nobody.
  if (std::exchange(isDying, true) || getauxval(AT_SECURE))
    exitProcess(2);
  onSystemStack([&] {
    if (blame == Blame::Panic)
      printFaultOfPanic(*currentGoroutine());
    Detail detail = currentDetail();
    if (blame == Blame::Runtime)
      detail = std::max(detail, Detail::System);
    if (detail != Detail::None)
      printFinalTracebacks(detail, signalContext, bubble);
    if (detail == Detail::Crash)
      abortProcess();
  });
  exitProcess(2);
}

void dieWithTraceback(Blame blame, const void *signalContext) {
  die(blame, signalContext, 0);
}

extern "C" {

void gort_begin_dying() { beginDying(); }

/// Shows the goroutines of a synctest bubble too, unless `bubble` is zero.
[[noreturn]] void gort_die(Blame blame, uint32_t bubble) {
  die(blame, nullptr, bubble);
}

int64_t gort_set_crash_descriptor(int64_t descriptor) {
  return exchangeCrashDescriptor(descriptor);
}

void gort_set_traceback(const char *level, int64_t length) {
  requestedDetail.store(parseDetail(String{level, length}.view()));
}

/// Implements runtime.Stack, which is the caller and is not shown.
int64_t gort_format_stacks(char *buffer, int64_t size, bool all) {
  int64_t length = 0;
  if (all)
    stopTheWorld();
  onSystemStack([&] {
    TracePrinter printer(currentDetail() >= Detail::System,
                         {buffer, static_cast<size_t>(size)});
    const Goroutine &self = *currentGoroutine();
    printer.printGoroutine(self, {.newest = stoppedFrame(self), .skip = 1});
    if (all)
      printer.printGoroutinesOtherThan(&self, /*areStopped=*/true);
    length = size - static_cast<int64_t>(printer.unusedRoom());
  });
  if (all)
    startTheWorld();
  return length;
}

} // extern "C"

} // namespace rt
