// Exact values of constant expressions.

#ifndef GOMLIR_LIB_CHECK_CONSTANT_H
#define GOMLIR_LIB_CHECK_CONSTANT_H

#include "lib/Check/Rational.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace gomlir::sema {

struct BasicType;

/// An immutable value that is cheap to copy. A constant recorded with an
/// integer type has kind Int. One of a floating-point or complex type may have
/// any numeric kind, and is already rounded to its type. One recorded with a
/// type parameter's type awaits `representAs` for the type argument.
class Constant {
public:
  /// Unknown stands in after an error, and absorbs every operation.
  enum class Kind : uint8_t { Unknown, Bool, String, Int, Float, Complex };
  enum class Op : uint8_t {
    Add,
    Sub,
    Mul,
    Div,
    IntDiv,
    Rem,
    And,
    Or,
    Xor,
    AndNot
  };

  Constant() = default;
  static Constant ofBool(bool value);
  static Constant ofString(std::string value);
  static Constant ofInt(int64_t value);
  /// `value` is signed, of any width.
  static Constant ofInt(const llvm::APInt &value);
  static Constant ofFloat(Rational value);
  static Constant ofComplex(Rational real, Rational imag);
  /// Reads a well-formed integer, floating-point or imaginary literal.
  static Constant ofNumberLiteral(llvm::StringRef text);

  Kind kind() const { return tag; }
  bool isKnown() const { return tag != Kind::Unknown; }
  bool isNumeric() const { return tag >= Kind::Int; }

  bool boolValue() const { return small != 0; }
  llvm::StringRef stringValue() const;
  int64_t stringLength() const { return small; }
  /// An Int, signed and as wide as it needs.
  llvm::APInt intValue() const;
  /// An Int in two's complement, cut or extended to `bits`.
  llvm::APInt intValue(unsigned bits) const {
    return intValue().sextOrTrunc(bits);
  }
  /// Empty unless this is an Int that fits.
  std::optional<int64_t> toInt64() const;
  std::optional<uint64_t> toUint64() const;
  /// The parts of any numeric constant; see Rational::toDouble and toFloat.
  Rational real() const;
  Rational imag() const;

  /// The same number as an Int, or Unknown if there is none.
  Constant toInt() const;

  /// The value rounded to `type`, if the type can represent it.
  std::optional<Constant> representAs(const BasicType *type) const;

  bool isZero() const;
  bool isNegative() const;
  /// The bits in an Int's magnitude.
  unsigned bitLength() const;

  /// Divisors must not be zero. Strings have Add; booleans And and Or.
  Constant apply(Op op, const Constant &rhs) const;
  Constant negate() const;
  /// Flips the low `unsignedBits` of an Int, or every bit if that is zero.
  Constant complement(unsigned unsignedBits) const;
  Constant shiftLeft(unsigned count) const;
  Constant shiftRight(unsigned count) const;

  /// False if either is Unknown.
  bool equals(const Constant &rhs) const;
  bool lessThan(const Constant &rhs) const;

  /// For messages; long values are shortened.
  std::string str() const;

private:
  struct Parts;
  struct Text;
  Constant(Kind tag, int64_t small, std::shared_ptr<const void> large = nullptr)
      : tag(tag), small(small), large(std::move(large)) {}
  template <typename T>
  const T &payload() const {
    return *static_cast<const T *>(large.get());
  }
  /// The first `limit` bytes of a String.
  std::string spell(size_t limit) const;
  Constant applyToInts(Op op, const Constant &rhs) const;

  Kind tag = Kind::Unknown;
  /// A Bool, the length of a String, or an Int if `large` is null.
  int64_t small = 0;
  /// A Text, APInt, Rational or Parts, according to `tag`.
  std::shared_ptr<const void> large;
};

} // namespace gomlir::sema

#endif // GOMLIR_LIB_CHECK_CONSTANT_H
