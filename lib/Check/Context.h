// The universe of one compilation.

#ifndef GOMLIR_LIB_CHECK_CONTEXT_H
#define GOMLIR_LIB_CHECK_CONTEXT_H

#include "lib/Check/Layout.h"
#include "lib/Check/Objects.h"
#include "lib/Check/Types.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/FoldingSet.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"

#include <array>
#include <memory>
#include <type_traits>

template <>
struct llvm::FoldingSetTrait<gomlir::sema::Type>
    : DefaultFoldingSetTrait<gomlir::sema::Type> {
  static void Profile(const gomlir::sema::Type &type, FoldingSetNodeID &id);
};

namespace gomlir::sema {

class Limits;

/// Works out declarations on demand. The checker implements it.
class Resolver {
public:
  virtual ~Resolver() = default;
  virtual void resolve(const Object *object) = 0;
  virtual const Type *resolveUnderlying(const TypeName *name) = 0;
  virtual void resolveConstraints(const TypeName *name) = 0;
  virtual void checkBody(const Func *func) = 0;
  virtual void load(const Package *package) = 0;
  virtual Limits &getLimits() = 0;
};

/// Replaces each of `params` by the corresponding one of `args`.
struct Substitution {
  TypeParamList params;
  TypeList args;
};

/// Owns all types, objects and packages of a compilation, and belongs to one
/// thread. It must not outlive the syntax trees, the diagnostics or the
/// importer that were given to checkPackage.
class Context {
public:
  Context();
  Context(const Context &) = delete;
  Context &operator=(const Context &) = delete;
  ~Context();

  const BasicType *basic(BasicKind kind) const {
    return &basics[static_cast<size_t>(kind)];
  }
  const InterfaceType *anyType() const { return emptyInterface; }

  const PointerType *pointerTo(const Type *elem);
  const SliceType *sliceOf(const Type *elem);
  const ArrayType *arrayOf(const Type *elem, int64_t length);
  const MapType *mapOf(const Type *key, const Type *elem);
  const ChanType *chanOf(const Type *elem, ChanDir dir);
  const StructType *structOf(llvm::ArrayRef<Field> fields);
  const TupleType *tupleOf(TypeList types);
  const Signature *signatureOf(TypeList params, TypeList results,
                               bool variadic = false);
  /// The methods must have distinct names and the terms be disjoint; both may
  /// come in any order.
  const InterfaceType *interfaceOf(llvm::ArrayRef<InterfaceMethod> methods,
                                   llvm::ArrayRef<Term> terms = {},
                                   bool restricted = false,
                                   bool comparable = false);
  /// Takes one argument for each of the origin's `decl->typeParams`.
  const NamedType *instantiate(const NamedType *origin, TypeList args);

  const Type *substitute(const Type *type, const Substitution &substitution);

  int64_t sizeOf(const Type *type) { return layouts.sizeOf(type); }
  int64_t alignOf(const Type *type) { return layouts.alignOf(type); }
  llvm::SmallVector<int64_t> offsetsOf(const StructType *type) {
    return layouts.offsetsOf(type);
  }

  /// Gives a package-level object its type, value and type parameters.
  void resolve(const Object *object) {
    if (object->pending)
      resolver->resolve(object);
  }
  /// Makes Info.h answer for the body of an imported generic function or
  /// method. It does nothing for a body that was already checked.
  void ensureBodyChecked(const Func *func) { resolver->checkBody(func); }
  /// The resolved package-level object of that name, exported or not, or null.
  const Object *lookup(const Package *package, Name name);

  Limits &getLimits() { return resolver->getLimits(); }

  // The rest serves the checker.

  Resolver &getResolver() { return *resolver; }
  void setResolver(std::unique_ptr<Resolver> value) {
    resolver = std::move(value);
  }
  /// Has messages say `byte` and `rune` if these source texts do.
  void adoptSpellings(llvm::ArrayRef<llvm::StringRef> sources);
  Object *lookupPredeclared(Name name) const { return universe.lookup(name); }
  Package *unsafePackage() { return &packageAt("unsafe"); }
  /// Creates the package on first use.
  Package &packageAt(llvm::StringRef path);

  /// The origin type of `name`, whose type parameters must be set.
  NamedType *createNamed(const TypeName *name);
  TypeParam *createTypeParam(Name name);
  const Constant *intern(Constant value) {
    return new (constants.Allocate()) Constant(std::move(value));
  }
  template <typename T>
  T *create() {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (arena) T();
  }
  template <typename Range>
  auto copy(const Range &range) {
    auto elements = llvm::ArrayRef(range);
    return elements.empty() ? decltype(elements)()
                            : decltype(elements)(elements.copy(arena));
  }
  llvm::StringRef copyString(llvm::StringRef text) { return text.copy(arena); }

private:
  template <typename T>
  const T *unique(const T &prototype);
  template <typename T>
  T *predeclare(llvm::StringRef spelling, const Type *type);
  void definePredeclared();

  llvm::BumpPtrAllocator arena;
  llvm::SpecificBumpPtrAllocator<Constant> constants;
  llvm::FoldingSet<Type> types;
  std::array<BasicType, static_cast<size_t>(BasicKind::UntypedNil) + 1> basics;
  const InterfaceType *emptyInterface = nullptr;
  llvm::DenseMap<Name, Object *> universe;
  llvm::StringMap<Package> packages;
  Layouts layouts;
  std::unique_ptr<Resolver> resolver;
};

} // namespace gomlir::sema

#endif // GOMLIR_LIB_CHECK_CONTEXT_H
