// Fills the package block, without resolving anything.

#include "lib/Check/Checker.h"

#include "llvm/ADT/MapVector.h"

namespace gomlir::sema {

void Checker::load(const Package *described) {
  static constexpr Diagnostic<StringRef, std::string> unreadable{
      "could not load package {0}: {1}"};
  if (described->loaded)
    return;
  Package &package = context.packageAt(described->path);
  package.loaded = true;
  if (llvm::Error problem = importer.load(package.path).moveInto(package.files))
    diags.emit(Pos(), unreadable, package.path,
               llvm::toString(std::move(problem)));
  else
    collect(package);
}

void Checker::collect(Package &package) {
  static constexpr Diagnostic<> blankName{"invalid package name _"};
  static constexpr Diagnostic<Name, Name> otherName{
      "package {0}; expected package {1}"};
  static constexpr Diagnostic<unsigned, unsigned> tooNew{
      "file requires go1.{0}, but this compiler implements go1.{1}"};
  // Before Go 1.21 a build constraint did not select the language.
  constexpr int oldestSelectable = 21;

  size_t firstFile = fileScopes.size();
  for (const syntax::File *file : package.files) {
    FileScope &scope =
        fileScopes.emplace_back(FileScope{&package, file, package.goVersion});
    llvm::SaveAndRestore restore(env, Environment{&scope});
    if (file->goMinorVersion >= 0)
      scope.goVersion = std::max(file->goMinorVersion, oldestSelectable);
    if (scope.goVersion > latestGoVersion)
      error(file->packageName, tooNew, scope.goVersion, latestGoVersion);

    Name name = file->packageName->name;
    if (name.isBlank())
      error(file->packageName, blankName);
    else if (package.name.empty())
      package.name = name;
    else if (name != package.name)
      error(file->packageName, otherName, name, package.name);

    for (const syntax::ImportDecl *decl : file->imports)
      collectImport(decl);
    const syntax::ConstDecl *source = nullptr;
    for (const syntax::Decl *decl : file->decls)
      collectDecl(decl, source);
  }
  attachMethods(package);
  if (package.isImported)
    for (const FileScope &file : llvm::drop_begin(fileScopes, firstFile))
      applyLinknames(file);
}

PendingDecl &Checker::createPending(Object *object) {
  if (!object->pending)
    object->pending =
        new (pendingDecls.Allocate()) PendingDecl{object, env.file};
  return *object->pending;
}

PendingDecl &Checker::addToPackage(Object *object, bool isVisible) {
  static constexpr Diagnostic<Name> mustBeFunc{
      "cannot declare {0}: it must be a function"};
  Package &package = *env.file->package;
  object->isPackageLevel = true;
  package.objects.push_back(object);
  if (!isVisible || object->name.isBlank())
    return createPending(object);
  if (!isa<Func>(object) &&
      (object->name == "init" ||
       (object->name == "main" && package.name == "main")))
    error(object, mustBeFunc, object->name);
  else if (auto [entry, isNew] =
               package.scope.try_emplace(object->name, object);
           !isNew)
    reportRedeclared(object, entry->second);
  return createPending(object);
}

void Checker::collectDecl(const syntax::Decl *decl,
                          const syntax::ConstDecl *&source) {
  if (const auto *consts = dyn_cast<syntax::ConstDecl>(decl)) {
    for (Const *constant : createConsts(consts, source))
      addToPackage(constant);
  } else if (const auto *vars = dyn_cast<syntax::VarDecl>(decl)) {
    collectVars(vars);
  } else if (const auto *type = dyn_cast<syntax::TypeDecl>(decl)) {
    addToPackage(createTypeName(type));
  } else if (const auto *func = dyn_cast<syntax::FuncDecl>(decl)) {
    collectFunc(func);
  }
}

void Checker::collectVars(const syntax::VarDecl *decl) {
  llvm::SmallVector<Var *> vars;
  for (auto [index, name] : llvm::enumerate(decl->names)) {
    Var *var = vars.emplace_back(createObject<Var>(name));
    var->decl = decl;
    PendingDecl &pending = addToPackage(var);
    pending.type = decl->type;
    if (index < decl->values.size())
      pending.init = decl->values[index];
  }
  if (vars.size() > 1 && decl->values.size() == 1) {
    llvm::ArrayRef<Var *> lhs = context.copy(vars);
    for (Var *var : lhs) {
      var->pending->lhs = lhs;
      var->pending->init = decl->values.front();
    }
  } else if (!decl->type || !decl->values.empty()) {
    checkInitCount(decl->names, decl->values, /*isRepeated=*/false);
  }
}

void Checker::collectFunc(const syntax::FuncDecl *decl) {
  static constexpr Diagnostic<Name> takesNothing{
      "func {0} must have no type parameters, arguments or results"};
  static constexpr Diagnostic<> initWithoutBody{"func init must have a body"};
  Func *func = createObject<Func>(decl->name);
  func->decl = decl;
  func->goVersion = env.file->goVersion;
  bool isInit = func->name == "init";
  addToPackage(func, /*isVisible=*/!decl->receiver && !isInit);
  if (!decl->receiver &&
      (isInit || (func->name == "main" && func->package->name == "main")) &&
      (!decl->typeParams.empty() || !decl->type->params.empty() ||
       !decl->type->results.empty()))
    error(func, takesNothing, func->name);
  if (!decl->receiver && isInit && !decl->body)
    error(func, initWithoutBody);
}

/// Follows a receiver's type through aliases to the defined type it names.
static TypeName *findReceiverBase(const Package &package, const Expr *expr,
                                  bool &isPointer) {
  llvm::SmallPtrSet<const TypeName *, 4> seen;
  while (true) {
    expr = unparen(expr);
    if (const auto *star = dyn_cast<syntax::UnaryExpr>(expr);
        star && star->op == syntax::UnaryOp::Deref &&
        !std::exchange(isPointer, true))
      expr = unparen(star->operand);
    if (const auto *index = dyn_cast<syntax::IndexExpr>(expr);
        index && seen.empty())
      expr = index->operand;
    const auto *ident = dyn_cast<Ident>(expr);
    auto *name = llvm::dyn_cast_if_present<TypeName>(
        ident ? package.scope.lookup(ident->name) : nullptr);
    if (!name || !name->isAlias)
      return name;
    if (!seen.insert(name).second)
      return nullptr;
    expr = name->decl->type;
  }
}

void Checker::attachMethods(Package &package) {
  static constexpr Diagnostic<Name, Name> duplicate{
      "method {0}.{1} already declared"};
  static constexpr Diagnostic<> first{"first declared here"};
  llvm::MapVector<TypeName *, llvm::SmallVector<Func *>> methods;
  llvm::DenseMap<std::pair<TypeName *, Name>, Func *> declared;
  for (Object *object : package.objects) {
    auto *func = dyn_cast<Func>(object);
    if (!func || !func->decl->receiver)
      continue;
    TypeName *base = findReceiverBase(package, func->decl->receiver->type,
                                      func->hasPointerReceiver);
    if (!base || func->name.isBlank())
      continue;
    if (auto [entry, isNew] = declared.try_emplace({base, func->name}, func);
        isNew)
      methods[base].push_back(func);
    else
      diags.emit(func->pos, duplicate, base->name, func->name)
          .note(entry->second->pos, first);
  }
  for (auto &[base, list] : methods)
    base->methods = context.copy(list);
}

} // namespace gomlir::sema
