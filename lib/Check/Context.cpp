// The creation and uniquing of types.

#include "lib/Check/Context.h"

#include "lib/Check/Structure.h"

#include "llvm/ADT/STLExtras.h"

using namespace gomlir::sema;
using llvm::cast;

static void profileName(const MemberName &name, llvm::FoldingSetNodeID &id) {
  id.AddPointer(name.text.str().data());
  id.AddPointer(name.package);
}

static void profileInterface(const InterfaceType &interface,
                             llvm::FoldingSetNodeID &id) {
  id.AddBoolean(interface.restricted);
  id.AddBoolean(interface.comparable);
  id.AddInteger(interface.methods.size());
  for (const InterfaceMethod &method : interface.methods) {
    profileName(method.name, id);
    id.AddPointer(method.signature);
  }
  // Terms keep their written order for messages, but it does not count.
  auto terms = llvm::to_vector<8>(interface.terms);
  llvm::sort(terms, [](const Term &a, const Term &b) {
    return std::less<>()(a.type, b.type);
  });
  for (const Term &term : terms) {
    id.AddPointer(term.type);
    id.AddBoolean(term.tilde);
  }
}

void llvm::FoldingSetTrait<gomlir::sema::Type>::Profile(
    const gomlir::sema::Type &type, FoldingSetNodeID &id) {
  id.AddInteger(static_cast<unsigned>(type.kind));
  switch (type.kind) {
  case TypeKind::Interface:
    return profileInterface(cast<InterfaceType>(type), id);
  case TypeKind::Array:
    id.AddInteger(cast<gomlir::sema::ArrayType>(type).length);
    break;
  case TypeKind::Chan:
    id.AddInteger(static_cast<unsigned>(cast<ChanType>(type).dir));
    break;
  case TypeKind::Struct:
    id.AddInteger(cast<gomlir::sema::StructType>(type).fields.size());
    for (const Field &field : cast<gomlir::sema::StructType>(type).fields) {
      profileName(field.name, id);
      id.AddString(field.tag);
      id.AddBoolean(field.embedded);
    }
    break;
  case TypeKind::Signature:
    id.AddInteger(cast<Signature>(type).params.size());
    id.AddBoolean(cast<Signature>(type).variadic);
    break;
  case TypeKind::Named:
    id.AddPointer(cast<NamedType>(type).decl);
    break;
  default:
    break;
  }
  forEachComponent(
      &type, [&](const gomlir::sema::Type *part) { id.AddPointer(part); });
}

namespace gomlir::sema {

Context::Context() { definePredeclared(); }
Context::~Context() = default;

/// Returns the one type that equals `prototype`, whose lists may be temporary.
template <typename T>
const T *Context::unique(const T &prototype) {
  llvm::FoldingSetNodeID id;
  llvm::FoldingSetTrait<Type>::Profile(prototype, id);
  void *slot = nullptr;
  if (const Type *found = types.FindNodeOrInsertPos(id, slot))
    return cast<T>(found);

  T *type = new (arena) T(prototype);
  if constexpr (std::is_same_v<T, StructType>) {
    type->fields = copy(type->fields);
  } else if constexpr (std::is_same_v<T, TupleType>) {
    type->types = copy(type->types);
  } else if constexpr (std::is_same_v<T, Signature>) {
    type->params = copy(type->params);
    type->results = copy(type->results);
  } else if constexpr (std::is_same_v<T, InterfaceType>) {
    type->methods = copy(type->methods);
    type->terms = copy(type->terms);
  } else if constexpr (std::is_same_v<T, NamedType>) {
    type->typeArgs = copy(type->typeArgs);
    type->hasInstances = true;
  }
  forEachComponent(type, [&](const Type *part) {
    type->hasTypeParams |= part->hasTypeParams;
    type->hasInvalid |= part->hasInvalid;
    type->hasInstances |= part->hasInstances;
    type->depth = std::max(type->depth, part->depth + 1);
    type->numParts = llvm::SaturatingAdd(type->numParts, part->numParts);
  });
  types.InsertNode(type, slot);
  return type;
}

const PointerType *Context::pointerTo(const Type *elem) {
  return unique(PointerType{{}, elem});
}

const SliceType *Context::sliceOf(const Type *elem) {
  return unique(SliceType{{}, elem});
}

const ArrayType *Context::arrayOf(const Type *elem, int64_t length) {
  return unique(ArrayType{{}, elem, length});
}

const MapType *Context::mapOf(const Type *key, const Type *elem) {
  return unique(MapType{{}, key, elem});
}

const ChanType *Context::chanOf(const Type *elem, ChanDir dir) {
  return unique(ChanType{{}, dir, elem});
}

const StructType *Context::structOf(llvm::ArrayRef<Field> fields) {
  return unique(StructType{{}, fields});
}

const TupleType *Context::tupleOf(TypeList elements) {
  return unique(TupleType{{}, elements});
}

const Signature *Context::signatureOf(TypeList params, TypeList results,
                                      bool variadic) {
  return unique(Signature{{}, params, results, variadic});
}

const InterfaceType *
Context::interfaceOf(llvm::ArrayRef<InterfaceMethod> methods,
                     llvm::ArrayRef<Term> terms, bool restricted,
                     bool comparable) {
  auto sorted = llvm::to_vector<8>(methods);
  llvm::sort(sorted, [](const InterfaceMethod &a, const InterfaceMethod &b) {
    return a.name < b.name;
  });
  return unique(InterfaceType{{}, sorted, terms, restricted, comparable});
}

const NamedType *Context::instantiate(const NamedType *origin, TypeList args) {
  return unique(NamedType{{}, origin->decl, origin, args, this});
}

NamedType *Context::createNamed(const TypeName *name) {
  auto *named = create<NamedType>();
  named->decl = name;
  named->origin = named;
  named->context = this;
  if (!name->typeParams.empty()) {
    named->typeArgs = copy(llvm::to_vector_of<const Type *>(name->typeParams));
    named->hasTypeParams = true;
    types.InsertNode(named);
  }
  return named;
}

TypeParam *Context::createTypeParam(Name name) {
  auto *param = create<TypeParam>();
  param->name = name;
  param->context = this;
  param->hasTypeParams = true;
  return param;
}

Package &Context::packageAt(llvm::StringRef path) {
  auto [entry, isNew] = packages.try_emplace(path);
  if (isNew)
    entry->second.path = path;
  return entry->second;
}

const Object *Context::lookup(const Package *package, Name name) {
  resolver->load(package);
  const Object *object = package->scope.lookup(name);
  if (object)
    resolve(object);
  return object;
}

} // namespace gomlir::sema
