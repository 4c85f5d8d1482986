#include "runtime/Trace/Traceback.h"

#include "runtime/Base/Environment.h"
#include "runtime/Base/Fatal.h"
#include "runtime/Base/Print.h"
#include "runtime/Sched/Goroutine.h"
#include "runtime/Sched/World.h"
#include "runtime/Trace/Location.h"
#include "runtime/Trace/Signal.h"
#include "runtime/Trace/Walk.h"

#include <algorithm>
#include <charconv>
#include <csignal>
#include <cstdlib>
#include <utility>

namespace rt {
namespace {

/// What GOTRACEBACK asks for. Each shows more than the one before.
enum class Detail : uint8_t { None, Single, All, System, Crash };

/// Formats tracebacks into a buffer, or to standard error.
class TracePrinter {
public:
  explicit TracePrinter(bool showsRuntime) : showsRuntime(showsRuntime) {}
  TracePrinter(bool showsRuntime, std::span<char> buffer)
      : showsRuntime(showsRuntime), room(buffer) {}

  /// Starts at `newest`, and leaves out the first `skip` frames.
  void printGoroutine(const Goroutine &goroutine, FrameRecord newest,
                      size_t skip = 0);
  void printGoroutinesOtherThan(const Goroutine *self, bool areStopped);
  size_t unusedRoom() const { return room ? room->size() : 0; }

private:
  void printHeader(const Goroutine &goroutine);
  void printFrames(const Goroutine &goroutine, FrameRecord newest, size_t skip);
  void printFrame(const Location &location);
  void printPosition(const Location &location);
  void printCreator(const Goroutine &goroutine);
  bool shows(const Location &location, bool isFirst) const;

  void put(std::string_view text);
  void put(uint64_t number, int base = 10);
  void put(Hex number);
  template <typename... Args>
  void write(const Args &...args) {
    (put(args), ...);
  }

  bool showsRuntime;
  std::optional<std::span<char>> room;
};

} // namespace

// The settings of debug.SetCrashOutput and debug.SetTraceback.
static std::atomic<int64_t> crashDescriptor = -1;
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

bool isOnStackOf(const Context &context, uintptr_t address) {
  for (Segment *segment = context.segment; segment; segment = segment->previous)
    if (segment->contains(address))
      return true;
  return false;
}

FrameRecord stoppedFrame(const Goroutine &goroutine) {
  if (goroutine.capture.sp)
    return {goroutine.capture.fp, goroutine.capture.pc};
  if (const FuncValue *unstarted = goroutine.roots.function)
    return {0, reinterpret_cast<uintptr_t>(unstarted->code) + 1};
  if (!isOnStackOf(goroutine, goroutine.sp))
    return {};
  return {savedRegisters(goroutine).fp, savedRegisters(goroutine).pc};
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

bool TracePrinter::shows(const Location &location, bool isFirst) const {
  std::string_view name = tableString(location.source().name);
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
  write("\t", tableString(location.source().file), ":", location.line());
  uint32_t offset = location.pc() - location.container().entry;
  if (offset && !location.isInlined())
    write(" +", Hex{offset + 1});
  write("\n");
}

void TracePrinter::printFrame(const Location &location) {
  std::string_view name = tableString(location.source().name);
  if (name == "runtime.gopanic")
    write("panic(...)\n");
  else
    write(name, location.isInlined() ? "(...)\n" : "()\n");
  printPosition(location);
}

void TracePrinter::printFrames(const Goroutine &goroutine, FrameRecord newest,
                               size_t skip) {
  auto forEachShown = [&](auto &&visit) {
    WrapperFilter filter;
    size_t seen = 0;
    size_t shown = 0;
    // A dying program reads the stacks of goroutines that may start to run, so
    // it cannot trust their chains.
    size_t budget = stackBytesInUse() / sizeof(FrameRecord);
    for (FrameRecord frame = newest;; frame = FrameRecord::at(frame.fp)) {
      forEachFrameOfCall(frame.pc, [&](const Location &location) {
        if (filter.shows(location) && seen++ >= skip &&
            shows(location, shown == 0))
          visit(location, shown++);
        return true;
      });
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

void TracePrinter::printHeader(const Goroutine &goroutine) {
  write("goroutine ", goroutine.id, " [", goroutine.describeState());
  if (goroutine.roots.bubble && goroutine.status.load() == Status::Waiting &&
      isDurable(goroutine.waitReason))
    write(" (durable)");
  if (goroutine.lockedThread)
    write(", locked to thread");
  if (const Bubble *bubble = goroutine.roots.bubble)
    write(", synctest bubble ", bubbleId(*bubble));
  write("]:\n");
}

void TracePrinter::printCreator(const Goroutine &goroutine) {
  std::optional<Location> creator = Location::find(goroutine.creatorPc - 1);
  if (!creator || !shows(*creator, /*isFirst=*/false))
    return;
  write("created by ", tableString(creator->source().name));
  if (goroutine.parentId)
    write(" in goroutine ", goroutine.parentId);
  write("\n");
  printPosition(*creator);
}

void TracePrinter::printGoroutine(const Goroutine &goroutine,
                                  FrameRecord newest, size_t skip) {
  printHeader(goroutine);
  printFrames(goroutine, newest, skip);
  printCreator(goroutine);
}

void TracePrinter::printGoroutinesOtherThan(const Goroutine *self,
                                            bool areStopped) {
  forEachGoroutine([&](const Goroutine &goroutine) {
    if (&goroutine == self || (goroutine.isSystem && !showsRuntime) ||
        (room && room->empty()))
      return;
    write("\n");
    if (areStopped || goroutine.status.load() != Status::Running)
      return printGoroutine(goroutine, stoppedFrame(goroutine));
    printHeader(goroutine);
    write("\tgoroutine running on other thread; stack unavailable\n");
    printCreator(goroutine);
  });
}

static void printFinalTracebacks(Blame blame, Detail detail,
                                 const void *signalContext) {
  TracePrinter printer(detail >= Detail::System || blame == Blame::Runtime);
  const Goroutine *self = currentGoroutine();
  if (self) {
    FrameRecord newest = stoppedFrame(*self);
    if (signalContext)
      if (auto frame = InterruptedFrame::of(signalContext);
          isOnStackOf(*self, frame.sp))
        newest = {frame.fp, frame.pc + 1};
    print("\n");
    printer.printGoroutine(*self, newest);
  }
  if (detail >= Detail::All || blame != Blame::Panic)
    printer.printGoroutinesOtherThan(self, /*areStopped=*/false);
}

static void abortProcess() {
  flushPrinting();
  std::signal(SIGABRT, SIG_DFL);
  std::abort();
}

void beginDying() {
  lockPrinting();
  copyOutputTo(static_cast<int>(crashDescriptor.load()));
}

void dieWithTraceback(Blame blame, const void *signalContext) {
  beginDying();
  static bool isDying;
  if (std::exchange(isDying, true))
    exitProcess(2);
  onSystemStack([&] {
    Detail detail = currentDetail();
    if (detail != Detail::None)
      printFinalTracebacks(blame, detail, signalContext);
    if (detail == Detail::Crash)
      abortProcess();
  });
  exitProcess(2);
}

extern "C" {

void gort_begin_dying() { beginDying(); }

[[noreturn]] void gort_die(Blame blame) { dieWithTraceback(blame); }

int64_t gort_set_crash_descriptor(int64_t descriptor) {
  return crashDescriptor.exchange(descriptor);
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
    printer.printGoroutine(self, stoppedFrame(self), /*skip=*/1);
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
