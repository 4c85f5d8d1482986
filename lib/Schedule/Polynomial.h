// Polynomials over the integers, which do not wrap around.

#ifndef GOMLIR_LIB_SCHEDULE_POLYNOMIAL_H
#define GOMLIR_LIB_SCHEDULE_POLYNOMIAL_H

#include "llvm/ADT/DynamicAPInt.h"
#include "llvm/ADT/SmallVector.h"

#include <map>
#include <optional>

namespace gomlir::schedule {

using Variable = unsigned;
/// A product of variables, in ascending order.
using Monomial = llvm::SmallVector<Variable, 2>;
using Coefficient = llvm::DynamicAPInt;

class Polynomial {
public:
  Polynomial(int64_t constant = 0) { add({}, Coefficient(constant)); }
  Polynomial(const Monomial &monomial, const Coefficient &coefficient) {
    add(monomial, coefficient);
  }
  static Polynomial of(Variable variable) {
    return {{variable}, Coefficient(1)};
  }

  /// No coefficient is zero.
  const std::map<Monomial, Coefficient> &getTerms() const { return terms; }
  bool isZero() const { return terms.empty(); }
  std::optional<int64_t> getConstant() const;

  struct Division;
  /// The quotient has the terms that `divisor`, a single term, divides.
  Division divide(const Polynomial &divisor) const;

  friend Polynomial operator+(Polynomial lhs, const Polynomial &rhs);
  friend Polynomial operator-(Polynomial lhs, const Polynomial &rhs);
  friend Polynomial operator*(const Polynomial &lhs, const Polynomial &rhs);
  bool operator==(const Polynomial &other) const = default;

private:
  void add(const Monomial &monomial, const Coefficient &coefficient);

  std::map<Monomial, Coefficient> terms;
};

struct Polynomial::Division {
  Polynomial quotient;
  Polynomial rest;
};

} // namespace gomlir::schedule

#endif // GOMLIR_LIB_SCHEDULE_POLYNOMIAL_H
