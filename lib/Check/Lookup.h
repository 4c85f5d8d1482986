// Fields and methods, including those promoted from embedded fields.

#ifndef GOMLIR_LIB_CHECK_LOOKUP_H
#define GOMLIR_LIB_CHECK_LOOKUP_H

#include "lib/Check/Types.h"

#include "llvm/ADT/SmallVector.h"

#include <vector>

namespace gomlir::sema {

/// A field or method as seen from some type.
struct Member {
  enum class Kind : uint8_t {
    Missing,
    Ambiguous,
    Field,
    /// A method declared with a receiver.
    Method,
    /// A method of an interface, or of a type parameter's constraint.
    InterfaceMethod,
  };

  explicit operator bool() const { return kind >= Kind::Field; }
  bool isMethod() const { return kind >= Kind::Method; }
  /// Whether the method is only in the method set of a pointer to the type.
  bool needsAddress() const;

  Kind kind = Kind::Missing;
  /// Whether the type is a pointer, or `path` goes through one.
  bool indirect = false;
  MemberName name;
  /// Indices of the embedded fields that lead to `owner`. Any of them, and the
  /// type itself, may be a pointer to follow.
  llvm::SmallVector<unsigned, 2> path;
  /// The type that has the member itself, without a pointer. For a Method it
  /// is a NamedType, whose `typeArgs` go with `method->typeParams`.
  const Type *owner = nullptr;
  /// The position in the owner's `fields`, or in its interface's `methods`.
  unsigned index = 0;
  /// The field's type, or the method's Signature, with type arguments applied.
  const Type *type = nullptr;
  /// The declaration of a Method.
  const Func *method = nullptr;
};

/// Finds what `x.name` denotes for an addressable `x` of `type`.
Member lookupMember(const Type *type, MemberName name);

/// The method set of `type`, sorted by name.
std::vector<Member> methodSet(const Type *type);

/// The first method of `interface` that `type` lacks, or null.
const InterfaceMethod *missingMethod(const Type *type,
                                     const InterfaceType *interface);

/// Whether an error in a declaration may have cost `type` some members.
bool hasUnknownMembers(const Type *type);

} // namespace gomlir::sema

#endif // GOMLIR_LIB_CHECK_LOOKUP_H
