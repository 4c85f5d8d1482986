#include "lib/Check/Structure.h"

#include "lib/Check/TypeSet.h"

#include "llvm/ADT/STLExtras.h"

using llvm::cast;

namespace gomlir::sema {

void forEachComponent(const Type *type,
                      llvm::function_ref<void(const Type *)> visit) {
  switch (type->kind) {
  case TypeKind::Basic:
  case TypeKind::TypeParam:
    break;
  case TypeKind::Pointer:
    return visit(cast<PointerType>(type)->elem);
  case TypeKind::Slice:
    return visit(cast<SliceType>(type)->elem);
  case TypeKind::Array:
    return visit(cast<ArrayType>(type)->elem);
  case TypeKind::Chan:
    return visit(cast<ChanType>(type)->elem);
  case TypeKind::Map:
    visit(cast<MapType>(type)->key);
    return visit(cast<MapType>(type)->elem);
  case TypeKind::Struct:
    for (const Field &field : cast<StructType>(type)->fields)
      visit(field.type);
    break;
  case TypeKind::Tuple:
    llvm::for_each(cast<TupleType>(type)->types, visit);
    break;
  case TypeKind::Signature:
    llvm::for_each(cast<Signature>(type)->params, visit);
    llvm::for_each(cast<Signature>(type)->results, visit);
    break;
  case TypeKind::Interface:
    for (const InterfaceMethod &method : cast<InterfaceType>(type)->methods)
      visit(method.signature);
    for (const Term &term : cast<InterfaceType>(type)->terms)
      visit(term.type);
    break;
  case TypeKind::Named:
    llvm::for_each(cast<NamedType>(type)->typeArgs, visit);
    break;
  }
}

void forEachTypeParam(const Type *type,
                      llvm::function_ref<void(const TypeParam *)> visit) {
  if (const auto *param = llvm::dyn_cast<TypeParam>(type))
    visit(param);
  else if (type->hasTypeParams)
    forEachComponent(type,
                     [&](const Type *part) { forEachTypeParam(part, visit); });
}

bool mentionsAny(const Type *type, TypeParamList params) {
  bool found = false;
  forEachTypeParam(type, [&](const TypeParam *param) {
    found |= llvm::is_contained(params, param);
  });
  return found;
}

template <typename T>
static std::pair<const T *, const T *> both(const Type *a, const Type *b) {
  return {cast<T>(a), cast<T>(b)};
}

bool matchStructure(
    const Type *a, const Type *b, MatchFlags flags,
    llvm::function_ref<bool(const Type *, const Type *)> match) {
  if (a->kind != b->kind)
    return false;
  switch (a->kind) {
  case TypeKind::Basic:
  case TypeKind::TypeParam:
    return false;
  case TypeKind::Pointer:
    return match(cast<PointerType>(a)->elem, cast<PointerType>(b)->elem);
  case TypeKind::Slice:
    return match(cast<SliceType>(a)->elem, cast<SliceType>(b)->elem);
  case TypeKind::Array: {
    auto [x, y] = both<ArrayType>(a, b);
    return x->length == y->length && match(x->elem, y->elem);
  }
  case TypeKind::Map: {
    auto [x, y] = both<MapType>(a, b);
    return match(x->key, y->key) && match(x->elem, y->elem);
  }
  case TypeKind::Chan: {
    auto [x, y] = both<ChanType>(a, b);
    return (x->dir == y->dir || flags & IgnoreChanDir) &&
           match(x->elem, y->elem);
  }
  case TypeKind::Struct: {
    auto [x, y] = both<StructType>(a, b);
    return llvm::equal(x->fields, y->fields,
                       [&](const Field &f, const Field &g) {
                         return f.name == g.name && f.embedded == g.embedded &&
                                (f.tag == g.tag || flags & IgnoreTags) &&
                                match(f.type, g.type);
                       });
  }
  case TypeKind::Tuple:
    return llvm::equal(cast<TupleType>(a)->types, cast<TupleType>(b)->types,
                       match);
  case TypeKind::Signature: {
    auto [x, y] = both<Signature>(a, b);
    return x->variadic == y->variadic &&
           llvm::equal(x->params, y->params, match) &&
           llvm::equal(x->results, y->results, match);
  }
  case TypeKind::Interface: {
    auto [x, y] = both<InterfaceType>(a, b);
    return haveSameTerms(x, y) &&
           llvm::equal(x->methods, y->methods,
                       [&](const InterfaceMethod &m, const InterfaceMethod &n) {
                         return m.name == n.name &&
                                match(m.signature, n.signature);
                       });
  }
  case TypeKind::Named: {
    auto [x, y] = both<NamedType>(a, b);
    return x->origin == y->origin &&
           llvm::equal(x->typeArgs, y->typeArgs, match);
  }
  }
  llvm_unreachable("unknown kind of type");
}

} // namespace gomlir::sema
