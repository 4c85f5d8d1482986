#include "runtime/Trace/Printer.h"

#include "runtime/Base/Clock.h"
#include "runtime/Stack/Segments.h"
#include "runtime/Trace/Ancestry.h"
#include "runtime/Trace/Walk.h"

#include <algorithm>
#include <atomic>
#include <charconv>

namespace rt {

/// GODEBUG=tracebacklabels.
static std::atomic<bool> showsLabels;

extern "C" void gort_show_labels(bool shows) { showsLabels.store(shows); }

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

void TracePrinter::printFrames(const Goroutine &goroutine, TraceStart start) {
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

void TracePrinter::printGoroutine(const Goroutine &goroutine,
                                  TraceStart start) {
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

} // namespace rt
