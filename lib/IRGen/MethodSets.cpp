// Method sets. A named type's are given by the package that declares it.
// Instances and struct types belong to no package, so every module that may
// need one's descriptor gives its methods.

#include "lib/Check/Limits.h"
#include "lib/Check/Structure.h"
#include "lib/IRGen/Module.h"

using llvm::dyn_cast;

namespace gomlir::irgen {

static bool hasEmbeddedField(GoType type) {
  const auto *structure = dyn_cast<sema::StructType>(type);
  return structure && llvm::any_of(structure->fields, [](const auto &field) {
           return field.embedded;
         });
}

void ModuleGen::needDescriptor(GoType type) {
  const auto *named = dyn_cast<sema::NamedType>(type);
  if (named && named->decl->package && named->typeArgs.empty())
    return;
  if (!described.insert(type))
    return;
  if (named || hasEmbeddedField(type))
    queue.emplace_back(
        [=, this] { addMethodSet(type, go::Linkage::Retained); });
  else
    sema::forEachComponent(type, [&](GoType part) { needDescriptor(part); });
}

void ModuleGen::addMethodSet(GoType type, go::Linkage linkage) {
  if (diags.hasErrors())
    return;
  sema::forEachComponent(type->underlying(),
                         [&](GoType part) { needDescriptor(part); });

  GoType pointer = context.pointerTo(type);
  llvm::SmallVector<mlir::Attribute> bindings;
  for (const sema::Member &method : sema::methodSet(pointer)) {
    if (!context.getLimits().admitType(
            method.type, method.method ? method.method->pos : Pos()))
      return;
    needDescriptor(method.type);
    sema::Member onValue = sema::lookupMember(type, method.name);
    go::MethodAttr name = types.translateMethod(method.name, method.type);
    mlir::FlatSymbolRefAttr onPointer = symbolOf(methodFor(pointer, method));
    bindings.push_back(go::BindingAttr::get(
        op.getContext(), name, onPointer,
        onValue.needsAddress() ? nullptr : symbolOf(methodFor(type, onValue))));
  }

  mlir::Type translated = types.translate(type);
  builder.setInsertionPointToEnd(op.getBody());
  go::MethodSetOp::create(builder, builder.getUnknownLoc(), translated,
                          builder.getArrayAttr(bindings), linkage);
}

mlir::ArrayAttr ModuleGen::methodTable(GoType type, GoType interface) {
  if (mlir::ArrayAttr known = methodTables.lookup({type, interface}))
    return known;
  needDescriptor(type);
  needDescriptor(interface);

  GoType receiver =
      layoutOf(type).isPointerShaped() ? type : context.pointerTo(type);
  llvm::SmallVector<mlir::Attribute> functions;
  for (const auto &method : interface->as<sema::InterfaceType>()->methods)
    functions.push_back(symbolOf(
        methodFor(receiver, sema::lookupMember(receiver, method.name))));
  return methodTables[{type, interface}] = builder.getArrayAttr(functions);
}

} // namespace gomlir::irgen
