// Blocks, and the state of declarations that are resolved on demand.

#ifndef GOMLIR_LIB_CHECK_SCOPE_H
#define GOMLIR_LIB_CHECK_SCOPE_H

#include "lib/Check/Objects.h"

#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/SmallBitVector.h"

#include <limits>

namespace gomlir::sema {

struct FileScope {
  Package *package = nullptr;
  const syntax::File *file = nullptr;
  /// N of the go1.N that governs the file.
  unsigned goVersion = 0;
  /// Every import that binds something, in source order.
  llvm::SmallVector<PkgName *, 0> imports;
  llvm::DenseMap<Name, PkgName *> named{};
  llvm::SmallVector<PkgName *, 0> dotImports;
};

/// A block within a declaration. Postponed checks keep theirs alive.
struct Scope : llvm::RefCountedBase<Scope> {
  llvm::IntrusiveRefCntPtr<Scope> parent;
  llvm::SmallDenseMap<Name, Object *, 4> objects;
};

using ScopeRef = llvm::IntrusiveRefCntPtr<Scope>;

enum class Progress : uint8_t { NotStarted, Underway, Done };

struct PendingDecl {
  /// A mention of a package-level object, outside function bodies.
  struct Reference {
    PendingDecl *target;
    /// Whether it stands where only a type can.
    bool wantsType;
  };

  Object *object = nullptr;
  FileScope *file = nullptr;
  /// Holds the type parameters of a function or type.
  ScopeRef scope{};

  /// Of the object's type and value; for a defined type, of its underlying
  /// type.
  Progress progress = Progress::NotStarted;
  bool areConstraintsStarted = false;
  bool isBodyChecked = false;
  /// Part of a cycle that has been reported.
  bool isInCycle = false;
  /// Whether the work underway is the signature of an interface's method.
  bool isInMethod = false;

  /// For a constant or variable; both are optional.
  const syntax::Expr *type = nullptr;
  const syntax::Expr *init = nullptr;
  /// All the variables of `var a, b = f()`.
  llvm::ArrayRef<Var *> lhs;
  unsigned iota = 0;
  /// Whether a constant repeats an earlier specification.
  bool isRepeated = false;

  /// The type parameters that a generic type holds without indirection.
  llvm::SmallBitVector heldParams;

  /// Where a generic type is first instantiated while it is underway.
  Pos innerInstance;

  /// These are kept only for the package being compiled.
  std::vector<Reference> references;
  /// How many references it took to find the object's type.
  size_t referencesForType = std::numeric_limits<size_t>::max();
  /// The constants, variables and functions mentioned, in bodies too.
  std::vector<PendingDecl *> dependencies;
};

} // namespace gomlir::sema

#endif // GOMLIR_LIB_CHECK_SCOPE_H
