#include "lib/Check/Constant.h"

#include "lib/Check/Types.h"
#include "lib/Syntax/Literals.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>

using llvm::APInt;

namespace gomlir::sema {

struct Constant::Parts {
  Rational real, imag;
};

/// A concatenation is spelled out on demand, or a long chain of them would take
/// quadratic time and space.
struct Constant::Text {
  mutable std::string bytes;
  mutable Constant left, right;
};

/// Longer strings count as overflow.
static constexpr int64_t maxStringLength = 2'000'000'000;

/// Beyond this binary exponent a number overflows, or underflows to zero.
static constexpr int64_t maxMagnitude = INT32_MAX;

Constant Constant::ofBool(bool value) { return {Kind::Bool, value}; }

Constant Constant::ofString(std::string value) {
  auto length = int64_t(value.size());
  return {Kind::String, length, std::make_shared<Text>(Text{std::move(value)})};
}

Constant Constant::ofInt(int64_t value) { return {Kind::Int, value}; }

Constant Constant::ofInt(const APInt &value) {
  unsigned bits = value.getSignificantBits();
  if (bits <= 64)
    return ofInt(value.getSExtValue());
  return {Kind::Int, 0, std::make_shared<APInt>(value.trunc(bits))};
}

Constant Constant::ofFloat(Rational value) {
  if (value.magnitude() >= maxMagnitude)
    return {};
  if (value.magnitude() < -maxMagnitude)
    value = {};
  return {Kind::Float, 0, std::make_shared<Rational>(std::move(value))};
}

Constant Constant::ofComplex(Rational real, Rational imag) {
  Constant re = ofFloat(std::move(real)), im = ofFloat(std::move(imag));
  if (!re.isKnown() || !im.isKnown())
    return {};
  return {Kind::Complex, 0,
          std::make_shared<Parts>(Parts{re.real(), im.real()})};
}

Constant Constant::ofNumberLiteral(llvm::StringRef text) {
  if (int64_t value = 0; !text.getAsInteger(0, value))
    return ofInt(value);

  syntax::NumberParts parts = syntax::decodeNumber(text);
  APInt digits(parts.digits.size() * 4 + 1, 0);
  if (!parts.digits.empty())
    digits = APInt(digits.getBitWidth(), parts.digits, parts.radix);
  bool isImaginary = text.ends_with("i");
  llvm::StringRef floatMarks = parts.radix == 16 ? ".pP" : ".eE";
  if (!isImaginary && text.find_first_of(floatMarks) == llvm::StringRef::npos)
    return ofInt(digits);

  Rational value(digits, parts.exponentBase == 2 ? parts.exponent : 0);
  if (parts.exponentBase == 10)
    value = value * Rational::powerOfTen(std::clamp(
                        parts.exponent, -maxMagnitude, maxMagnitude));
  return isImaginary ? ofComplex({}, value) : ofFloat(value);
}

llvm::StringRef Constant::stringValue() const {
  if (tag != Kind::String)
    return {};
  const Text &whole = payload<Text>();
  if (!whole.left.isKnown())
    return whole.bytes;
  whole.bytes = spell(small);
  whole.left = whole.right = {};
  return whole.bytes;
}

std::string Constant::spell(size_t limit) const {
  std::string bytes;
  bytes.reserve(std::min<size_t>(limit, small));
  // Where each concatenation was spelled first, since `s + s` doubles.
  llvm::DenseMap<const Text *, size_t> offsets;
  llvm::SmallVector<const Constant *> rest{this};
  while (!rest.empty() && bytes.size() < limit) {
    const Constant &next = *rest.pop_back_val();
    const Text &part = next.payload<Text>();
    const size_t length = std::min<size_t>(next.small, limit - bytes.size());
    if (!part.left.isKnown())
      bytes.append(part.bytes, 0, length);
    else if (auto [first, isNew] = offsets.try_emplace(&part, bytes.size());
             isNew)
      rest.append({&part.right, &part.left});
    else
      bytes.append(bytes, first->second, length);
  }
  return bytes;
}

APInt Constant::intValue() const {
  assert(tag == Kind::Int);
  return large ? payload<APInt>() : APInt(64, small, /*isSigned=*/true);
}

std::optional<int64_t> Constant::toInt64() const {
  if (tag != Kind::Int || large)
    return std::nullopt;
  return small;
}

std::optional<uint64_t> Constant::toUint64() const {
  if (tag != Kind::Int || isNegative() || bitLength() > 64)
    return std::nullopt;
  return intValue().getZExtValue();
}

Rational Constant::real() const {
  switch (tag) {
  case Kind::Int:
    return Rational(intValue());
  case Kind::Float:
    return payload<Rational>();
  case Kind::Complex:
    return payload<Parts>().real;
  default:
    return {};
  }
}

Rational Constant::imag() const {
  return tag == Kind::Complex ? payload<Parts>().imag : Rational();
}

Constant Constant::toInt() const {
  if (tag == Kind::Int)
    return *this;
  if (!isNumeric() || !imag().isZero())
    return {};
  std::optional<APInt> integer = real().toInteger();
  return integer ? ofInt(*integer) : Constant();
}

/// Rounds to a floating-point format of `size` bytes, or to none if zero.
static std::optional<Rational> roundToSize(const Rational &value,
                                           unsigned size) {
  if (size == 0)
    return value;
  double nearest = size == 4 ? value.toFloat() : value.toDouble();
  if (std::isinf(nearest))
    return std::nullopt;
  return Rational::ofDouble(nearest);
}

static bool fitsInteger(const Constant &value, const BasicType *type) {
  unsigned bits = type->size * 8;
  if (bits == 0)
    return true;
  if (type->classes & IsUnsigned)
    return !value.isNegative() && value.bitLength() <= bits;
  std::optional<int64_t> integer = value.toInt64();
  return integer && llvm::isIntN(bits, *integer);
}

std::optional<Constant> Constant::representAs(const BasicType *type) const {
  if (!isKnown())
    return *this;
  if (!isNumeric()) {
    if (type->classes & (tag == Kind::Bool ? IsBoolean : IsString))
      return *this;
  } else if (type->classes & IsInteger) {
    if (Constant integer = toInt();
        integer.isKnown() && fitsInteger(integer, type))
      return integer;
  } else if (type->classes & IsFloat) {
    if (auto re = roundToSize(real(), type->size); re && imag().isZero())
      return ofFloat(*re);
  } else if (type->classes & IsComplex) {
    auto re = roundToSize(real(), type->size / 2);
    auto im = roundToSize(imag(), type->size / 2);
    if (re && im)
      return ofComplex(*re, *im);
  }
  return std::nullopt;
}

bool Constant::isZero() const {
  if (tag == Kind::Int)
    return !large && small == 0;
  return isNumeric() && real().isZero() && imag().isZero();
}

bool Constant::isNegative() const {
  if (tag == Kind::Int)
    return large ? payload<APInt>().isNegative() : small < 0;
  return tag == Kind::Float && payload<Rational>().isNegative();
}

unsigned Constant::bitLength() const {
  return intValue().abs().getActiveBits();
}

Constant Constant::applyToInts(Op op, const Constant &rhs) const {
  APInt a = intValue(), b = rhs.intValue();
  unsigned bitsA = a.getSignificantBits(), bitsB = b.getSignificantBits();
  unsigned width = op == Op::Mul ? bitsA + bitsB : std::max(bitsA, bitsB) + 1;
  a = a.sextOrTrunc(width);
  b = b.sextOrTrunc(width);
  switch (op) {
  case Op::Add:
    return ofInt(a + b);
  case Op::Sub:
    return ofInt(a - b);
  case Op::Mul:
    return ofInt(a * b);
  case Op::Div:
    return ofFloat(real() / rhs.real());
  case Op::IntDiv:
    return ofInt(a.sdiv(b));
  case Op::Rem:
    return ofInt(a.srem(b));
  case Op::And:
    return ofInt(a & b);
  case Op::Or:
    return ofInt(a | b);
  case Op::Xor:
    return ofInt(a ^ b);
  case Op::AndNot:
    return ofInt(a & ~b);
  }
  llvm_unreachable("unknown operation");
}

Constant Constant::apply(Op op, const Constant &rhs) const {
  if (!isKnown() || !rhs.isKnown())
    return {};
  if (tag == Kind::Bool)
    return ofBool(op == Op::And ? small && rhs.small : small || rhs.small);
  if (tag == Kind::String) {
    if (small == 0 || rhs.small == 0)
      return small ? *this : rhs;
    if (small + rhs.small > maxStringLength)
      return {};
    return {Kind::String, small + rhs.small,
            std::make_shared<Text>(Text{{}, *this, rhs})};
  }
  if (tag == Kind::Int && rhs.tag == Kind::Int)
    return applyToInts(op, rhs);

  Rational a = real(), b = imag(), c = rhs.real(), d = rhs.imag();
  bool isComplex = tag == Kind::Complex || rhs.tag == Kind::Complex;
  switch (op) {
  case Op::Add:
    return isComplex ? ofComplex(a + c, b + d) : ofFloat(a + c);
  case Op::Sub:
    return isComplex ? ofComplex(a - c, b - d) : ofFloat(a - c);
  case Op::Mul:
    return isComplex ? ofComplex(a * c - b * d, b * c + a * d) : ofFloat(a * c);
  case Op::Div: {
    if (!isComplex)
      return ofFloat(a / c);
    Rational norm = c * c + d * d;
    return ofComplex((a * c + b * d) / norm, (b * c - a * d) / norm);
  }
  default:
    return {};
  }
}

Constant Constant::negate() const { return ofInt(0).apply(Op::Sub, *this); }

Constant Constant::complement(unsigned unsignedBits) const {
  if (tag != Kind::Int)
    return {};
  if (unsignedBits == 0)
    return ofInt(~intValue());
  return ofInt((~intValue(unsignedBits)).zext(unsignedBits + 1));
}

Constant Constant::shiftLeft(unsigned count) const {
  if (tag != Kind::Int)
    return {};
  return ofInt(intValue(intValue().getSignificantBits() + count).shl(count));
}

Constant Constant::shiftRight(unsigned count) const {
  if (tag != Kind::Int)
    return {};
  APInt value = intValue();
  return ofInt(value.ashr(std::min(count, value.getBitWidth())));
}

bool Constant::equals(const Constant &rhs) const {
  if (tag == rhs.tag && !large && !rhs.large)
    return isKnown() && small == rhs.small;
  if (tag == Kind::String && rhs.tag == Kind::String)
    return small == rhs.small && stringValue() == rhs.stringValue();
  return isNumeric() && rhs.isNumeric() && real() == rhs.real() &&
         imag() == rhs.imag();
}

bool Constant::lessThan(const Constant &rhs) const {
  if (tag == Kind::String && rhs.tag == Kind::String)
    return stringValue() < rhs.stringValue();
  if (!isNumeric() || !rhs.isNumeric())
    return false;
  return !large && !rhs.large ? small < rhs.small : real() < rhs.real();
}

static std::string approximate(const Rational &value) {
  auto power = int64_t(double(value.magnitude()) * std::log10(2.0));
  if (std::abs(power) < 300)
    return llvm::formatv("{0}", llvm::format("%.6g", value.toDouble()));
  double leading = (value / Rational::powerOfTen(power)).toDouble();
  if (std::abs(leading) >= 10) {
    leading /= 10;
    ++power;
  }
  return llvm::formatv("{0}",
                       llvm::format("%.6ge%+lld", leading, (long long)power));
}

std::string Constant::str() const {
  constexpr size_t maxStringBytes = 64;
  switch (tag) {
  case Kind::Unknown:
    return "unknown";
  case Kind::Bool:
    return small ? "true" : "false";
  case Kind::String: {
    std::string text = "\"";
    llvm::raw_string_ostream os(text);
    os.write_escaped(spell(maxStringBytes), /*UseHexEscapes=*/true);
    return text + (std::cmp_greater(small, maxStringBytes) ? "...\"" : "\"");
  }
  case Kind::Int:
    return llvm::toString(intValue(), 10, /*Signed=*/true);
  case Kind::Float:
    return approximate(real());
  case Kind::Complex:
    return "(" + approximate(real()) + " + " + approximate(imag()) + "i)";
  }
  llvm_unreachable("unknown kind");
}

} // namespace gomlir::sema
