#include "runtime/Chan/Channel.h"

#include "runtime/Base/Clock.h"
#include "runtime/Chan/GoTimer.h"
#include "runtime/Entries.h"
#include "runtime/Sched/Bubble.h"
#include "test/unit/Sched/Harness.h"

#include <array>

extern "C" void gort_timer_describe(const void *const *local, int64_t origin,
                                    const rt::FuncValue *creator);

namespace rt::test {
namespace {

constexpr Type wordShape = {.size = wordSize, .align = wordSize};

Channel *makeChannel(int64_t capacity) {
  return gort_chan_make(&wordShape, capacity);
}

void send(Channel *channel, int64_t value) { gort_chan_send(channel, &value); }

/// Returns zero once the channel is closed.
int64_t receive(Channel *channel) {
  int64_t value = -1;
  gort_chan_recv(channel, &value);
  return value;
}

TEST_P(SchedulerTest, ChannelKeepsOrder) {
  for (int64_t capacity : {0, 1, 7}) {
    int64_t expected = 1;
    run([&] {
      Channel *channel = makeChannel(capacity);
      go([=] {
        for (int64_t i = 1; i <= 10000; ++i)
          send(channel, i);
        gort_chan_close(channel);
      });
      while (receive(channel) == expected)
        ++expected;
    });
    EXPECT_EQ(expected, 10001);
  }
}

TEST_P(SchedulerTest, CloseWakesEveryReceiverWithZero) {
  std::atomic<int> zeros = 0;
  run([&] {
    Channel *channel = makeChannel(0);
    forkJoin(2001, [&](int i) {
      if (i == 1000)
        gort_chan_close(channel);
      else
        zeros += receive(channel) == 0;
    });
  });
  EXPECT_EQ(zeros, 2000);
}

TEST_P(SchedulerTest, SelectsPassEachValueExactlyOnce) {
  constexpr int pairs = 4;
  constexpr int64_t rounds = 5000;
  std::atomic<int64_t> sum = 0;
  run([&] {
    std::array channels = {makeChannel(0), makeChannel(0), makeChannel(2)};
    forkJoin(2 * pairs, [&](int i) {
      const bool isSend = i % 2;
      for (int64_t round = 1; round <= rounds; ++round) {
        int64_t value = round;
        SelectCase cases[3];
        for (size_t j = 0; j < channels.size(); ++j)
          cases[j] = {channels[(i + j) % channels.size()], &value, isSend};
        gort_select(cases, 3, /*block=*/true);
        sum += isSend ? 0 : value;
      }
    });
  });
  EXPECT_EQ(sum, pairs * rounds * (rounds + 1) / 2);
}

TEST_P(SchedulerTest, SelectChoosesEvenlyAmongReadyCases) {
  run([] {
    Channel *closed = makeChannel(0);
    gort_chan_close(closed);
    Channel *empty = makeChannel(1);
    int chosen[5] = {};
    for (int round = 0; round < 30000; ++round) {
      int64_t value = 0;
      SelectCase cases[] = {{closed, &value},
                            {empty, &value},
                            {nullptr, &value},
                            {closed, &value},
                            {closed, &value}};
      ++chosen[gort_select(cases, 5, /*block=*/false).first];
    }
    // Twelve standard deviations.
    for (int ready : {0, 3, 4})
      EXPECT_NEAR(chosen[ready], 10000, 1000);
    EXPECT_EQ(chosen[1] + chosen[2], 0);
  });
}

TEST_P(SchedulerTest, SelectOnNilChannelsWaitsDurably) {
  void (*main)() = [] {
    SelectCase cases[2] = {};
    gort_select(cases, 2, /*block=*/true);
  };
  run([&] {
    EXPECT_EQ(Bubble::run({reinterpret_cast<void *>(main)}, nullptr),
              Bubble::Outcome::Deadlocked);
  });
}

TEST_P(SchedulerTest, TimerChannelHoldsNoStaleValue) {
  static const void *const location = nullptr;
  alignas(wordSize) static constexpr uint8_t mask[wordSize] = {0b100};
  static constexpr Type timeShape = {
      .size = 3 * wordSize, .ptrBytes = 3 * wordSize, .gcData = mask};
  static constexpr FuncValue creator = {};
  gort_timer_describe(&location, 0, &creator);
  run([] {
    Channel *channel = gort_chan_make(&timeShape, 1);
    GoTimer *timer = GoTimer::create(channel, nullptr, /*isSynchronous=*/true);
    EXPECT_FALSE(timer->reset(nanotime(), 0));
    sleep(millisecond);
    EXPECT_EQ(gort_chan_len(channel), 0);

    const int64_t when = nanotime() + millisecond;
    EXPECT_TRUE(timer->reset(when, 0));
    int64_t time[3] = {};
    gort_chan_recv(channel, time);
    EXPECT_EQ(time[1], when);
    EXPECT_GE(nanotime(), when);
    EXPECT_FALSE(timer->reset(0, 0));
  });
}

} // namespace
} // namespace rt::test
