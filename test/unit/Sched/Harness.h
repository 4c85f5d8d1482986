// Runs C++ functions as goroutines.

#ifndef GOMLIR_TEST_UNIT_SCHED_HARNESS_H
#define GOMLIR_TEST_UNIT_SCHED_HARNESS_H

#include "runtime/Sched/Scheduler.h"

#include <gtest/gtest.h>

#include <atomic>
#include <functional>

namespace rt::test {

/// Runs `body` as a goroutine with a roomy stack, and waits for it.
void runInScheduler(uint32_t processors, const std::function<void()> &body);

/// Runs each test with several numbers of processors.
class SchedulerTest : public testing::TestWithParam<uint32_t> {
protected:
  static void run(const std::function<void()> &body) {
    runInScheduler(GetParam(), body);
  }
};

/// Starts a goroutine. Its stack may be too small for GoogleTest's macros.
void go(std::function<void()> body);

/// Starts `count` goroutines, and waits until each has returned from `body`.
void forkJoin(int count, const std::function<void(int)> &body);

/// What compiled code does on a loop's back edge.
void pollPreemption();

/// Calls `body` in the state of a system call.
void inSyscall(const std::function<void()> &body);

void acquire(std::atomic<uint32_t> &semaphore);
void release(std::atomic<uint32_t> &semaphore);

} // namespace rt::test

#endif // GOMLIR_TEST_UNIT_SCHED_HARNESS_H
