// Each byte is sampled by chance, independently of the others. So each span
// class can keep its own distance to the next sample, and end its run there:
// the fast path knows nothing of this.

#include "runtime/Heap/Samples.h"

#include "runtime/Base/Lock.h"
#include "runtime/Base/Memory.h"
#include "runtime/Base/Vector.h"
#include "runtime/Heap/Runs.h"
#include "runtime/Heap/Span.h"
#include "runtime/Profile/Profile.h"
#include "runtime/Sched/Scheduler.h"
#include "runtime/Sched/Thread.h"
#include "runtime/Sched/World.h"
#include "runtime/Trace/Location.h"
#include "runtime/Trace/Walk.h"

#include <algorithm>
#include <bit>
#include <numbers>
#include <span>

namespace rt::heap {

extern const volatile int64_t memProfileRate GO_SYMBOL("runtime.MemProfileRate")
    __attribute__((weak));

/// Null unless the linker has kept `gort_newest_site`.
extern const char profileReader[] GO_SYMBOL("__start_go_memory_profile")
    __attribute__((weak));

namespace {

/// The sampled objects of one size and one stack. memprofile.go reads the
/// fields up to `frees`, without the lock.
struct Site {
  Site *older;
  size_t size;
  Relaxed<int64_t> allocations;
  Relaxed<int64_t> frees;

  Site *nextInBucket;
  /// Return addresses. Finding their inlined calls is left to a reader.
  std::span<const uintptr_t> calls;
  /// What runtime.Callers would have given, once a reader has asked.
  std::span<const uintptr_t> stack;
};

struct Sample {
  uintptr_t object;
  Site *site;
};

constexpr int bucketBits = 14;

Mutex lock;
Site *buckets[1 << bucketBits];
Site *newestSite;
Vector<Sample> samples;
/// The samples below this index count among their sites' allocations.
size_t publishedCount;
/// Those below this one were taken before the last marking ended.
size_t closedCount;
bool hasCollected;
Relaxed<size_t> siteBytes;

/// The rate that the distances were drawn for. It changes only in a stop.
int64_t rate;

} // namespace

size_t getProfileBytes() { return siteBytes; }

void noticeSampleRate() {
  // As with gc, a program that cannot read the profile does not pay for it.
  if (!profileReader || !&memProfileRate || memProfileRate == rate ||
      isPinned())
    return;
  onSystemStack([] {
    StoppedWorld stopped;
    rate = memProfileRate;
    forgetSampleDistances();
  });
}

/// The natural logarithm of a positive number, to four decimals.
static double logarithm(uint64_t number) {
  const int exponent = std::bit_width(number) - 1;
  const double mantissa = double(number) / double(uint64_t(1) << exponent);
  const double t = (mantissa - 1) / (mantissa + 1);
  const double square = t * t;
  return exponent * std::numbers::ln2 +
         2 * t * (1 + square * (1.0 / 3 + square * (1.0 / 5 + square / 7)));
}

uint64_t drawSampleDistance(size_t size) {
  constexpr uint64_t endless = uint64_t(1) << 60;
  constexpr int bits = 52;
  if (rate <= 1)
    return rate == 1 ? 1 : endless;
  const uint64_t uniform = (currentThread()->random.next() >> (64 - bits)) + 1;
  const double bytes =
      double(rate) * (bits * std::numbers::ln2 - logarithm(uniform));
  return 1 + uint64_t(std::clamp(bytes / double(size), 0.0, double(endless)));
}

/// The caller has the lock.
static std::span<const uintptr_t> keep(std::span<const uintptr_t> words) {
  auto *copy =
      static_cast<uintptr_t *>(allocatePermanent(words.size_bytes(), wordSize));
  std::ranges::copy(words, copy);
  siteBytes += words.size_bytes();
  return {copy, words.size()};
}

/// The caller has the lock.
static Site &findSite(std::span<const uintptr_t> calls, size_t size) {
  constexpr uint64_t multiplier = 0x9e3779b97f4a7c15;
  uint64_t hash = size * multiplier;
  for (uintptr_t pc : calls)
    hash = (std::rotl(hash, 23) ^ pc) * multiplier;
  Site *&bucket = buckets[hash >> (64 - bucketBits)];
  for (Site *site = bucket; site; site = site->nextInBucket)
    if (site->size == size && std::ranges::equal(site->calls, calls))
      return *site;

  Site &site = *makePermanent<Site>();
  siteBytes += sizeof site;
  site.older = newestSite;
  site.size = size;
  site.nextInBucket = bucket;
  site.calls = keep(calls);
  return *(newestSite = bucket = &site);
}

void addSample(const void *object, size_t size) {
  onSystemStack([&] {
    // The allocator's own frames come first.
    constexpr size_t ownFrames = 8;
    uintptr_t calls[profile::maxDepth + ownFrames];
    const size_t limit = profile::depthLimit() + ownFrames;
    const Goroutine &self = *currentGoroutine();
    size_t depth = 0;
    for (FrameRecord frame = stoppedFrame(self); depth < limit;
         frame = FrameRecord::at(frame.fp)) {
      if (depth != 0 || Location::find(frame.pc - 1))
        calls[depth++] = frame.pc;
      if (!isOnStackOf(self, frame.fp))
        break;
    }
    LockGuard guard(lock);
    samples.push(
        {reinterpret_cast<uintptr_t>(object), &findSite({calls, depth}, size)});
  });
}

void closeSamples() {
  closedCount = samples.size();
  hasCollected = true;
}

/// Whether an object that existed when marking ended was marked. If not, its
/// place may have been taken since, but then by an object without a mark.
static bool hasSurvived(uintptr_t object) {
  Span *span = getSpanTable().find(object);
  return span && span->getMarks()[span->getIndex(object)] == getLiveEpoch();
}

void publishSamples() {
  LockGuard guard(lock);
  size_t kept = 0;
  for (size_t i = 0; i < closedCount; ++i) {
    const Sample sample = samples[i];
    sample.site->allocations += i >= publishedCount;
    if (hasSurvived(sample.object))
      samples[kept++] = sample;
    else
      sample.site->frees += 1;
  }
  for (size_t i = kept; i < closedCount; ++i) {
    const Sample last = samples.pop();
    if (samples.size() >= closedCount)
      samples[i] = last;
  }
  publishedCount = closedCount = kept;
}

extern "C" {

const void *gort_newest_site() {
  asm(".pushsection go_memory_profile, \"ao\", %progbits, gort_newest_site\n"
      ".byte 0\n"
      ".popsection");
  LockGuard guard(lock);
  // Before the first collection, an empty profile would help nobody.
  if (!hasCollected)
    for (; publishedCount < samples.size(); ++publishedCount)
      samples[publishedCount].site->allocations += 1;
  return newestSite;
}

const uintptr_t *gort_site_stack(Site *site, size_t *depth) {
  onSystemStack([&] {
    LockGuard guard(lock);
    if (site->stack.data())
      return;
    uintptr_t stack[profile::maxDepth];
    size_t count = 0;
    WrapperFilter filter;
    for (uintptr_t pc : site->calls)
      forEachFrameOfCall(pc, [&](const Location &location) {
        if (count < profile::depthLimit() && filter.shows(location))
          stack[count++] = location.pc() + 1;
        return true;
      });
    site->stack = keep({stack, count});
  });
  *depth = site->stack.size();
  return site->stack.data();
}

} // extern "C"

} // namespace rt::heap
