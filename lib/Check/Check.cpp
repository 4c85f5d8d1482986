// The order of the checker's work, and the services that all its parts use.

#include "lib/Check/Checker.h"
#include "lib/Check/InitOrder.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace gomlir::sema {

Checker::Checker(Context &context, Importer &importer, DiagnosticEngine &diags,
                 CheckOptions options)
    : context(context), importer(importer), diags(diags),
      options(std::move(options)) {}

const Package *Checker::run(llvm::ArrayRef<const syntax::File *> files) {
  static constexpr Diagnostic<> noMain{
      "function main is undeclared in the main package"};

  Package &package = context.packageAt(options.path);
  package.isImported = false;
  package.loaded = true;
  package.goVersion = options.goVersion;
  package.files = files;
  context.adoptSpellings(llvm::map_to_vector(
      files, [](const syntax::File *file) { return file->source->getText(); }));
  collect(package);
  // Imported packages will add theirs.
  auto ownFiles = llvm::to_vector(llvm::make_pointer_range(fileScopes));
  for (const FileScope *file : ownFiles)
    checkImportConflicts(*file);

  for (Object *object : package.objects) {
    resolve(object);
    if (auto *name = dyn_cast<TypeName>(object))
      completeTypeName(name);
  }
  runPostponed();
  for (const Object *object : package.objects)
    if (const auto *func = dyn_cast<Func>(object))
      checkBody(func);

  reportDeclarationCycles(package, diags);
  package.initOrder = orderInitializers(package, context, diags);
  reportRemainingCycles(cycles, diags);
  for (const FileScope *file : ownFiles)
    checkImportsUsed(*file);
  if (diags.hasErrors())
    return nullptr;

  // What follows presumes a well-typed package.
  instances.reportEndless(diags);
  for (const FileScope *file : ownFiles)
    applyLinknames(*file);
  for (const Object *object : package.objects) {
    if (const auto *var = dyn_cast<Var>(object))
      checkEmbed(var);
    else if (const auto *func = dyn_cast<Func>(object))
      checkFuncDirectives(func);
  }
  if (options.requireMain && !files.empty() &&
      !package.scope.contains(Name::get("main")))
    diags.emit(files.front()->packageName->pos, noMain);
  if (!diags.hasErrors())
    limits.checkPackage(package);
  return diags.hasErrors() ? nullptr : &package;
}

Report &Checker::report(Pos pos, std::string message, bool isConsequence) {
  if (isConsequence && hasFailed())
    return discarded = Report();
  return diags.emit(
      Report{env.errorPos.isValid() ? env.errorPos : pos, std::move(message)});
}

bool Checker::requireVersion(Place place, unsigned version,
                             const llvm::Twine &feature) {
  static constexpr Diagnostic<std::string, unsigned, StringRef, unsigned>
      tooOld{"{0} requires go1.{1} or later ({2} says go1.{3})"};
  if (env.file->goVersion >= version)
    return true;
  error(place, tooOld, feature.str(), version,
        env.file->file->goMinorVersion >= 0 ? "the file's //go:build line"
                                            : "go.mod",
        env.file->goVersion);
  return false;
}

void Checker::runPostponed() {
  // An action may come here again, for the work that it postpones itself.
  for (auto &[saved, action] : std::exchange(postponed, {})) {
    saved.isInDeclaration = saved.recordsReferences = false;
    llvm::SaveAndRestore restore(env, saved);
    action();
  }
}

void Checker::reportRedeclared(const Object *object, const Object *earlier) {
  static constexpr Diagnostic<Name> redeclared{"{0} redeclared in this block"};
  static constexpr Diagnostic<Name> other{"other declaration of {0}"};
  error(object, redeclared, earlier->name)
      .note(earlier->pos, other, earlier->name);
}

void Checker::declare(Object *object) {
  if (object->name.empty() || object->name.isBlank())
    return;
  if (auto [entry, isNew] =
          env.scope->objects.try_emplace(object->name, object);
      !isNew)
    reportRedeclared(object, entry->second);
}

Object *Checker::lookup(Name name) {
  for (const Scope *scope = env.scope.get(); scope; scope = scope->parent.get())
    if (Object *object = scope->objects.lookup(name))
      return object;
  if (Object *object = env.file->named.lookup(name))
    return object;
  if (name.isExported()) {
    for (PkgName *import : env.file->dotImports) {
      load(import->imported);
      if (Object *object = import->imported->scope.lookup(name)) {
        import->used = true;
        return object;
      }
    }
  }
  if (Object *object = env.file->package->scope.lookup(name))
    return object;
  return context.lookupPredeclared(name);
}

ExprInfo &Checker::annotate(const Expr *expr) {
  if (!expr->annotation)
    expr->annotation = context.create<ExprInfo>();
  return *static_cast<ExprInfo *>(expr->annotation);
}

void Checker::record(const Operand &x) {
  ExprInfo &info = annotate(x.expr);
  info.mode = x.mode;
  info.type = x ? x.type : nullptr;
  info.value = x.isConstant() ? context.intern(x.value) : nullptr;
}

const Package *checkPackage(Context &context,
                            llvm::ArrayRef<const syntax::File *> files,
                            const CheckOptions &options, Importer &importer,
                            DiagnosticEngine &diags) {
  auto owned = std::make_unique<Checker>(context, importer, diags, options);
  Checker &checker = *owned;
  context.setResolver(std::move(owned));
  return checker.run(files);
}

} // namespace gomlir::sema
