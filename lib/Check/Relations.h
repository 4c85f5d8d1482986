// Assignability, convertibility and implementation, between typed types. The
// invalid type relates to every type, so that one error causes no others.

#ifndef GOMLIR_LIB_CHECK_RELATIONS_H
#define GOMLIR_LIB_CHECK_RELATIONS_H

#include "lib/Check/Types.h"

#include <string>

namespace gomlir::sema {

/// How a type falls short of an interface.
struct Shortfall {
  enum class Kind : uint8_t { None, Method, Term, NotComparable };

  explicit operator bool() const { return kind != Kind::None; }
  /// A parenthesised explanation for a message.
  std::string str() const;

  Kind kind = Kind::None;
  const Type *type = nullptr;
  const InterfaceType *interface = nullptr;
  const InterfaceMethod *method = nullptr;
};

/// With `strictly`, a type must be strictly comparable to count as comparable,
/// as it had to be to satisfy a constraint before Go 1.20.
Shortfall findShortfall(const Type *type, const InterfaceType *interface,
                        bool strictly = true);

bool isAssignable(const Type *from, const Type *to);

/// Whether a non-constant value converts. `goVersion` decides about slices.
bool isConvertible(const Type *from, const Type *to, unsigned goVersion);

/// The untyped type of an operation on two untyped operands, or null.
const BasicType *commonUntyped(const Type *a, const Type *b);

/// The array that `type` is or points to, or null. `type` is underlying.
const ArrayType *arrayOrPointee(const Type *type);

/// Whether every type that `type` can be is a string or a slice of bytes.
bool isBytesOrString(const Type *type);

} // namespace gomlir::sema

#endif // GOMLIR_LIB_CHECK_RELATIONS_H
