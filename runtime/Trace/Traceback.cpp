#include "runtime/Trace/Traceback.h"

#include "runtime/Base/Environment.h"
#include "runtime/Base/Fatal.h"
#include "runtime/Base/Print.h"
#include "runtime/Sched/Scheduler.h"
#include "runtime/Sched/World.h"
#include "runtime/Stack/Segments.h"
#include "runtime/Trace/Ancestry.h"
#include "runtime/Trace/Location.h"
#include "runtime/Trace/Signal.h"
#include "runtime/Trace/Walk.h"

#include <sys/auxv.h>

#include <algorithm>
#include <charconv>
#include <csignal>
#include <cstdlib>
#include <utility>

namespace rt {
namespace {

/// What GOTRACEBACK asks for. Each shows more than the one before.
enum class Detail : uint8_t { None, Single, All, System, Crash };

/// Where a traceback begins.
struct Start {
  FrameRecord newest;
  /// The instruction that a signal interrupted, in a callee of `newest`.
  uintptr_t interruptedPc = 0;
  /// How many frames to leave out.
  size_t skip = 0;
};

/// Formats tracebacks into a buffer, or to standard error.
class TracePrinter {
public:
  explicit TracePrinter(bool showsRuntime) : showsRuntime(showsRuntime) {}
  TracePrinter(bool showsRuntime, std::span<char> buffer)
      : showsRuntime(showsRuntime), room(buffer) {}

  void printGoroutine(const Goroutine &goroutine, Start start);
  /// Prints those of one synctest bubble, or all if `bubble` is zero.
  void printGoroutinesOtherThan(const Goroutine *self, bool areStopped,
                                uint64_t bubble = 0);
  size_t unusedRoom() const { return room ? room->size() : 0; }

private:
  void printHeader(const Goroutine &goroutine, std::string_view state);
  void printLabels(const Goroutine &goroutine);
  void printFrames(const Goroutine &goroutine, Start start);
  void printFrame(const Location &location);
  void printPosition(const Location &location);
  void printCreator(uintptr_t pc, uint64_t parentId);
  void printAncestor(const Ancestor &ancestor);
  bool shows(const Location &location, bool isFirst) const;

  void put(std::string_view text);
  void put(uint64_t number, int base = 10);
  void put(Hex number);
  void putQuoted(std::string_view text);
  template <typename... Args>
  void write(const Args &...args) {
    (put(args), ...);
  }

