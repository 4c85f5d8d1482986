#include "lib/Check/Rational.h"

#include <algorithm>
#include <cmath>
#include <limits>

using llvm::APInt;

namespace gomlir::sema {

static constexpr unsigned maxExactBits = 4096;
static constexpr unsigned mantissaBits = 512;

// Arithmetic on unsigned numbers whose width follows their value.

static APInt trim(const APInt &value) {
  return value.zextOrTrunc(std::max(1U, value.getActiveBits()));
}

static APInt shiftedLeft(const APInt &value, uint64_t count) {
  return value.zext(value.getBitWidth() + count).shl(count);
}

static APInt product(const APInt &a, const APInt &b) {
  unsigned width = a.getBitWidth() + b.getBitWidth();
  return a.zext(width) * b.zext(width);
}

/// Gives both one width, with a bit to spare.
static void widen(APInt &a, APInt &b) {
  unsigned width = std::max(a.getBitWidth(), b.getBitWidth()) + 1;
  a = a.zext(width);
  b = b.zext(width);
}

Rational::Rational(const APInt &integer, int64_t exponent) {
  // The most negative value's abs() is right when read as unsigned.
  *this =
      normalized(integer.isNegative(), integer.abs(), APInt(1, 1), exponent);
}

Rational Rational::ofDouble(double value) {
  constexpr int digits = std::numeric_limits<double>::digits;
  int exponent = 0;
  auto mantissa = int64_t(std::ldexp(std::frexp(value, &exponent), digits));
  return Rational(APInt(64, mantissa, /*isSigned=*/true), exponent - digits);
}

Rational Rational::powerOfTen(int64_t power) {
  const Rational one(APInt(64, 1));
  Rational result = one;
  Rational square(APInt(64, 10));
  for (uint64_t rest = std::abs(power); rest; rest /= 2) {
    if (rest % 2)
      result = result * square;
    if (rest > 1)
      square = square * square;
  }
  return power < 0 ? one / result : result;
}

Rational Rational::normalized(bool negative, APInt numerator, APInt denominator,
                              int64_t exponent) {
  Rational result;
  if (numerator.isZero())
    return result;
  unsigned above = numerator.countr_zero(), below = denominator.countr_zero();
  numerator.lshrInPlace(above);
  denominator.lshrInPlace(below);
  if (!denominator.isOne()) {
    widen(numerator, denominator);
    APInt divisor =
        llvm::APIntOps::GreatestCommonDivisor(numerator, denominator);
    numerator = numerator.udiv(divisor);
    denominator = denominator.udiv(divisor);
  }
  result.negative = negative;
  result.numerator = trim(numerator);
  result.denominator = trim(denominator);
  result.exponent = exponent + above - below;
  if (result.numerator.getBitWidth() > maxExactBits ||
      result.denominator.getBitWidth() > maxExactBits)
    return result.rounded(mantissaBits,
                          std::numeric_limits<int64_t>::min() / 2);
  return result;
}

int64_t Rational::magnitude() const {
  return exponent + numerator.getBitWidth() - denominator.getBitWidth();
}

/// Rounds to a mantissa of `bits` whose last bit is worth at least
/// 2^minExponent.
Rational Rational::rounded(unsigned bits, int64_t minExponent) const {
  if (isZero())
    return *this;
  // Scale so that the quotient has at least two bits more than are kept.
  int64_t scale =
      std::max<int64_t>(0, int64_t(bits) + 3 - (magnitude() - exponent));
  APInt dividend = shiftedLeft(numerator, scale), divisor = denominator;
  widen(dividend, divisor);
  APInt quotient, remainder;
  APInt::udivrem(dividend, divisor, quotient, remainder);

  int64_t unit = exponent - scale;
  int64_t length = quotient.getActiveBits();
  int64_t dropped = std::max(length - bits, minExponent - unit);
  if (dropped > length)
    return {};
  bool half = quotient[dropped - 1];
  bool beyondHalf = !remainder.isZero() || quotient.countr_zero() < dropped - 1;
  quotient.lshrInPlace(dropped);
  if (half && (beyondHalf || quotient[0]))
    ++quotient;
  return normalized(negative, quotient, APInt(1, 1), unit + dropped);
}

double Rational::toBinaryFloat(unsigned bits, int minExponent,
                               int maxExponent) const {
  Rational nearest = rounded(bits, minExponent - int(bits));
  if (nearest.isZero())
    return 0;
  double value = nearest.magnitude() >= maxExponent
                     ? std::numeric_limits<double>::infinity()
                     : std::ldexp(double(nearest.numerator.getZExtValue()),
                                  int(nearest.exponent));
  return negative ? -value : value;
}

double Rational::toDouble() const {
  using Limits = std::numeric_limits<double>;
  return toBinaryFloat(Limits::digits, Limits::min_exponent,
                       Limits::max_exponent);
}

float Rational::toFloat() const {
  using Limits = std::numeric_limits<float>;
  return float(toBinaryFloat(Limits::digits, Limits::min_exponent,
                             Limits::max_exponent));
}

std::optional<APInt> Rational::toInteger() const {
  if (!denominator.isOne() || exponent < 0 || magnitude() > maxExactBits)
    return std::nullopt;
  APInt value =
      shiftedLeft(numerator.zext(numerator.getBitWidth() + 1), exponent);
  return negative ? -value : value;
}

Rational Rational::operator-() const {
  Rational result = *this;
  result.negative = !negative && !isZero();
  return result;
}

Rational Rational::operator+(const Rational &rhs) const {
  if (isZero() || rhs.isZero())
    return isZero() ? rhs : *this;
  // The smaller would vanish in rounding, and aligning it could take gigabytes.
  int64_t gap = magnitude() - rhs.magnitude();
  if (std::abs(gap) > int64_t(2) * maxExactBits)
    return gap > 0 ? *this : rhs;

  int64_t common = std::min(exponent, rhs.exponent);
  APInt a = shiftedLeft(product(numerator, rhs.denominator), exponent - common);
  APInt b =
      shiftedLeft(product(rhs.numerator, denominator), rhs.exponent - common);
  widen(a, b);
  APInt below = product(denominator, rhs.denominator);
  if (negative == rhs.negative)
    return normalized(negative, a + b, below, common);
  if (a.uge(b))
    return normalized(negative, a - b, below, common);
  return normalized(rhs.negative, b - a, below, common);
}

Rational Rational::operator*(const Rational &rhs) const {
  return normalized(negative != rhs.negative, product(numerator, rhs.numerator),
                    product(denominator, rhs.denominator),
                    exponent + rhs.exponent);
}

Rational Rational::operator/(const Rational &rhs) const {
  return normalized(
      negative != rhs.negative, product(numerator, rhs.denominator),
      product(denominator, rhs.numerator), exponent - rhs.exponent);
}

bool Rational::operator==(const Rational &rhs) const {
  return negative == rhs.negative && exponent == rhs.exponent &&
         APInt::isSameValue(numerator, rhs.numerator) &&
         APInt::isSameValue(denominator, rhs.denominator);
}

} // namespace gomlir::sema
