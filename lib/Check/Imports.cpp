// Import declarations, and the file blocks that they fill.

#include "lib/Check/Checker.h"

namespace gomlir::sema {

Package *Checker::importPackage(const syntax::ImportDecl *decl) {
  static constexpr Diagnostic<ExprText> malformed{"invalid import path {0}"};
  static constexpr Diagnostic<ExprText, std::string> notFound{
      "could not import {0}: {1}"};
  if (!decl->pathLit || decl->pathLit->isBad)
    return nullptr;
  if (decl->path == "unsafe")
    return context.unsafePackage();
  auto isIllegal = [](unsigned char c) {
    return c <= ' ' || c == 0x7F ||
           StringRef("!\"#$%&'()*,:;<=>?[\\]^`{|}").contains(char(c));
  };
  if (decl->path.empty() || llvm::any_of(decl->path, isIllegal)) {
    error(decl->pathLit, malformed, decl->pathLit);
    return nullptr;
  }

  Package &from = *env.file->package;
  llvm::Expected<PackageDescription> found =
      importer.resolve(from.path, decl->path);
  if (!found) {
    error(decl->pathLit, notFound, decl->pathLit,
          llvm::toString(found.takeError()));
    return nullptr;
  }
  Package &package = context.packageAt(found->path);
  if (&package == &from) {
    error(decl->pathLit, notFound, decl->pathLit,
          "a package cannot import itself");
    return nullptr;
  }
  if (!package.loaded) {
    package.name = Name::get(found->name);
    package.goVersion = found->goVersion;
  }
  if (!llvm::is_contained(from.imports, &package))
    from.imports.push_back(&package);
  return &package;
}

void Checker::collectImport(const syntax::ImportDecl *decl) {
  static constexpr Diagnostic<> importsInit{
      "cannot import a package as init: init must be a function"};
  auto *import = context.create<PkgName>();
  import->decl = decl;
  import->package = env.file->package;
  import->pos = decl->pos;
  import->imported = importPackage(decl);
  import->used = !import->imported;
  if (decl->localName)
    import->name = decl->localName->name;
  else if (import->imported)
    import->name = import->imported->name;
  else
    import->name = Name::get(decl->path.substr(decl->path.rfind('/') + 1));

  if (import->name == "init") {
    error(import, importsInit);
    return;
  }
  if (import->name.isBlank())
    return;
  env.file->imports.push_back(import);
  if (import->name == ".") {
    if (import->imported)
      env.file->dotImports.push_back(import);
  } else if (auto [entry, isNew] =
                 env.file->named.try_emplace(import->name, import);
             !isNew && import->imported) {
    reportRedeclared(import, entry->second);
  }
}

void Checker::checkImportConflicts(const FileScope &file) {
  static constexpr Diagnostic<Name, ExprText> conflict{
      "{0} already declared through import of {1}"};
  static constexpr Diagnostic<> here{"imported here"};
  auto checkAgainstPackage = [&](Name name, const PkgName *import) {
    if (const Object *own = file.package->scope.lookup(name))
      error(own, conflict, name, import->decl->pathLit).note(import->pos, here);
  };
  llvm::DenseMap<Name, const Object *> dotted;
  for (const PkgName *import : file.imports) {
    if (!import->imported)
      continue;
    if (import->name != ".") {
      checkAgainstPackage(import->name, import);
      continue;
    }
    load(import->imported);
    for (const Object *object : import->imported->objects) {
      if (!object->name.isExported() ||
          import->imported->scope.lookup(object->name) != object)
        continue;
      checkAgainstPackage(object->name, import);
      if (const Object *named = file.named.lookup(object->name))
        reportRedeclared(import, named);
      else if (auto [entry, isNew] = dotted.try_emplace(object->name, object);
               !isNew)
        reportRedeclared(import, entry->second);
    }
  }
}

void Checker::checkImportsUsed(const FileScope &file) {
  static constexpr Diagnostic<ExprText> unused{"{0} imported and not used"};
  static constexpr Diagnostic<ExprText, Name> unusedAs{
      "{0} imported as {1} and not used"};
  for (const PkgName *import : file.imports) {
    if (import->used)
      continue;
    if (import->name == "." || import->name == import->imported->name)
      error(import, unused, import->decl->pathLit);
    else
      error(import, unusedAs, import->decl->pathLit, import->name);
  }
}

} // namespace gomlir::sema
