#include "lib/Schedule/Polynomial.h"

#include <algorithm>

namespace gomlir::schedule {

void Polynomial::add(const Monomial &monomial, const Coefficient &coefficient) {
  if ((terms[monomial] += coefficient) == 0)
    terms.erase(monomial);
}

std::optional<int64_t> Polynomial::getConstant() const {
  if (isZero())
    return 0;
  const auto &[monomial, coefficient] = *terms.begin();
  if (terms.size() > 1 || !monomial.empty() || abs(coefficient) > INT64_MAX)
    return std::nullopt;
  return static_cast<int64_t>(coefficient);
}

Polynomial::Division Polynomial::divide(const Polynomial &divisor) const {
  assert(divisor.terms.size() == 1);
  const auto &[factors, scale] = *divisor.terms.begin();
  Division result;
  for (const auto &[monomial, coefficient] : terms) {
    if (!std::ranges::includes(monomial, factors) || coefficient % scale != 0) {
      result.rest.add(monomial, coefficient);
      continue;
    }
    Monomial others;
    std::ranges::set_difference(monomial, factors, std::back_inserter(others));
    result.quotient.add(others, coefficient / scale);
  }
  return result;
}

Polynomial operator+(Polynomial lhs, const Polynomial &rhs) {
  for (const auto &[monomial, coefficient] : rhs.terms)
    lhs.add(monomial, coefficient);
  return lhs;
}

Polynomial operator-(Polynomial lhs, const Polynomial &rhs) {
  for (const auto &[monomial, coefficient] : rhs.terms)
    lhs.add(monomial, -coefficient);
  return lhs;
}

Polynomial operator*(const Polynomial &lhs, const Polynomial &rhs) {
  Polynomial product;
  for (const auto &[left, leftScale] : lhs.terms) {
    for (const auto &[right, rightScale] : rhs.terms) {
      Monomial monomial;
      std::ranges::merge(left, right, std::back_inserter(monomial));
      product.add(monomial, leftScale * rightScale);
    }
  }
  return product;
}

} // namespace gomlir::schedule
