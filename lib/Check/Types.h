// Go's types. Every type is canonical within its Context: two types are
// identical exactly when they are the same pointer. Aliases, including byte,
// rune and any, leave no trace, and signatures hold no parameter names.

#ifndef GOMLIR_LIB_CHECK_TYPES_H
#define GOMLIR_LIB_CHECK_TYPES_H

#include "lib/Support/Name.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/FoldingSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Casting.h"

#include <cstdint>
#include <string>

namespace gomlir::sema {

class Context;
struct Func;
struct InterfaceType;
struct Package;
struct Type;
struct TypeName;
struct TypeParam;

using TypeList = llvm::ArrayRef<const Type *>;
using TypeParamList = llvm::ArrayRef<const TypeParam *>;

enum class TypeKind : uint8_t {
  Basic,
  Pointer,
  Slice,
  Array,
  Map,
  Chan,
  Struct,
  Tuple,
  Signature,
  Interface,
  Named,
  TypeParam,
};

struct Type : llvm::FoldingSetNode {
  /// Resolves the declaration of a named type on first use. A type parameter's
  /// underlying type is its constraint interface.
  const Type *underlying() const;

  /// The underlying type if it is a `T`, and null otherwise or for a type
  /// parameter.
  template <typename T>
  const T *as() const {
    return kind == TypeKind::TypeParam ? nullptr
                                       : llvm::dyn_cast<T>(underlying());
  }

  /// The type in Go syntax, for messages. Distinct types may print alike.
  std::string str() const;

  TypeKind kind;
  /// Whether substitution could change this type.
  bool hasTypeParams = false;
  /// Whether the type is or is built from the invalid type.
  bool hasInvalid = false;
  /// Whether it is or is built from an instance of a generic type.
  bool hasInstances = false;
  /// Of the tree that spells it without aliases. The count saturates.
  uint32_t depth = 1;
  uint32_t numParts = 1;
};

template <TypeKind Kind>
struct TypeOfKind : Type {
  TypeOfKind() { kind = Kind; }
  static bool classof(const Type *type) { return type->kind == Kind; }
};

enum class BasicKind : uint8_t {
  Invalid,
  Bool,
  Int,
  Int8,
  Int16,
  Int32,
  Int64,
  Uint,
  Uint8,
  Uint16,
  Uint32,
  Uint64,
  Uintptr,
  Float32,
  Float64,
  Complex64,
  Complex128,
  String,
  UnsafePointer,
  UntypedBool,
  UntypedInt,
  UntypedRune,
  UntypedFloat,
  UntypedComplex,
  UntypedString,
  UntypedNil,
};

/// Classes of basic types, as a bit set.
enum BasicClass : uint8_t {
  IsBoolean = 1,
  IsInteger = 2,
  IsUnsigned = 4,
  IsFloat = 8,
  IsComplex = 16,
  IsString = 32,
  IsUntyped = 64,
  IsNumeric = IsInteger | IsFloat | IsComplex,
  IsOrdered = IsInteger | IsFloat | IsString,
  IsConstType = IsBoolean | IsNumeric | IsString,
};

struct BasicType : TypeOfKind<TypeKind::Basic> {
  BasicKind basic;
  uint8_t classes;
  /// In bytes; zero for untyped types.
  uint8_t size;
  llvm::StringRef name;
  /// What messages call it, which may be `byte` or `rune`.
  llvm::StringRef spelling;
  /// What an untyped type becomes when nothing else decides; otherwise itself.
  const BasicType *defaultType;
};

struct PointerType : TypeOfKind<TypeKind::Pointer> {
  const Type *elem;
};

struct SliceType : TypeOfKind<TypeKind::Slice> {
  const Type *elem;
};

struct ArrayType : TypeOfKind<TypeKind::Array> {
  const Type *elem;
  int64_t length;
};

struct MapType : TypeOfKind<TypeKind::Map> {
  const Type *key;
  const Type *elem;
};

enum class ChanDir : uint8_t { Both, Send, Recv };

struct ChanType : TypeOfKind<TypeKind::Chan> {
  ChanDir dir;
  const Type *elem;
};

/// The name of a field or method. Unexported names of different packages are
/// different names.
struct MemberName {
  bool isExported() const { return !package; }
  bool operator==(const MemberName &) const = default;
  /// gc's order in method tables: exported first, by name, by package path.
  bool operator<(const MemberName &other) const;

