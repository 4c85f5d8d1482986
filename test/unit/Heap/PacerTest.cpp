#include "runtime/Heap/Pacer.h"

#include <gtest/gtest.h>

namespace rt::heap {
namespace {

constexpr int64_t megabyte = 1 << 20;

TEST(Pacer, GrowsByAShareOfWhatIsLive) {
  Pacer pacer{.percent = 50, .liveBytes = 100 * megabyte};
  EXPECT_EQ(pacer.getGoal(), 150U * megabyte);
  pacer.rootBytes = 100 * megabyte;
  EXPECT_EQ(pacer.getGoal(), 200U * megabyte);
}

TEST(Pacer, LetsASmallHeapGrowFurther) {
  EXPECT_GT(Pacer{.liveBytes = 1000}.getGoal(), 3U * megabyte);
}

TEST(Pacer, ScrubsStacksThatAreSmallBesideTheHeap) {
  Pacer pacer{.stackBytes = megabyte / 8, .markWork = 1'000'000};
  EXPECT_TRUE(pacer.affordsScrubbing());
  pacer.stackBytes = 8 * megabyte;
  EXPECT_FALSE(pacer.affordsScrubbing());
}

TEST(Pacer, KeepsBelowTheLimit) {
  Pacer pacer{.percent = -1,
              .memoryLimit = 500 * megabyte,
              .liveBytes = 300 * megabyte,
              .overheadBytes = 50 * megabyte};
  EXPECT_GT(pacer.getGoal(), 400U * megabyte);
  EXPECT_LT(pacer.getGoal(), 450U * megabyte);
}

TEST(Pacer, MakesProgressAboveTheLimit) {
  Pacer pacer{.memoryLimit = megabyte, .liveBytes = 80 * megabyte};
  EXPECT_EQ(pacer.getGoal(), 90U * megabyte);
}

TEST(Pacer, DoesNotGrowByWhatWasBornDuringMarking) {
  Pacer pacer{.liveBytes = 125 * megabyte, .newBytes = 25 * megabyte};
  EXPECT_EQ(pacer.getGoal(), 225U * megabyte);
}

TEST(Pacer, StartsEarlyOnlyIfMarkingIsLong) {
  Pacer pacer{.liveBytes = 108 * megabyte, .newBytes = 8 * megabyte};
  EXPECT_EQ(pacer.getTrigger(), pacer.getGoal());
  pacer.markWork = 10'000'000;
  EXPECT_EQ(pacer.getGoal() - pacer.getTrigger(), 10U * megabyte);
  pacer.assistWork = pacer.markWork / 2;
  EXPECT_EQ(pacer.getGoal() - pacer.getTrigger(), 20U * megabyte);
  pacer.assistWork = pacer.markWork;
  EXPECT_EQ(pacer.getGoal() - pacer.getTrigger(), 100U * megabyte / 3);
}

TEST(Pacer, SpreadsTheWorkUpToTheGoalAndThenExpectsTheWorst) {
  const Pacer pacer{.liveBytes = 100 * megabyte, .markWork = 1000};
  const uint64_t start = 180 * megabyte;
  EXPECT_EQ(pacer.getDueWork(start, start), 0U);
  EXPECT_EQ(pacer.getDueWork(start, 190 * megabyte), 500U);
  EXPECT_EQ(pacer.getDueWork(start, pacer.getGoal()), 1000U);
  EXPECT_GT(pacer.getDueWork(start, pacer.getHardGoal()), start / 8);
}

TEST(Pacer, ParsesLimits) {
  EXPECT_EQ(parseMemoryLimit("off"), unlimited);
  EXPECT_EQ(parseMemoryLimit("123"), 123);
  EXPECT_EQ(parseMemoryLimit("123B"), 123);
  EXPECT_EQ(parseMemoryLimit("500MiB"), 500 * megabyte);
  for (const char *text : {"MiB", "5MB", "5PiB", "-1", "9999999999TiB"})
    EXPECT_EQ(parseMemoryLimit(text), std::nullopt) << text;
}

} // namespace
} // namespace rt::heap
