#include "lib/Check/Relations.h"

#include "lib/Check/Lookup.h"
#include "lib/Check/TypeSet.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::cast;
using llvm::dyn_cast;
using llvm::isa;

namespace gomlir::sema {

std::string Shortfall::str() const {
  if (kind == Kind::NotComparable)
    return "(it is not comparable)";
  if (kind == Kind::Term)
    return llvm::formatv("({0} missing in {1})", type->str(), interface->str());
  llvm::StringRef name = method->name.text.str();
  Member member = lookupMember(type, method->name);
  if (member.kind == Member::Kind::Ambiguous)
    return llvm::formatv("(ambiguous selector {0})", name);
  if (member.kind == Member::Kind::Field)
    return llvm::formatv("({0} is a field, not a method)", name);
  if (member && member.type != method->signature)
    return llvm::formatv("(wrong type for method {0}: have {1}, want {2})",
                         name, member.type->str(), method->signature->str());
  if (member)
    return llvm::formatv("(method {0} has pointer receiver)", name);
  if (const auto *pointer = type->as<PointerType>();
      pointer && isInterface(pointer->elem))
    return llvm::formatv("(type {0} is pointer to interface, not interface)",
                         type->str());
  return llvm::formatv("(missing method {0})", name);
}

Shortfall findShortfall(const Type *type, const InterfaceType *interface,
                        bool strictly) {
  if (interface->isEmpty() || isInvalid(type->underlying()))
    return {};
  const auto *set = dyn_cast<InterfaceType>(type->underlying());
  if (set && set->restricted && set->terms.empty())
    return {};
  if (const InterfaceMethod *method = missingMethod(type, interface);
      method && !hasUnknownMembers(type))
    return {Shortfall::Kind::Method, type, interface, method};
  if (interface->restricted) {
    auto isMember = [&](const Term &term) {
      return contains(interface->terms, term);
    };
    if (set ? !set->restricted || !llvm::all_of(set->terms, isMember)
            : !isMember({type}))
      return {Shortfall::Kind::Term, type, interface};
  }
  if (interface->comparable && !isComparable(type, strictly))
    return {Shortfall::Kind::NotComparable, type, interface};
  return {};
}

static bool hasName(const Type *type) {
  return isa<BasicType, NamedType, TypeParam>(type);
}

bool isAssignable(const Type *from, const Type *to) {
  if (from == to || isInvalid(from->underlying()) ||
      isInvalid(to->underlying()))
    return true;
  bool eitherUnnamed = !hasName(from) || !hasName(to);
  if (const auto *interface = to->as<InterfaceType>();
      interface && !findShortfall(from, interface))
    return true;
  if (isa<TypeParam>(to))
    return eitherUnnamed && allTypes(to, [&](const Type *each) {
             return isAssignable(from, each);
           });
  if (isa<TypeParam>(from))
    return eitherUnnamed && allTypes(from, [&](const Type *each) {
             return isAssignable(each, to);
           });
  if (!eitherUnnamed)
    return false;
  const auto *source = from->as<ChanType>(), *target = to->as<ChanType>();
  return from->underlying() == to->underlying() ||
         (source && target && source->dir == ChanDir::Both &&
          source->elem == target->elem);
}

bool isBytesOrString(const Type *type) {
  return allUnderlying(type, [](const Type *each) {
    const auto *slice = dyn_cast<SliceType>(each);
    return slice ? isa<BasicType>(slice->elem) &&
                       isBasicKind(slice->elem, BasicKind::Uint8)
                 : isBasic(each, IsString);
  });
}

static bool isBytesOrRunes(const Type *type) {
  const auto *slice = type->as<SliceType>();
  return slice && (isBasicKind(slice->elem, BasicKind::Uint8) ||
                   isBasicKind(slice->elem, BasicKind::Int32));
}

static bool isAddress(const Type *type) {
  return type->as<PointerType>() || isBasicKind(type, BasicKind::Uintptr);
}

static bool haveSameRepresentation(const Type *a, const Type *b) {
  return !isa<TypeParam>(a) && !isa<TypeParam>(b) &&
         identicalIgnoringTags(a->underlying(), b->underlying());
}

bool isConvertible(const Type *from, const Type *to, unsigned goVersion) {
  if (isAssignable(from, to))
    return true;
  if (isa<TypeParam>(from))
    return allTypes(from, [&](const Type *each) {
      return isConvertible(each, to, goVersion);
    });
  if (isa<TypeParam>(to))
    return allTypes(to, [&](const Type *each) {
      return isConvertible(from, each, goVersion);
    });

  if (haveSameRepresentation(from, to))
    return true;
  if (isa<PointerType>(from) && isa<PointerType>(to) &&
      haveSameRepresentation(cast<PointerType>(from)->elem,
                             cast<PointerType>(to)->elem))
    return true;
  for (unsigned classes : {unsigned(IsInteger | IsFloat), unsigned(IsComplex)})
    if (isBasic(from, classes) && isBasic(to, classes))
      return true;
  if (isBasic(to, IsString))
    return isBasic(from, IsInteger) || isBytesOrRunes(from);
  if (isBasic(from, IsString))
    return isBytesOrRunes(to);
  if (isBasicKind(to, BasicKind::UnsafePointer))
    return isAddress(from);
  if (isBasicKind(from, BasicKind::UnsafePointer))
    return isAddress(to);
  const auto *slice = from->as<SliceType>();
  const ArrayType *array = arrayOrPointee(to->underlying());
  return slice && array && slice->elem == array->elem &&
         goVersion >= (to->as<ArrayType>() ? 20 : 17);
}

const BasicType *commonUntyped(const Type *a, const Type *b) {
  const auto *x = cast<BasicType>(a), *y = cast<BasicType>(b);
  if (x == y || (x->classes & IsNumeric && y->classes & IsNumeric))
    return x->basic < y->basic ? y : x;
  return nullptr;
}

const ArrayType *arrayOrPointee(const Type *type) {
  if (const auto *pointer = dyn_cast<PointerType>(type))
    return pointer->elem->as<ArrayType>();
  return dyn_cast<ArrayType>(type);
}

} // namespace gomlir::sema
