#include "lib/Check/Context.h"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

namespace gomlir::sema {
namespace {

using Op = Constant::Op;

Constant number(llvm::StringRef text) {
  return Constant::ofNumberLiteral(text);
}

TEST(Constant, ReadsEveryFormOfLiteral) {
  EXPECT_EQ(number("0b101").toInt64(), 5);
  EXPECT_EQ(number("017").toInt64(), 15);
  EXPECT_EQ(number("0o1_7").toInt64(), 15);
  EXPECT_EQ(number("0xffff_ffff_ffff_ffff").toUint64(), UINT64_MAX);
  EXPECT_EQ(number("0x1.8p1").real().toDouble(), 3.0);
  EXPECT_EQ(number("1e3").toInt().toInt64(), 1000);
  EXPECT_EQ(number("017i").imag().toDouble(), 17.0);
}

TEST(Constant, IntegersOutgrowWords) {
  Constant max = Constant::ofInt(INT64_MAX), min = Constant::ofInt(INT64_MIN);
  EXPECT_EQ(max.apply(Op::Mul, max).str(),
            "85070591730234615847396907784232501249");
  EXPECT_EQ(min.apply(Op::IntDiv, Constant::ofInt(-1)).str(),
            "9223372036854775808");
  EXPECT_EQ(min.shiftLeft(100).shiftRight(100).toInt64(), INT64_MIN);
  EXPECT_EQ(min.shiftRight(1000).toInt64(), -1);
  EXPECT_EQ(Constant::ofInt(0).complement(64).toUint64(), UINT64_MAX);
}

TEST(Constant, FractionsAreExact) {
  EXPECT_TRUE(
      number("0.1").apply(Op::Add, number("0.2")).equals(number("0.3")));
  EXPECT_TRUE(number("1")
                  .apply(Op::Div, number("3"))
                  .apply(Op::Mul, number("3"))
                  .equals(number("1")));
  EXPECT_TRUE(number("1e-400").lessThan(number("1e-399")));
  EXPECT_TRUE(number("2i").apply(Op::Div, number("1i")).equals(number("2")));
}

TEST(Constant, RoundsToNearestEven) {
  EXPECT_EQ(number("0.1").real().toDouble(), 0.1);
  EXPECT_EQ(number("16777217").real().toFloat(), 16777216.0F);
  EXPECT_EQ(number("16777219").real().toFloat(), 16777220.0F);
  // Rounding to a double first would make this a tie.
  EXPECT_EQ(number("16777217.00000000001").real().toFloat(), 16777218.0F);
  EXPECT_EQ(number("0x1.8p-1075").real().toDouble(),
            std::numeric_limits<double>::denorm_min());
  EXPECT_EQ(number("0x1p-1075").real().toDouble(), 0.0);
  EXPECT_FALSE(std::signbit(number("1e-400").negate().real().toDouble()));
}

TEST(Constant, FitsOnlyTypesThatHoldIt) {
  Context context;
  auto fits = [&](const Constant &value, BasicKind kind) {
    return value.representAs(context.basic(kind)).has_value();
  };
  EXPECT_TRUE(fits(Constant::ofInt(-128), BasicKind::Int8));
  EXPECT_FALSE(fits(Constant::ofInt(128), BasicKind::Int8));
  EXPECT_FALSE(fits(Constant::ofInt(-1), BasicKind::Uint64));
  EXPECT_TRUE(fits(number("2.0"), BasicKind::Uint8));
  EXPECT_FALSE(fits(number("2.5"), BasicKind::Int));
  EXPECT_TRUE(fits(number("0x1.fffffefp127"), BasicKind::Float32));
  EXPECT_FALSE(fits(number("0x1.ffffffp127"), BasicKind::Float32));
  EXPECT_FALSE(fits(number("1i"), BasicKind::Float64));
  EXPECT_FALSE(fits(Constant::ofString("1"), BasicKind::Int));
}

TEST(Constant, ConcatenationLeavesItsPartsIntact) {
  Constant ab = Constant::ofString("a").apply(Op::Add, Constant::ofString("b"));
  Constant whole =
      ab.apply(Op::Add, Constant::ofString("-")).apply(Op::Add, ab);
  EXPECT_EQ(whole.stringLength(), 5);
  EXPECT_EQ(whole.stringValue(), "ab-ab");
  EXPECT_EQ(ab.stringValue(), "ab");
}

} // namespace
} // namespace gomlir::sema
