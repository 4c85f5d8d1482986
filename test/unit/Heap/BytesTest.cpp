#include "runtime/Value/Bytes.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>

namespace rt {
namespace {

/// Few letters make for many near matches.
std::string makeText(std::mt19937 &random, size_t size) {
  std::string text(size, 0);
  for (char &letter : text)
    letter = "ab\xff"[random() % 3];
  return text;
}

TEST(Bytes, SearchesAgreeWithTheLibrary) {
  std::mt19937 random(1);
  for (int round = 0; round < 5000; ++round) {
    std::string text = makeText(random, random() % 100);
    std::string pattern = makeText(random, 1 + random() % 6);
    ASSERT_EQ(findBytes(text, pattern), int64_t(text.find(pattern)));
    ASSERT_EQ(countByte(text, pattern[0]),
              std::ranges::count(text, pattern[0]));
    int order = text.compare(pattern);
    ASSERT_EQ(
        compareBytes(text.data(), text.size(), pattern.data(), pattern.size()),
        (order > 0) - (order < 0));
  }
}

TEST(Bytes, CountsMoreThanALaneHolds) {
  EXPECT_EQ(countByte(std::string(100003, 'x'), 'x'), 100003);
}

TEST(Bytes, MovesOverlappingRanges) {
  const std::string original = "0123456789abcdefghijklmnopqrstuvwxyz";
  for (size_t size = 0; size < 20; ++size) {
    std::string text = original;
    moveBytes(&text[1], text.data(), size);
    EXPECT_EQ(text, "0" + original.substr(0, size) + original.substr(size + 1));
  }
}

} // namespace
} // namespace rt
