// The replacement of type parameters by type arguments.

#include "lib/Check/Context.h"
#include "lib/Check/TypeSet.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"

using llvm::cast;

namespace gomlir::sema {

static const Type *substituteInterface(Context &context,
                                       const InterfaceType *interface,
                                       const Substitution &substitution) {
  auto methods = llvm::to_vector<8>(interface->methods);
  for (InterfaceMethod &method : methods)
    method.signature =
        cast<Signature>(context.substitute(method.signature, substitution));
  // Terms that were distinct may now coincide.
  TermSet set{{}, interface->restricted};
  for (const Term &term : interface->terms)
    set.add({context.substitute(term.type, substitution), term.tilde});
  return context.interfaceOf(methods, set.terms, set.restricted,
                             interface->comparable);
}

const Type *Context::substitute(const Type *type,
                                const Substitution &substitution) {
  if (!type->hasTypeParams)
    return type;
  auto one = [&](const Type *part) { return substitute(part, substitution); };
  auto all = [&](TypeList parts) { return llvm::map_to_vector<8>(parts, one); };

  switch (type->kind) {
  case TypeKind::Basic:
    return type;
  case TypeKind::TypeParam:
    // Inference leaves the arguments that it does not know yet null.
    for (auto [param, arg] : llvm::zip(substitution.params, substitution.args))
      if (param == type && arg)
        return arg;
    return type;
  case TypeKind::Pointer:
    return pointerTo(one(cast<PointerType>(type)->elem));
  case TypeKind::Slice:
    return sliceOf(one(cast<SliceType>(type)->elem));
  case TypeKind::Array:
    return arrayOf(one(cast<ArrayType>(type)->elem),
                   cast<ArrayType>(type)->length);
  case TypeKind::Map:
    return mapOf(one(cast<MapType>(type)->key), one(cast<MapType>(type)->elem));
  case TypeKind::Chan:
    return chanOf(one(cast<ChanType>(type)->elem), cast<ChanType>(type)->dir);
  case TypeKind::Struct: {
    auto fields = llvm::to_vector<8>(cast<StructType>(type)->fields);
    for (Field &field : fields)
      field.type = one(field.type);
    return structOf(fields);
  }
  case TypeKind::Tuple:
    return tupleOf(all(cast<TupleType>(type)->types));
  case TypeKind::Signature: {
    const auto *signature = cast<Signature>(type);
    return signatureOf(all(signature->params), all(signature->results),
                       signature->variadic);
  }
  case TypeKind::Interface:
    return substituteInterface(*this, cast<InterfaceType>(type), substitution);
  case TypeKind::Named:
    return instantiate(cast<NamedType>(type)->origin,
                       all(cast<NamedType>(type)->typeArgs));
  }
  llvm_unreachable("unknown kind of type");
}

} // namespace gomlir::sema
