#include "runtime/Trace/Location.h"

#include "runtime/Base/Memory.h"

#include <algorithm>
#include <atomic>
#include <utility>

namespace rt {

extern const table::Function firstFunction __asm__("__start_go_functions");
extern const table::Function pastLastFunction __asm__("__stop_go_functions");

namespace {

/// Records vary in size, so searching them takes an index. Both fields ascend.
struct IndexEntry {
  uint32_t entry;
  uint32_t record;

  const table::Function &function() const {
    return *reinterpret_cast<const table::Function *>(uintptr_t(record));
  }
};

} // namespace

constexpr unsigned depthShift = 32;

static std::atomic<IndexEntry *> indexEntries;
static std::atomic<size_t> indexSize;

/// Takes no lock, as a signal handler may need the index.
[[gnu::noinline]] static IndexEntry *buildIndex() {
  size_t size = 0;
  for (const auto *f = &firstFunction; f < &pastLastFunction; f = f->next())
    ++size;
  auto *entries =
      static_cast<IndexEntry *>(mapPages(size * sizeof(IndexEntry)));
  IndexEntry *next = entries;
  for (const auto *f = &firstFunction; f < &pastLastFunction; f = f->next())
    *next++ = {f->entry, static_cast<uint32_t>(reinterpret_cast<uintptr_t>(f))};

  indexSize.store(size);
  IndexEntry *winner = nullptr;
  if (indexEntries.compare_exchange_strong(winner, entries))
    return entries;
  unmapPages(entries, size * sizeof(IndexEntry));
  return winner;
}

/// The last function whose `field` is at most `key`.
static const table::Function *search(uint32_t IndexEntry::*field,
                                     uintptr_t key) {
  IndexEntry *entries = indexEntries.load();
  if (!entries) [[unlikely]]
    entries = buildIndex();
  IndexEntry *after = std::ranges::upper_bound(
      entries, entries + indexSize.load(), key, {}, field);
  return after == entries ? nullptr : &after[-1].function();
}

const table::Function &containerOf(const table::Source &source) {
  return *search(&IndexEntry::record, reinterpret_cast<uintptr_t>(&source));
}

static table::Position findPosition(const table::Function &function,
                                    uint32_t offset) {
  std::span<const table::Call> calls = function.calls();
  if (offset == 0 || calls.empty())
    return {function.sources().front().startLine(), 0, 0};

  auto next = std::ranges::upper_bound(calls, offset, {}, &table::Call::offset);
  if (next != calls.end() && next->offset == offset + 1)
    return next->position;
  if (next != calls.begin() && next[-1].offset == offset)
    return next[-1].position;

  // Between calls, only the outermost function is certain.
  table::Position position = (next == calls.end() ? next[-1] : *next).position;
  while (position.inlinedAt)
    position = function.inlinedCalls()[position.inlinedAt - 1];
  return position;
}

std::optional<Location> Location::find(uintptr_t pc) {
  auto address = static_cast<uint32_t>(pc);
  const table::Function *function = search(&IndexEntry::entry, address);
  if (!function || address - function->entry >= function->codeSize)
    return std::nullopt;

  Location location(
      *function, findPosition(*function, address - function->entry), address);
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
  std::string_view name = called ? tableString(called->name) : "";
  return name == "runtime.gopanic" || name == "runtime.sigpanic" ||
         name == "runtime.panicwrap";
}

} // namespace rt
