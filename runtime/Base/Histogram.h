#ifndef GOMLIR_RUNTIME_BASE_HISTOGRAM_H
#define GOMLIR_RUNTIME_BASE_HISTOGRAM_H

#include "runtime/Base/Relaxed.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace rt {

/// Counts durations in the buckets that gc's runtime/metrics has: four to each
/// power of two. It has one writer at a time. `durationHistogram` in metrics.go
/// mirrors it.
class DurationHistogram {
public:
  static constexpr size_t numBuckets = 162;

  void record(int64_t nanoseconds) { counts[findBucket(nanoseconds)] += 1; }

  void add(const DurationHistogram &other) {
    for (size_t i = 0; i < numBuckets; ++i)
      counts[i] += other.counts[i];
  }

  /// The first bucket is for negative durations, and the last has no end.
  static size_t findBucket(int64_t nanoseconds) {
    if (nanoseconds < 0)
      return 0;
    const auto value = static_cast<uint64_t>(nanoseconds);
    const size_t shift = std::max<size_t>(std::bit_width(value), 9) - 3;
    return std::min(1 + 4 * (shift - 6) + (value >> shift), numBuckets - 1);
  }

private:
  Relaxed<uint64_t> counts[numBuckets];
};

} // namespace rt

#endif // GOMLIR_RUNTIME_BASE_HISTOGRAM_H