  Name text;
  /// Null if the name is exported.
  const Package *package = nullptr;
};

struct Field {
  MemberName name;
  const Type *type;
  llvm::StringRef tag;
  bool embedded = false;
};

struct StructType : TypeOfKind<TypeKind::Struct> {
  llvm::ArrayRef<Field> fields;
};

/// The type of a call with no result or several.
struct TupleType : TypeOfKind<TypeKind::Tuple> {
  TypeList types;
};

/// Receivers and type parameters belong to the Func, not to its signature.
struct Signature : TypeOfKind<TypeKind::Signature> {
  TypeList params;
  TypeList results;
  /// If set, the last parameter is a slice.
  bool variadic;
};

struct InterfaceMethod {
  MemberName name;
  const Signature *signature;
};

/// `T`, or `~T`.
struct Term {
  bool operator==(const Term &) const = default;

  const Type *type;
  bool tilde = false;
};

/// An interface is its type set: embedded interfaces are flattened.
struct InterfaceType : TypeOfKind<TypeKind::Interface> {
  /// Whether the interface may be the type of a value.
  bool isBasic() const { return !restricted && !comparable; }
  bool isEmpty() const { return isBasic() && methods.empty(); }

  /// Sorted by name.
  llvm::ArrayRef<InterfaceMethod> methods;
  /// Disjoint terms; they apply only if `restricted` is set.
  llvm::ArrayRef<Term> terms;
  bool restricted;
  /// Whether it embeds `comparable`, and no terms already imply that.
  bool comparable;
};

/// A defined type, or an instance of a generic one.
///
/// A type declared inside a generic function takes that function's type
/// parameters ahead of its own, so substitution treats it like any instance.
/// A generic type applied to its own parameters is its `origin`.
struct NamedType : TypeOfKind<TypeKind::Named> {
  bool isInstance() const { return origin != this; }

  const TypeName *decl;
  const NamedType *origin;
  /// One for each of `decl->typeParams`.
  TypeList typeArgs;

  Context *context;
  mutable const Type *resolved = nullptr;
};

/// The methods of a generic type share the type's own TypeParams.
struct TypeParam : TypeOfKind<TypeKind::TypeParam> {
  /// The constraint as written, which need not be an interface.
  const Type *constraint() const;
  const InterfaceType *interface() const;

  Name name;

  Context *context;
  /// The generic type whose declaration gives the constraint on demand, if any.
  const TypeName *owner = nullptr;
  mutable const Type *bound = nullptr;
  mutable const InterfaceType *resolved = nullptr;
};

/// The name that `text` denotes when written in `package`.
inline MemberName memberName(Name text, const Package *package) {
  return {text, text.isExported() ? nullptr : package};
}

/// Whether the underlying type is basic and in one of `classes`.
inline bool isBasic(const Type *type, unsigned classes) {
  const auto *basic = type->as<BasicType>();
  return basic && (basic->classes & classes);
}
inline bool isBasicKind(const Type *type, BasicKind kind) {
  const auto *basic = type->as<BasicType>();
  return basic && basic->basic == kind;
}
inline bool isUntyped(const Type *type) {
  const auto *basic = llvm::dyn_cast<BasicType>(type);
  return basic && (basic->classes & IsUntyped);
}
inline bool isInvalid(const Type *type) {
  const auto *basic = llvm::dyn_cast<BasicType>(type);
  return basic && basic->basic == BasicKind::Invalid;
}
inline const Type *defaultType(const Type *type) {
  const auto *basic = llvm::dyn_cast<BasicType>(type);
  return basic ? basic->defaultType : type;
}
/// False for type parameters.
inline bool isInterface(const Type *type) { return type->as<InterfaceType>(); }

/// Like `isBasic`, but a type parameter passes if all types in its set do.
bool allBasic(const Type *type, unsigned classes);

/// Whether `predicate` holds for the underlying type or, for a type parameter,
/// for each underlying type in its set, of which there must be one.
bool allUnderlying(const Type *type,
                   llvm::function_ref<bool(const Type *)> predicate);

/// The underlying type that all types in `type`'s set share, or null. Channels
/// that differ in direction share the more restricted one.
const Type *coreType(const Type *type);

/// Whether `==` is defined. With `strictly`, it must also never panic.
bool isComparable(const Type *type, bool strictly = false);
bool hasNil(const Type *type);
bool identicalIgnoringTags(const Type *a, const Type *b);

inline llvm::raw_ostream &operator<<(llvm::raw_ostream &os, const Type &type) {
  return os << type.str();
}

} // namespace gomlir::sema

#endif // GOMLIR_LIB_CHECK_TYPES_H
