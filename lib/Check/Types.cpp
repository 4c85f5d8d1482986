#include "lib/Check/Types.h"

#include "lib/Check/Context.h"
#include "lib/Check/Limits.h"
#include "lib/Check/Structure.h"
#include "lib/Check/TypeSet.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"

using llvm::cast;
using llvm::dyn_cast;
using llvm::isa;

namespace gomlir::sema {

static const Type *resolveUnderlying(const NamedType *named) {
  Context &context = *named->context;
  if (!named->isInstance())
    return context.getResolver().resolveUnderlying(named->decl);
  const Type *generic = named->origin->underlying();
  // The origin stays unresolved while its declaration is in a cycle.
  if (!named->origin->resolved)
    return generic;
  if (!context.getLimits().admitExpansion(named))
    return named->resolved = context.basic(BasicKind::Invalid);
  return named->resolved = context.substitute(
             generic, {named->decl->typeParams, named->typeArgs});
}

const Type *Type::underlying() const {
  if (const auto *named = dyn_cast<NamedType>(this))
    return named->resolved ? named->resolved : resolveUnderlying(named);
  if (const auto *param = dyn_cast<TypeParam>(this))
    return param->interface();
  return this;
}

const Type *TypeParam::constraint() const {
  if (!bound && owner)
    context->getResolver().resolveConstraints(owner);
  return bound ? bound : context->basic(BasicKind::Invalid);
}

const InterfaceType *TypeParam::interface() const {
  if (resolved)
    return resolved;
  const Type *written = constraint();
  if (isInvalid(written->underlying()))
    return context->anyType();
  if (const auto *interface = written->as<InterfaceType>())
    return resolved = interface;
  return resolved =
             context->interfaceOf({}, Term{written}, /*restricted=*/true);
}

bool MemberName::operator<(const MemberName &other) const {
  if (isExported() != other.isExported())
    return isExported();
  if (text != other.text)
    return text.str() < other.text.str();
  return package != other.package && package->path < other.package->path;
}

bool allUnderlying(const Type *type,
                   llvm::function_ref<bool(const Type *)> predicate) {
  return allTypes(
      type, [&](const Type *each) { return predicate(each->underlying()); });
}

bool allBasic(const Type *type, unsigned classes) {
  return allTypes(type,
                  [&](const Type *each) { return isBasic(each, classes); });
}

const Type *coreType(const Type *type) {
  if (!isa<TypeParam>(type))
    return type->underlying();
  const Type *core = nullptr;
  bool shared = allUnderlying(type, [&](const Type *each) {
    if (!core || core == each) {
      core = each;
      return true;
    }
    const auto *a = dyn_cast<ChanType>(core), *b = dyn_cast<ChanType>(each);
    if (!a || !b || a->elem != b->elem)
      return false;
    if (a->dir == ChanDir::Both)
      core = b;
    return a->dir == ChanDir::Both || b->dir == ChanDir::Both;
  });
  return shared ? core : nullptr;
}

static bool isComparable(const Type *type, bool strictly,
                         llvm::SmallPtrSetImpl<const Type *> &seen) {
  if (!seen.insert(type).second)
    return true;
  const Type *underlying = type->underlying();
  switch (underlying->kind) {
  case TypeKind::Basic:
    return !isBasicKind(underlying, BasicKind::UntypedNil);
  case TypeKind::Pointer:
  case TypeKind::Chan:
    return true;
  case TypeKind::Array:
    return isComparable(cast<ArrayType>(underlying)->elem, strictly, seen);
  case TypeKind::Struct:
    return llvm::all_of(cast<StructType>(underlying)->fields,
                        [&](const Field &field) {
                          return isComparable(field.type, strictly, seen);
                        });
  case TypeKind::Interface: {
    if (!strictly && !isa<TypeParam>(type))
      return true;
    const auto *interface = cast<InterfaceType>(underlying);
    if (!interface->restricted)
      return interface->comparable;
    return !interface->terms.empty() &&
           llvm::all_of(interface->terms, [&](const Term &term) {
             return isComparable(term.type, /*strictly=*/true, seen);
           });
  }
  default:
    return false;
  }
}

bool isComparable(const Type *type, bool strictly) {
  llvm::SmallPtrSet<const Type *, 8> seen;
  return isComparable(type, strictly, seen);
}

bool hasNil(const Type *type) {
  return allUnderlying(type, [](const Type *each) {
    return !isa<BasicType, ArrayType, StructType, TupleType>(each) ||
           isBasicKind(each, BasicKind::UnsafePointer);
  });
}

bool identicalIgnoringTags(const Type *a, const Type *b) {
  return a == b || matchStructure(a, b, IgnoreTags, identicalIgnoringTags);
}

} // namespace gomlir::sema
