// Packages, and the entities that identifiers denote.

#ifndef GOMLIR_LIB_CHECK_OBJECTS_H
#define GOMLIR_LIB_CHECK_OBJECTS_H

#include "lib/Check/Constant.h"
#include "lib/Check/Types.h"
#include "lib/Syntax/Ast.h"

#include "llvm/ADT/DenseMap.h"

#include <optional>
#include <string>
#include <vector>

namespace gomlir::sema {

struct PendingDecl;

enum class ObjectKind : uint8_t {
  Const,
  Var,
  TypeName,
  Func,
  PkgName,
  Builtin,
  Nil,
};

struct Object {
  ObjectKind kind;
  /// Declared outside any function; methods and `init` functions count.
  bool isPackageLevel = false;
  Name name;
  Pos pos;
  /// Null for predeclared objects.
  const Package *package = nullptr;
  /// Set for every object that the checker's results lead to.
  const Type *type = nullptr;
  /// The checker's state for a package-level object or a local type.
  PendingDecl *pending = nullptr;
};

template <ObjectKind Kind>
struct ObjectOfKind : Object {
  ObjectOfKind() { kind = Kind; }
  static bool classof(const Object *object) { return object->kind == Kind; }
};

struct Const : ObjectOfKind<ObjectKind::Const> {
  /// Null for `iota`.
  const Constant *value = nullptr;
};

struct Var : ObjectOfKind<ObjectKind::Var> {
  /// The declaration of a package-level variable, which holds its directives.
  const syntax::VarDecl *decl = nullptr;
  /// The symbol that `//go:linkname` gives it; empty in the one-argument form.
  std::optional<llvm::StringRef> linkname;
  bool used = false;
};

/// Names a defined type, a type parameter, or, as an alias, any type.
struct TypeName : ObjectOfKind<ObjectKind::TypeName> {
  /// Null for predeclared types and type parameters.
  const syntax::TypeDecl *decl = nullptr;
  /// Those of the enclosing function, then its own.
  TypeParamList typeParams;
  unsigned numImplicitTypeParams = 0;
  /// Zero at package level. Local defined types count from 1 within their
  /// package, and have the same number when seen from an importer.
  unsigned ordinal = 0;
  bool isAlias = false;
  /// In source order, without blank ones. Unlike those found through Lookup.h,
  /// they may still need Context::resolve.
  llvm::ArrayRef<Func *> methods;

  TypeParamList ownTypeParams() const {
    return typeParams.drop_front(numImplicitTypeParams);
  }
};

/// A declared function or method.
struct Func : ObjectOfKind<ObjectKind::Func> {
  const Signature *signature() const { return llvm::cast<Signature>(type); }
  bool isGeneric() const { return !typeParams.empty(); }
  /// Whether `//go:verb` precedes the declaration, as in "noinline".
  bool hasDirective(llvm::StringRef verb) const {
    return decl->hasDirective(verb);
  }

  const syntax::FuncDecl *decl = nullptr;
  /// The function's own, or those of the receiver's generic type.
  TypeParamList typeParams;
  /// A method's receiver base type; for a generic type, the origin.
  const NamedType *receiver = nullptr;
  bool hasPointerReceiver = false;
  /// N of the go1.N that governs its file.
  unsigned goVersion = 0;
  /// The symbol that `//go:linkname` gives it; empty in the one-argument form.
  std::optional<llvm::StringRef> linkname;
};

struct PkgName : ObjectOfKind<ObjectKind::PkgName> {
  /// Null if the import failed.
  Package *imported = nullptr;
  const syntax::ImportDecl *decl = nullptr;
  bool used = false;
};

enum class BuiltinId : uint8_t {
  Append,
  Cap,
  Clear,
  Close,
  Complex,
  Copy,
  Delete,
  Imag,
  Len,
  Make,
  Max,
  Min,
  New,
  Panic,
  Print,
  Println,
  Real,
  Recover,
  // Package unsafe.
  Add,
  Alignof,
  Offsetof,
  Sizeof,
  Slice,
  SliceData,
  String,
  StringData,
};

struct Builtin : ObjectOfKind<ObjectKind::Builtin> {
  BuiltinId id;
};

struct Nil : ObjectOfKind<ObjectKind::Nil> {};

/// `lhs = rhs` at package level. Blank variables are Vars too.
struct Initializer {
  llvm::ArrayRef<Var *> lhs;
  const syntax::Expr *rhs;
};

struct Package {
  std::string path;
  Name name;
  /// N of the module's go1.N.
  unsigned goVersion = 0;

  bool isImported = true;

  /// An imported package has these once something in it was needed.
  bool loaded = false;
  std::vector<const syntax::File *> files;
  llvm::DenseMap<Name, Object *> scope;
  /// Every package-level object in source order, including methods, `init`
  /// functions and blank ones.
  std::vector<Object *> objects;
  /// The direct imports, without `unsafe`, in source order.
  std::vector<Package *> imports;

  /// Only the package being compiled has this.
  std::vector<Initializer> initOrder;
};

} // namespace gomlir::sema

#endif // GOMLIR_LIB_CHECK_OBJECTS_H
