#include "runtime/Base/Clock.h"
#include "runtime/Base/Histogram.h"
#include "runtime/Sched/Bubble.h"
#include "runtime/Sched/Thread.h"
#include "runtime/Sched/World.h"
#include "runtime/Time/Timer.h"
#include "test/unit/Sched/Harness.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include <algorithm>
#include <string>
#include <vector>

extern "C" int64_t gort_format_stacks(char *buffer, int64_t size, bool all);

namespace rt::test {
namespace {

using Semaphore = std::atomic<uint32_t>;

TEST_P(SchedulerTest, RunsEachGoroutineOnce) {
  std::vector<std::atomic<int>> runs(20000);
  run([&] {
    forkJoin(static_cast<int>(runs.size()), [&](int i) { ++runs[i]; });
  });
  EXPECT_EQ(std::count(runs.begin(), runs.end(), 1), runs.size());
}

TEST_P(SchedulerTest, WakesTheWaitersOfEachSemaphore) {
  // Enough for every bucket to hold a tree.
  constexpr int count = 3000;
  std::vector<Semaphore> semaphores(count);
  std::vector<std::atomic<int>> woken(count);
  run([&] {
    forkJoin(2 * count + 1, [&](int i) {
      if (i < 2 * count) {
        acquire(semaphores[i % count]);
        ++woken[i % count];
        return;
      }
      sleep(5 * millisecond);
      for (int j = 0; j < 2 * count; ++j)
        release(semaphores[j * 7 % count]);
    });
  });
  EXPECT_EQ(std::count(woken.begin(), woken.end(), 2), count);
}

TEST_P(SchedulerTest, PreemptsALoopForATimer) {
  std::atomic<bool> isAwake = false;
  run([&] {
    forkJoin(4, [&](int i) {
      if (i == 3) {
        sleep(millisecond);
        isAwake = true;
      }
      while (!isAwake)
        pollPreemption();
    });
  });
  EXPECT_TRUE(isAwake);
}

TEST_P(SchedulerTest, PairThatWakesEachOtherStarvesNobody) {
  Semaphore turns[2] = {1, 0};
  std::atomic<bool> thirdRan = false;
  run([&] {
    forkJoin(3, [&](int i) {
      if (i == 2) {
        yield();
        thirdRan = true;
        return;
      }
      for (bool isLast = false; !isLast; pollPreemption()) {
        acquire(turns[i]);
        isLast = thirdRan;
        release(turns[1 - i]);
      }
    });
  });
  EXPECT_TRUE(thirdRan);
}

TEST_P(SchedulerTest, PairOnLockedThreadsStarvesNobody) {
  Semaphore turns[2] = {1, 0};
  std::atomic<bool> thirdRan = false;
  run([&] {
    forkJoin(2, [&](int i) {
      lockThread();
      for (int round = 0, isLast = false; !isLast; ++round) {
        acquire(turns[i]);
        isLast = thirdRan;
        // The release displaces it from `runNext`.
        if (i == 0 && round == 3)
          go([&] { thirdRan = true; });
        release(turns[1 - i]);
      }
      unlockThread();
    });
  });
  EXPECT_TRUE(thirdRan);
}

TEST(Traceback, SaysForHowManyMinutesAGoroutineHasWaited) {
  std::string text(1 << 20, ' ');
  runInScheduler(1, [&] {
    Semaphore done = 0;
    Goroutine *waiter = nullptr;
    forkJoin(2, [&](int) {
      if (!waiter) {
        waiter = currentGoroutine();
        return acquire(done);
      }
      waiter->since -= 200 * second;
      text.resize(gort_format_stacks(text.data(), std::ssize(text), true));
      release(done);
    });
  });
  EXPECT_THAT(text, testing::HasSubstr("[semacquire, 3 minutes]:"));
  EXPECT_THAT(text, testing::HasSubstr("[semacquire]:"));
}

TEST(DurationHistogram, HasFourBucketsToEachPowerOfTwo) {
  const std::pair<int64_t, size_t> cases[] = {{-1, 0},
                                              {0, 1},
                                              {63, 1},
                                              {64, 2},
                                              {255, 4},
                                              {256, 5},
                                              {511, 8},
                                              {512, 9},
                                              {639, 9},
                                              {640, 10},
                                              {(1LL << 47) - 1, 160},
                                              {1LL << 47, 161},
                                              {never, 161}};
  for (auto [nanoseconds, bucket] : cases)
    EXPECT_EQ(DurationHistogram::findBucket(nanoseconds), bucket)
        << nanoseconds;
}

TEST_P(SchedulerTest, SleepsAtLeastAsLongAsAsked) {
  std::atomic<int> early = 0;
  run([&] {
    forkJoin(500, [&](int i) {
      const int64_t duration = (i * 37 % 100) * 50 * microsecond;
      const int64_t start = nanotime();
      sleep(duration);
      early += nanotime() - start < duration;
    });
  });
  EXPECT_EQ(early, 0);
}

TEST_P(SchedulerTest, BlockedSystemCallsGiveUpTheirProcessors) {
  constexpr int count = 100;
  std::vector<Event> events(count);
  std::atomic<int> blocked = 0;
  run([&] {
    forkJoin(count, [&](int i) {
      if (++blocked < count)
        return inSyscall([&] { events[i].wait(); });
      for (Event &event : events)
        event.signal();
    });
  });
  EXPECT_EQ(blocked, count);
}

TEST_P(SchedulerTest, LockedGoroutineKeepsItsThread) {
  std::atomic<int> moves = 0;
  run([&] {
    forkJoin(8, [&](int i) {
      lockThread();
      const pid_t thread = gettid();
      for (int round = 0; round < 50; ++round) {
        round % 2 ? yield() : sleep(10 * microsecond);
        moves += gettid() != thread;
      }
      // The others end their threads.
      if (i % 2)
        unlockThread();
    });
  });
  EXPECT_EQ(moves, 0);
}

TEST_P(SchedulerTest, NothingRunsWhileTheWorldIsStopped) {
  std::atomic<int64_t> steps = 0;
  std::atomic<int> stoppers = 2;
  std::atomic<int> intrusions = 0;
  run([&] {
    forkJoin(6, [&](int i) {
      if (i >= 2) {
        for (; stoppers; pollPreemption()) {
          ++steps;
          if (i % 2)
            inSyscall([] {});
        }
        return;
      }
      for (int round = 0; round < 10; ++round) {
        StoppedWorld stopped;
        const int64_t before = steps++;
        sleepThread(50 * microsecond);
        intrusions += steps != before + 1;
      }
      --stoppers;
    });
  });
  EXPECT_EQ(intrusions, 0);
}

TEST_P(SchedulerTest, StoppedThreadsShareWork) {
  const uint32_t workers = std::min(GetParam(), 4U);
  std::atomic<uint32_t> arrived = 0;
  run([&] {
    StoppedWorld stopped;
    runInParallel(workers, [&](uint32_t worker) {
      arrived |= 1U << worker;
      while (worker == 0 && arrived != (1U << workers) - 1)
        yieldThread();
    });
  });
  EXPECT_EQ(arrived, (1U << workers) - 1);
}

TEST_P(SchedulerTest, PinnedIndexStaysBelowAChangingCount) {
  std::atomic<bool> isDone = false;
  std::atomic<int> outOfRange = 0;
  run([&] {
    forkJoin(9, [&](int i) {
      for (int round = 0; i == 0 && round < 24; ++round) {
        setProcessorCount(1 + round * 5 % 8);
        sleep(20 * microsecond);
      }
      while (i != 0 && !isDone) {
        const uint32_t index = pin();
        outOfRange += index >= processorCount();
        unpin();
        i % 2 ? yield() : sleep(microsecond);
        pollPreemption();
      }
      if (i == 0)
        isDone = true;
    });
  });
  EXPECT_EQ(outOfRange, 0);
}

std::vector<int64_t> wakeTimes;

TEST_P(SchedulerTest, BubbleJumpsFromTimerToTimer) {
  void (*main)() = [] {
    const int64_t start = goroutineTime();
    wakeTimes.clear();
    for (int hours : {3, 1, 2}) {
      go([=] {
        sleep(hours * (3600 * second));
        onSystemStack([&, now = goroutineTime()] {
          wakeTimes.push_back((now - start) / second);
        });
      });
    }
    sleep(4 * (3600 * second));
  };
  run([&] {
    EXPECT_EQ(Bubble::run({reinterpret_cast<void *>(main)}, nullptr),
              Bubble::Outcome::Finished);
  });
  EXPECT_THAT(wakeTimes, testing::ElementsAre(3600, 7200, 10800));
}

int firstWins;

TEST(Bubble, ShufflesSimultaneousTimers) {
  void (*main)() = [] {
    for (int round = 0; round < 100; ++round) {
      int last = 0;
      for (int i : {0, 1}) {
        go([&last, i] {
          sleep(second);
          last = i;
        });
        currentBubble()->waitForOthers();
      }
      sleep(2 * second);
      firstWins += last;
    }
  };
  firstWins = 0;
  runInScheduler(
      1, [&] { Bubble::run({reinterpret_cast<void *>(main)}, nullptr); });
  EXPECT_GT(firstWins, 0);
  EXPECT_LT(firstWins, 100);
}

TEST_P(SchedulerTest, BubbleReportsItsDeadlock) {
  void (*main)() = [] { parkForever(WaitReason::EmptySelect); };
  run([&] {
    EXPECT_EQ(Bubble::run({reinterpret_cast<void *>(main)}, nullptr),
              Bubble::Outcome::Deadlocked);
  });
}

TEST(SchedulerDeathTest, ReportsDeadlockOnceTimersHaveFired) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  auto body = [] {
    go([] { sleep(millisecond); });
    parkForever(WaitReason::EmptySelect);
  };
  EXPECT_EXIT(runInScheduler(2, body), testing::ExitedWithCode(2),
              "all goroutines are asleep - deadlock!");
}

} // namespace
} // namespace rt::test
