// What the checker found out about the nodes of checked code, in any package.
// In a generic body, types mention the function's type parameters: apply
// Context::substitute.

#ifndef GOMLIR_LIB_CHECK_INFO_H
#define GOMLIR_LIB_CHECK_INFO_H

#include "lib/Check/Lookup.h"
#include "lib/Check/Objects.h"
#include "lib/Syntax/Ast.h"

namespace gomlir::sema {

enum class Mode : uint8_t {
  Invalid,
  /// A call without results.
  NoValue,
  Builtin,
  TypeExpr,
  Constant,
  /// Addressable.
  Variable,
  /// Assignable but not addressable; may yield a second, boolean value.
  MapIndex,
  /// A receive or an assertion; may yield a second, boolean value.
  CommaOk,
  Value,
  Nil,
};

/// What `x.f` selects, unless it is a qualified identifier.
///
/// If `x`'s type is a type parameter, the method that runs is what
/// lookupMember finds under `name` in the type argument.
struct Selection : Member {
  /// `T.m` rather than `x.m`.
  bool isMethodExpr = false;
};

/// The annotation of an expression.
struct ExprInfo {
  Mode mode = Mode::Invalid;
  /// An untyped left operand of a shift, which must end up an integer.
  bool isShiftOperand = false;
  /// For the key of an element of a struct literal.
  unsigned fieldIndex = 0;
  const Type *type = nullptr;
  const Constant *value = nullptr;
  Object *object = nullptr;
  const Selection *selection = nullptr;
  TypeList typeArgs;
};

/// Expressions that were not evaluated, such as `_`, have the Invalid mode.
inline const ExprInfo &infoOf(const syntax::Expr *expr) {
  static constexpr ExprInfo none;
  return expr->annotation ? *static_cast<ExprInfo *>(expr->annotation) : none;
}

inline Mode modeOf(const syntax::Expr *expr) { return infoOf(expr).mode; }

/// The type of a value, or the type that a type expression denotes; null for
/// `_`, built-in functions and package names.
///
/// Untyped values have the type that they take in context: their default type
/// where an interface is wanted. `nil` has the type it is assigned to or
/// compared with, interfaces included. A comma-ok expression has the type of
/// its first value. An instantiated function has its instantiated signature. A
/// composite literal with an elided `&T` has the pointer type.
inline const Type *typeOf(const syntax::Expr *expr) {
  const Type *type = infoOf(expr).type;
  return type ? defaultType(type) : nullptr;
}

/// Null unless the expression is constant. The operands of a constant
/// expression need not fit their types, and are not to be evaluated.
inline const Constant *constantOf(const syntax::Expr *expr) {
  return infoOf(expr).value;
}

/// The object that an identifier or a qualified identifier declares or uses.
/// Blank parameters and blank variables of `var` and `:=` are Vars; `_` is null
/// on the left of `=`.
inline const Object *objectOf(const syntax::Expr *expr) {
  return infoOf(expr).object;
}

/// Whether `name` declares its object; on the left of `:=` it may not.
inline bool isDefinition(const syntax::Ident *name) {
  const Object *object = objectOf(name);
  return object && object->pos == name->pos;
}

/// Null for a qualified identifier.
inline const Selection *selectionOf(const syntax::SelectorExpr *expr) {
  return infoOf(expr).selection;
}

/// A reference to a declared function: `f`, `p.f`, `f[T]` or `p.f[T]`.
struct FuncInstance {
  const Func *func = nullptr;
  /// Written or inferred, one for each of `func->typeParams`.
  TypeList typeArgs;
};

/// `func` is null if `expr`, without parentheses, is anything else.
FuncInstance funcInstanceOf(const syntax::Expr *expr);

/// The built-in function that `call` calls, or null.
const Builtin *builtinOf(const syntax::CallExpr *call);

/// The field that `key: value` sets in a struct literal.
inline unsigned fieldIndexOf(const syntax::KeyValueExpr *element) {
  return infoOf(element->key).fieldIndex;
}

/// The variable of a receiver, parameter or result, named or not, of a function
/// whose body was checked.
inline const Var *varOf(const syntax::Field *field) {
  return static_cast<const Var *>(field->annotation);
}

/// The variable that `v := x.(type)` declares in `clause`, or null.
inline const Var *varOf(const syntax::CaseClause *clause) {
  return static_cast<const Var *>(clause->annotation);
}

/// The loop, switch or select that a break or continue leaves, or the
/// LabeledStmt of a goto. Null for fallthrough.
inline const syntax::Stmt *targetOf(const syntax::BranchStmt *branch) {
  return static_cast<const syntax::Stmt *>(branch->annotation);
}

/// Whether each iteration of a ForStmt or RangeStmt has its own variables, as
/// it does from Go 1.22.
inline bool hasPerIterationVars(const syntax::Stmt *loop) {
  return loop->annotation;
}

} // namespace gomlir::sema

#endif // GOMLIR_LIB_CHECK_INFO_H
