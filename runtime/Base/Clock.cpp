#include "runtime/Base/Clock.h"

#include <ctime>

namespace rt {

constinit Relaxed<int64_t> recentTime;
constinit int64_t processStartTime;

/// Goes through libc for the vDSO.
static int64_t readClock(clockid_t clock) {
  timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec * second + now.tv_nsec;
}

int64_t nanotime() { return readClock(CLOCK_MONOTONIC); }

int64_t wallTime() { return readClock(CLOCK_REALTIME); }

} // namespace rt
