#include "lib/Check/Lookup.h"

#include "lib/Check/Context.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"

using llvm::cast;
using llvm::dyn_cast;
using llvm::isa;

namespace gomlir::sema {
namespace {

/// A type reached through embedded fields.
struct Embedding {
  const Type *type;
  llvm::SmallVector<unsigned, 2> path;
  bool indirect = false;
  /// Reached along several paths of this length.
  bool repeated = false;
};

using Level = llvm::SmallVector<Embedding, 2>;

} // namespace

bool Member::needsAddress() const {
  return kind == Kind::Method && method->hasPointerReceiver && !indirect;
}

static Embedding stripPointer(const Type *type) {
  if (const auto *pointer = dyn_cast<PointerType>(type))
    return {pointer->elem, {}, /*indirect=*/true};
  return {type};
}

/// Instances of one generic type have the same member names, so they hide one
/// another; and there may be infinitely many of them.
static const Type *identityOf(const Type *type) {
  const auto *named = dyn_cast<NamedType>(type);
  return named ? named->origin : type;
}

/// The types that those of `level` embed, without the ones in `seen`.
static Level nextLevel(const Level &level,
                       llvm::SmallPtrSetImpl<const Type *> &seen) {
  for (const Embedding &outer : level)
    seen.insert(identityOf(outer.type));
  Level next;
  for (const Embedding &outer : level) {
    const auto *structure = outer.type->as<StructType>();
    if (!structure)
      continue;
    for (auto [index, field] : llvm::enumerate(structure->fields)) {
      if (!field.embedded)
        continue;
      Embedding inner = stripPointer(field.type);
      const Type *identity = identityOf(inner.type);
      if (seen.contains(identity))
        continue;
      auto *twin = llvm::find_if(next, [&](const Embedding &other) {
        return identityOf(other.type) == identity;
      });
      if (twin != next.end()) {
        twin->repeated = true;
        continue;
      }
      inner.path = outer.path;
      inner.path.push_back(index);
      inner.indirect |= outer.indirect;
      inner.repeated = outer.repeated;
      next.push_back(std::move(inner));
    }
  }
  return next;
}

/// Finds a member that `owner` declares itself.
static Member findOwnMember(const Type *owner, MemberName name) {
  Member member{.name = name, .owner = owner};
  if (const auto *named = dyn_cast<NamedType>(owner);
      named && (name.isExported() || name.package == named->decl->package)) {
    for (const Func *method : named->decl->methods) {
      if (method->name != name.text)
        continue;
      member.kind = Member::Kind::Method;
      member.method = method;
      return member;
    }
  }
  const Type *underlying = owner->underlying();
  if (const auto *structure = dyn_cast<StructType>(underlying)) {
    for (auto [index, field] : llvm::enumerate(structure->fields)) {
      if (field.name != name)
        continue;
      member.kind = Member::Kind::Field;
      member.index = index;
      member.type = field.type;
      break;
    }
  } else if (const auto *interface = dyn_cast<InterfaceType>(underlying)) {
    for (auto [index, method] : llvm::enumerate(interface->methods)) {
      if (method.name != name)
        continue;
      member.kind = Member::Kind::InterfaceMethod;
      member.index = index;
      member.type = method.signature;
      break;
    }
  }
  return member;
}

static Member search(Embedding root, MemberName name) {
  llvm::SmallPtrSet<const Type *, 8> seen;
  for (Level level{std::move(root)}; !level.empty();
       level = nextLevel(level, seen)) {
    Member found;
    for (const Embedding &embedding : level) {
      Member member = findOwnMember(embedding.type, name);
      if (!member)
        continue;
      if (found || embedding.repeated)
        return {Member::Kind::Ambiguous};
      found = std::move(member);
      found.path = embedding.path;
      found.indirect = embedding.indirect;
    }
    if (found)
      return found;
  }
  return {};
}

Member lookupMember(const Type *type, MemberName name) {
  if (name.text.isBlank())
    return {};
  // A defined pointer type has the fields of its base type, but no methods.
  if (isa<NamedType>(type) && type->as<PointerType>()) {
    Member member = lookupMember(type->underlying(), name);
    return member.isMethod() ? Member() : member;
  }
  Embedding root = stripPointer(type);
  if (root.indirect && isa<InterfaceType>(root.type->underlying()))
    return {};

  Member member = search(std::move(root), name);
  if (member.kind == Member::Kind::Method) {
    const auto *owner = cast<NamedType>(member.owner);
    owner->context->resolve(member.method);
    member.type = owner->context->substitute(
        member.method->type, {member.method->typeParams, owner->typeArgs});
  }
  return member;
}

std::vector<Member> methodSet(const Type *type) {
  llvm::SmallVector<MemberName> names;
  llvm::SmallPtrSet<const Type *, 8> seen;
  for (Level level{stripPointer(type)}; !level.empty();
       level = nextLevel(level, seen)) {
    for (const Embedding &embedding : level) {
      if (const auto *named = dyn_cast<NamedType>(embedding.type))
        for (const Func *method : named->decl->methods)
          names.push_back(memberName(method->name, method->package));
      if (const auto *interface =
              dyn_cast<InterfaceType>(embedding.type->underlying()))
        for (const InterfaceMethod &method : interface->methods)
          names.push_back(method.name);
    }
  }
  llvm::sort(names);
  names.erase(llvm::unique(names), names.end());

  std::vector<Member> methods;
  for (MemberName name : names)
    if (Member member = lookupMember(type, name);
        member.isMethod() && !member.needsAddress())
      methods.push_back(std::move(member));
  return methods;
}

const InterfaceMethod *missingMethod(const Type *type,
                                     const InterfaceType *interface) {
  for (const InterfaceMethod &method : interface->methods) {
    Member member = lookupMember(type, method.name);
    if (!member.isMethod() || member.needsAddress() ||
        member.type != method.signature)
      return &method;
  }
  return nullptr;
}

bool hasUnknownMembers(const Type *type) {
  llvm::SmallPtrSet<const Type *, 8> seen;
  for (Level level{stripPointer(type)}; !level.empty();
       level = nextLevel(level, seen))
    for (const Embedding &embedding : level)
      if (isInvalid(embedding.type->underlying()))
        return true;
  return false;
}

} // namespace gomlir::sema
