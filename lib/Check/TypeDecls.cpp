// Declarations of defined types, aliases and type parameters.

#include "lib/Check/Checker.h"

namespace gomlir::sema {

TypeName *Checker::createTypeName(const syntax::TypeDecl *decl) {
  auto *name = createObject<TypeName>(decl->name);
  name->decl = decl;
  name->isAlias = decl->isAlias;
  if (decl->isAlias && decl->typeParams.empty())
    requireVersion(name, 9, "type alias");
  else if (decl->isAlias)
    requireVersion(name, 23, "generic type alias");
  return name;
}

TypeParamList Checker::declareTypeParams(syntax::List<syntax::Field> fields,
                                         const TypeName *owner) {
  if (!fields.empty())
    requireVersion(fields.front(), 18, "type parameter");
  llvm::SmallVector<const TypeParam *> params;
  for (const syntax::Field *field : fields) {
    TypeParam *param =
        context.createTypeParam(field->name ? field->name->name : Name());
    param->owner = owner;
    params.push_back(param);
    if (!isImported())
      instances.addParam(param, field->pos);
    if (!field->name)
      continue;
    auto *name = createObject<TypeName>(field->name);
    name->type = param;
    declare(name);
  }
  return context.copy(params);
}

void Checker::checkConstraints(syntax::List<syntax::Field> fields,
                               TypeParamList params) {
  static constexpr Diagnostic<> paramAsConstraint{
      "cannot use a type parameter as constraint"};
  // A constraint may refer to the declaration that it is part of.
  llvm::SaveAndRestore references(env.recordsReferences, false);
  const Expr *written = nullptr;
  const Type *bound = nullptr;
  for (auto [field, param] : llvm::zip_equal(fields, params)) {
    if (std::exchange(written, field->type) != field->type)
      bound = checkTypeElement(written);
    if (isa<TypeParam>(bound)) {
      error(written, paramAsConstraint);
      bound = invalidType();
    }
    param->bound = bound;
  }
}

/// Makes the type parameters, and for a defined type the type itself.
void Checker::prepareTypeName(TypeName *name) {
  PendingDecl &pending = *name->pending;
  llvm::SaveAndRestore restore(env, environmentOf(pending));
  llvm::SmallVector<const TypeParam *> params(name->isAlias ? TypeParamList()
                                                            : env.typeParams);
  name->numImplicitTypeParams = params.size();
  if (!name->decl->typeParams.empty()) {
    Block block(*this);
    pending.scope = env.scope;
    llvm::append_range(params, declareTypeParams(name->decl->typeParams, name));
  }
  name->typeParams = context.copy(params);
  pending.heldParams.resize(params.size());
  if (!name->isAlias)
    name->type = context.createNamed(name);
}

void Checker::resolveTypeName(TypeName *name) {
  static constexpr Diagnostic<> ownParam{
      "cannot use a type parameter of an alias as its right-hand side"};
  PendingDecl &pending = *name->pending;
  if (name->type)
    return;
  if (pending.progress == Progress::Underway)
    return noteCycle(pending);
  prepareTypeName(name);
  if (!name->isAlias)
    return;

  pending.progress = Progress::Underway;
  path.push_back(&pending);
  llvm::SaveAndRestore restore(env, environmentOf(pending));
  const Type *type = checkType(name->decl->type);
  if (llvm::is_contained(name->typeParams, type)) {
    error(name->decl->type, ownParam);
    type = invalidType();
  }
  name->type = type;
  path.pop_back();
  pending.progress = Progress::Done;
}

const Type *Checker::resolveUnderlying(const TypeName *name) {
  static constexpr Diagnostic<> paramAsType{
      "cannot use a type parameter as the right-hand side of a type "
      "definition"};
  PendingDecl &pending = *name->pending;
  if (pending.progress == Progress::Underway) {
    noteCycle(pending);
    return invalidType();
  }

  pending.progress = Progress::Underway;
  path.push_back(&pending);
  llvm::SaveAndRestore restore(env, environmentOf(pending));
  size_t knownCycles = cycles.size();
  const Type *type = checkType(name->decl->type);
  if (isa<TypeParam>(type)) {
    error(name->decl->type, paramAsType);
    type = invalidType();
  }
  if (!isImported() || !name->typeParams.empty())
    requireFinite(type, name);
  type = type->underlying();
  // This breaks every cycle, so that no later walk over types needs to care.
  for (const Cycle &cycle : llvm::drop_begin(cycles, knownCycles))
    if (cycle.members.front() == &pending)
      type = invalidType();
  path.pop_back();
  pending.progress = Progress::Done;
  return cast<NamedType>(name->type)->resolved = type;
}

/// Whether a declaration plainly describes a value of fixed size.
static bool isReferenceLiteral(const syntax::TypeDecl *decl) {
  const Expr *type = unparen(decl->type);
  if (const auto *interface = dyn_cast<syntax::InterfaceType>(type))
    return llvm::all_of(interface->elements, [](const syntax::Field *element) {
      return element->name;
    });
  return isa<syntax::UnaryExpr, syntax::SliceType, syntax::MapType,
             syntax::ChanType, syntax::FuncType>(type);
}

/// Resolves all that a value of `type` holds without indirection. As `holder`
/// is still underway, that runs into a cycle if it holds itself.
void Checker::requireFinite(const Type *type, const TypeName *holder) {
  llvm::SmallPtrSet<const Type *, 8> seen;
  llvm::SmallVector<const Type *> work{type};
  while (!work.empty()) {
    const Type *part = work.pop_back_val();
    if (!seen.insert(part).second)
      continue;
    if (const auto *array = dyn_cast<ArrayType>(part)) {
      work.push_back(array->elem);
    } else if (const auto *structure = dyn_cast<StructType>(part)) {
      for (const Field &field : llvm::reverse(structure->fields))
        work.push_back(field.type);
    } else if (const auto *interface = dyn_cast<InterfaceType>(part)) {
      for (const Term &term : interface->terms)
        work.push_back(term.type);
    } else if (isa<TypeParam>(part)) {
      if (const auto *found = llvm::find(holder->typeParams, part);
          found != holder->typeParams.end())
        holder->pending->heldParams.set(found - holder->typeParams.begin());
    } else if (const auto *named = dyn_cast<NamedType>(part)) {
      const TypeName *name = named->decl;
      if (!name->decl || isReferenceLiteral(name->decl) ||
          (name->package->isImported && named->typeArgs.empty()))
        continue;
      named->origin->underlying();
      for (unsigned index : name->pending->heldParams.set_bits())
        work.push_back(named->typeArgs[index]);
    }
  }
}

void Checker::resolveConstraints(const TypeName *name) {
  PendingDecl &pending = *name->pending;
  if (std::exchange(pending.areConstraintsStarted, true))
    return;
  llvm::SaveAndRestore restore(env, environmentOf(pending));
  checkConstraints(name->decl->typeParams, name->ownTypeParams());
}

/// Resolves what nothing may have asked for yet.
void Checker::completeTypeName(TypeName *name) {
  resolveConstraints(name);
  if (!name->isAlias)
    checkMethodNames(name);
}

void Checker::checkMethodNames(const TypeName *name) {
  static constexpr Diagnostic<Name> clash{
      "field and method with the same name {0}"};
  const auto *structure = name->type->as<StructType>();
  if (!structure)
    return;
  for (const Func *method : name->methods)
    for (const Field &field : structure->fields)
      if (field.name == memberName(method->name, method->package))
        error(method, clash, method->name);
}

/// Importers see only the generic bodies, so their types are counted first.
unsigned Checker::ordinalOf(const syntax::TypeDecl *decl) {
  if (unsigned known = ordinals.lookup(decl))
    return known;
  unsigned count = 0;
  auto number = [&](const syntax::Node *node) {
    if (const auto *stmt = dyn_cast<syntax::DeclStmt>(node))
      for (const syntax::Decl *local : stmt->decls)
        if (const auto *type = dyn_cast<syntax::TypeDecl>(local);
            type && !type->isAlias)
          ordinals[type] = ++count;
    return true;
  };
  for (bool wantsGeneric : {true, false})
    for (const syntax::File *file : env.file->package->files)
      for (const syntax::Decl *outer : file->decls)
        if (const auto *func = dyn_cast<syntax::FuncDecl>(outer);
            wantsGeneric == (func && func->isGeneric()))
          syntax::walk(outer, number);
  return ordinals.lookup(decl);
}

void Checker::checkLocalType(const syntax::TypeDecl *decl) {
  TypeName *name = createTypeName(decl);
  if (!name->isAlias)
    name->ordinal = ordinalOf(decl);
  createPending(name).scope = env.scope;
  declare(name);
  resolveTypeName(name);
  completeTypeName(name);
  runPostponed();
}

} // namespace gomlir::sema
