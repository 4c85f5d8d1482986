#include "runtime/Trace/Location.h"

#include "runtime/Base/Memory.h"

#include <algorithm>
#include <atomic>
#include <utility>

namespace rt {

extern const table::Function firstFunction __asm__("__start_go_functions");
extern const table::Function pastLastFunction __asm__("__stop_go_functions");

[[gnu::weak]] extern const table::Lines firstLines __asm__("__start_go_lines");
[[gnu::weak]] extern const table::Lines
    pastLastLines __asm__("__stop_go_lines");

namespace {

/// Both fields ascend.
struct IndexEntry {
  ImageAddress entry;
  ImageAddress record;
};

/// Records vary in size, so searching them takes an index, which is made at its
/// first use. It takes no lock, as that use may be in a signal handler.
template <typename Record, const Record *First, const Record *End>
class Index {
public:
  /// The last record whose `field` is at most `key`.
  const Record *search(ImageAddress IndexEntry::*field, uintptr_t key) {
    IndexEntry *begin = entries.load();
    if (!begin) [[unlikely]]
      begin = build();
    IndexEntry *after = std::ranges::upper_bound(
        begin, begin + size.load(), key, {},
        [&](const IndexEntry &each) { return (each.*field).address(); });
    if (after == begin)
      return nullptr;
    return reinterpret_cast<const Record *>(after[-1].record.address());
  }

private:
  [[gnu::noinline]] IndexEntry *build() {
    size_t count = 0;
    for (const Record *record = First; record < End; record = record->next())
      ++count;
    const size_t bytes = (count + 1) * sizeof(IndexEntry);
    auto *made = static_cast<IndexEntry *>(mapPages(bytes));
    IndexEntry *next = made;
    for (const Record *record = First; record < End; record = record->next())
      *next++ = {ImageAddress(record->entry.address()),
                 ImageAddress(reinterpret_cast<uintptr_t>(record))};

    size.store(count);
    IndexEntry *winner = nullptr;
    if (entries.compare_exchange_strong(winner, made))
      return made;
    unmapPages(made, bytes);
    return winner;
  }

  std::atomic<IndexEntry *> entries;
  std::atomic<size_t> size;
};

} // namespace

constexpr unsigned depthShift = 48;

static constinit Index<table::Function, &firstFunction, &pastLastFunction>
    functions;
static constinit Index<table::Lines, &firstLines, &pastLastLines> lines;

const table::Function &containerOf(const table::Source &source) {
  return *functions.search(&IndexEntry::record,
                           reinterpret_cast<uintptr_t>(&source));
}

static table::Position findPosition(const table::Function &function,
                                    uint32_t offset) {
  const table::Position atEntry = {function.sources().front().startLine()};
  if (offset == 0)
    return atEntry;

  std::span<const table::Call> calls = function.calls();
  auto next = std::ranges::upper_bound(calls, offset, {}, &table::Call::offset);
  if (next != calls.end() && next->offset == offset + 1)
    return next->position;
  if (next != calls.begin() && next[-1].offset == offset)
    return next[-1].position;

  const uintptr_t entry = function.entry.address();
  const table::Lines *record = lines.search(&IndexEntry::entry, entry);
  if (!record || record->entry.address() != entry)
    return atEntry;
  std::span<const table::Row> rows = record->rows();
  auto after = std::ranges::upper_bound(rows, offset, {}, &table::Row::offset);
  return after == rows.begin() ? atEntry : after[-1].position;
}

std::optional<Location> Location::find(uintptr_t pc) {
  const uintptr_t address = pc % (uintptr_t(1) << depthShift);
  const table::Function *function =
      functions.search(&IndexEntry::entry, address);
  if (!function)
    return std::nullopt;
  const uintptr_t offset = address - function->entry.address();
  if (offset >= function->codeSize)
    return std::nullopt;

  Location location(*function, findPosition(*function, offset), address);
  while (location.pc() != pc) {
    if (!location.isInlined())
      return std::nullopt;
    location.stepOut();
  }
  return location;
}

void Location::stepOut() {
  position = function->inlinedCalls()[position.inlinedAt - 1];
  programCounter += uintptr_t(1) << depthShift;
}

bool WrapperFilter::shows(const Location &location) {
  const table::Source *called = std::exchange(callee, &location.source());
  if (!location.source().isWrapper())
    return true;
  // A wrapper that panics instead of calling its function is worth seeing.
  std::string_view name = called ? called->name() : "";
  return name == "runtime.gopanic" || name == "runtime.sigpanic" ||
         name == "runtime.panicwrap";
}

} // namespace rt