  bool showsRuntime;
  std::optional<std::span<char>> room;
};

} // namespace

/// What debug.SetTraceback and GODEBUG=tracebacklabels have asked for.
static std::atomic<Detail> requestedDetail = Detail::None;
static std::atomic<bool> showsLabels;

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

void TracePrinter::put(std::string_view text) {
  if (!room)
    return print(text);
  size_t length = std::min(text.size(), room->size());
  std::copy_n(text.data(), length, room->data());
  room = room->subspan(length);
}

void TracePrinter::put(uint64_t number, int base) {
  char digits[20];
  char *end = std::to_chars(digits, std::end(digits), number, base).ptr;
  put(std::string_view(digits, end));
}

void TracePrinter::put(Hex number) {
  put("0x");
  put(number.value, 16);
}

/// Writes a string literal of Go. Bytes beyond ASCII stand for themselves.
void TracePrinter::putQuoted(std::string_view text) {
  put("\"");
  for (const char &c : text) {
    if (c == '"' || c == '\\')
      write("\\", std::string_view(&c, 1));
    else if (c == '\n' || c == '\r' || c == '\t')
      put(c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t");
    else if (const auto byte = static_cast<uint8_t>(c);
             byte < ' ' || byte == 0x7f) {
      put(byte < 0x10 ? "\\x0" : "\\x");
      put(byte, 16);
    } else
      put(std::string_view(&c, 1));
  }
  put("\"");
}

bool TracePrinter::shows(const Location &location, bool isFirst) const {
  std::string_view name = location.source().name();
  constexpr std::string_view package = "runtime.";
  if (showsRuntime || !name.starts_with(package))
    return true;
  // In the middle of a trace it marks where a deferred call was made.
  if (name == "runtime.gopanic")
    return !isFirst;
  name.remove_prefix(package.size() + (name.starts_with("runtime.(*") ? 2 : 0));
  return 'A' <= name.front() && name.front() <= 'Z';
}

void TracePrinter::printPosition(const Location &location) {
  write("\t", location.source().file(), ":", location.line());
  uint32_t offset = location.pc() - location.container().entry.address();
  if (offset && !location.isInlined())
    write(" +", Hex{offset + 1});
  write("\n");
}

void TracePrinter::printFrame(const Location &location) {
  std::string_view name = location.source().name();
  if (name == "runtime.gopanic")
    write("panic(...)\n");
  else
    write(name, location.isInlined() ? "(...)\n" : "()\n");
  printPosition(location);
}

void TracePrinter::printFrames(const Goroutine &goroutine, Start start) {
  auto forEachShown = [&](auto &&visit) {
    WrapperFilter filter;
    size_t seen = 0;
    size_t shown = 0;
    // A dying program reads the stacks of goroutines that may start to run, so
    // it cannot trust their chains.
    size_t budget = stackBytesInUse() / sizeof(FrameRecord);
    auto offer = [&](const Location &location) {
      if (filter.shows(location) && seen++ >= start.skip &&
          shows(location, shown == 0))
        visit(location, shown++);
      return true;
    };
    if (start.interruptedPc)
      forEachFrameOfCall(start.interruptedPc + 1, offer);
    for (FrameRecord frame = start.newest;; frame = FrameRecord::at(frame.fp)) {
      forEachFrameOfCall(frame.pc, offer);
      if (!isOnStackOf(goroutine, frame.fp) || budget-- == 0)
        return shown;
    }
  };

  constexpr size_t shownAtEachEnd = 50;
  size_t total = forEachShown([](const Location &, size_t) {});
  forEachShown([&](const Location &location, size_t index) {
    if (index < shownAtEachEnd || index + shownAtEachEnd >= total)
      printFrame(location);
    else if (index == shownAtEachEnd)
      write("...", total - 2 * shownAtEachEnd, " frames elided...\n");
  });
}

void TracePrinter::printLabels(const Goroutine &goroutine) {
  // The Set of package internal/runtime/pprof/label.
  const auto *labels =
      static_cast<const Slice<Pair<String, String>> *>(goroutine.roots.labels);
  if (!showsLabels.load() || !labels || labels->length == 0)
    return;
  for (const auto &label : *labels) {
    put(&label == labels->begin() ? " labels:{" : ", ");
    putQuoted(label.first.view());
    put(": ");
    putQuoted(label.second.view());
  }
  put("}");
}

void TracePrinter::printHeader(const Goroutine &goroutine,
                               std::string_view state) {
  write("goroutine ", goroutine.id, " [", state);
  const Status status = goroutine.status.load();
  if (goroutine.roots.bubble && status == Status::Waiting &&
      isDurable(goroutine.waitReason))
    write(" (durable)");
  if (status == Status::Waiting || status == Status::Syscall)
    if (int64_t minutes = (nanotime() - goroutine.since) / (60 * second);
        minutes > 0)
      write(", ", minutes, " minutes");
  if (goroutine.lockedThread)
    write(", locked to thread");
  if (const Bubble *bubble = goroutine.roots.bubble)
    write(", synctest bubble ", bubbleId(*bubble));
  printLabels(goroutine);
  write("]:\n");
}

void TracePrinter::printCreator(uintptr_t pc, uint64_t parentId) {
  std::optional<Location> creator = Location::find(pc - 1);
  if (!creator || !shows(*creator, /*isFirst=*/false))
    return;
  write("created by ", creator->source().name());
  if (parentId)
    write(" in goroutine ", parentId);
  write("\n");
  printPosition(*creator);
}

void TracePrinter::printAncestor(const Ancestor &ancestor) {
  write("[originating from goroutine ", ancestor.id, "]:\n");
  for (uintptr_t counter : ancestor.stack()) {
    std::optional<Location> location = Location::find(counter - 1);
    if (!location || !shows(*location, /*isFirst=*/false))
      continue;
    write(location->source().name(), "(...)\n");
    printPosition(*location);
  }
  if (ancestor.depth == Ancestor::maxDepth)
    write("...additional frames elided...\n");
  printCreator(ancestor.creatorPc.address(), 0);
}

void TracePrinter::printGoroutine(const Goroutine &goroutine, Start start) {
  // One that was stopped at a safepoint has not been told so.
  const bool isHalted = goroutine.status.load() == Status::Running &&
                        &goroutine != currentGoroutine();
  printHeader(goroutine, isHalted ? "runnable" : goroutine.describeState());
  printFrames(goroutine, start);
  printCreator(goroutine.creatorPc.address(), goroutine.parentId);
  for (const Ancestor *each = goroutine.ancestors; each && each->id; ++each)
    printAncestor(*each);
}

void TracePrinter::printGoroutinesOtherThan(const Goroutine *self,
                                            bool areStopped, uint64_t bubble) {
  forEachGoroutine([&](const Goroutine &goroutine) {
    const Bubble *own = goroutine.roots.bubble;
    if (&goroutine == self || (goroutine.isSystem && !showsRuntime) ||
        (room && room->empty()) ||
        (bubble && (!own || bubbleId(*own) != bubble)))
      return;
    write("\n");
    if (areStopped || !goroutine.isOnStack.load() ||
        goroutine.status.load() == Status::Syscall)
      return printGoroutine(goroutine, {stoppedFrame(goroutine)});
    printHeader(goroutine, goroutine.describeState());
    write("\tgoroutine running on other thread; stack unavailable\n");
    printCreator(goroutine.creatorPc.address(), goroutine.parentId);
  });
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

static Start findStart(const Goroutine &goroutine, const void *signalContext) {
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

void gort_show_labels(bool shows) { showsLabels.store(shows); }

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
