// The real numbers behind floating-point constants.

#ifndef GOMLIR_LIB_CHECK_RATIONAL_H
#define GOMLIR_LIB_CHECK_RATIONAL_H

#include "llvm/ADT/APInt.h"

#include <cstdint>
#include <optional>

namespace gomlir::sema {

/// numerator / denominator * 2^exponent, in lowest terms with both parts odd.
/// Arithmetic is exact until a part outgrows 4096 bits; the number is then
/// rounded to a 512-bit mantissa, twice what the specification asks for.
class Rational {
public:
  Rational() = default;
  /// `integer` is signed.
  explicit Rational(const llvm::APInt &integer, int64_t exponent = 0);
  /// `value` must be finite.
  static Rational ofDouble(double value);
  static Rational powerOfTen(int64_t power);

  bool isZero() const { return numerator.isZero(); }
  bool isNegative() const { return negative; }
  /// The binary logarithm of the magnitude, to within one.
  int64_t magnitude() const;

  /// The nearest value, ties to even; infinite on overflow, and never -0.
  double toDouble() const;
  float toFloat() const;
  /// The signed integer that this equals, unless there is none or it is huge.
  std::optional<llvm::APInt> toInteger() const;

  Rational operator-() const;
  Rational operator+(const Rational &rhs) const;
  Rational operator-(const Rational &rhs) const { return *this + -rhs; }
  Rational operator*(const Rational &rhs) const;
  Rational operator/(const Rational &rhs) const;
  bool operator==(const Rational &rhs) const;
  bool operator<(const Rational &rhs) const { return (*this - rhs).negative; }

private:
  static Rational normalized(bool negative, llvm::APInt numerator,
                             llvm::APInt denominator, int64_t exponent);
  Rational rounded(unsigned bits, int64_t minExponent) const;
  double toBinaryFloat(unsigned bits, int minExponent, int maxExponent) const;

  llvm::APInt numerator{1, 0};
  llvm::APInt denominator{1, 1};
  int64_t exponent = 0;
  bool negative = false;
};

} // namespace gomlir::sema

#endif // GOMLIR_LIB_CHECK_RATIONAL_H
