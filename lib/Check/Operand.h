// The result of checking an expression.

#ifndef GOMLIR_LIB_CHECK_OPERAND_H
#define GOMLIR_LIB_CHECK_OPERAND_H

#include "lib/Check/Info.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

namespace gomlir::sema {

/// An invalid operand stands for an error that has been reported.
struct Operand {
  static Operand ofValue(const Type *type) { return {Mode::Value, type}; }
  static Operand ofType(const Type *type) {
    return isInvalid(type) ? Operand() : Operand{Mode::TypeExpr, type};
  }
  static Operand ofConstant(const Type *type, Constant value) {
    return {Mode::Constant, type, std::move(value)};
  }

  explicit operator bool() const { return mode != Mode::Invalid; }
  bool isConstant() const { return mode == Mode::Constant; }
  bool isNil() const { return mode == Mode::Nil; }
  bool isType() const { return mode == Mode::TypeExpr; }
  bool isGenericFunc() const { return llvm::isa_and_present<Func>(generic); }

  Mode mode = Mode::Invalid;
  /// Null only for the Invalid, NoValue and Builtin modes.
  const Type *type = nullptr;
  Constant value;
  const syntax::Expr *expr = nullptr;
  /// A Func or TypeName that is yet to be instantiated.
  const Object *generic = nullptr;
  /// The leading type arguments of a generic function, if written.
  TypeList typeArgs;
};

using Operands = llvm::SmallVector<Operand, 4>;

inline bool allValid(llvm::ArrayRef<Operand> operands) {
  return llvm::all_of(operands, [](const Operand &x) { return bool(x); });
}

/// Prints as in `x + 1 (value of type int)`.
llvm::raw_ostream &operator<<(llvm::raw_ostream &os, const Operand &operand);

inline llvm::raw_ostream &operator<<(llvm::raw_ostream &os, const Type *type) {
  return os << *type;
}

/// Finds repeats among the keys of a map literal or the cases of a switch.
class ConstantSet {
public:
  /// Returns the earlier expression with the same type and value, or null.
  const syntax::Expr *insert(const Operand &constant);

private:
  llvm::StringMap<const syntax::Expr *> seen;
};

} // namespace gomlir::sema

#endif // GOMLIR_LIB_CHECK_OPERAND_H
