#ifndef GOMLIR_RUNTIME_BASE_CLOCK_H
#define GOMLIR_RUNTIME_BASE_CLOCK_H

#include "runtime/Base/Relaxed.h"

#include <cstdint>
#include <ctime>

namespace rt {

inline constexpr int64_t microsecond = 1000;
inline constexpr int64_t millisecond = 1000 * microsecond;
inline constexpr int64_t second = 1000 * millisecond;

inline timespec toTimespec(int64_t nanoseconds) {
  return {nanoseconds / second, nanoseconds % second};
}

/// The monotonic clock, in nanoseconds. Always positive.
int64_t nanotime();

/// Nanoseconds since 1970.
int64_t wallTime();

/// `nanotime` as of the monitor's last tick. It is a few milliseconds old at
/// most whenever a goroutine runs.
extern constinit Relaxed<int64_t> recentTime;

/// `nanotime` at the start of the process.
extern constinit int64_t processStartTime;

} // namespace rt

#endif // GOMLIR_RUNTIME_BASE_CLOCK_H
