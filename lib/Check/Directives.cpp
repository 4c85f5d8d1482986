// The `//go:` directives whose validity depends on what they apply to.

#include "lib/Check/Checker.h"

namespace gomlir::sema {

static bool importsPath(const syntax::File *file, StringRef path) {
  return llvm::any_of(file->imports, [&](const syntax::ImportDecl *decl) {
    return decl->path == path;
  });
}

void Checker::applyLinknames(const FileScope &file) {
  static constexpr Diagnostic<> needsUnsafe{
      "//go:linkname only allowed in Go files that import \"unsafe\""};
  static constexpr Diagnostic<> instance{
      "//go:linkname cannot refer to an instantiation"};
  static constexpr Diagnostic<> undeclared{
      "//go:linkname must refer to declared function or variable"};
  static constexpr Diagnostic<Name> duplicate{
      "duplicate //go:linkname for {0}"};
  for (const syntax::Linkname &directive : file.file->linknames) {
    Object *object = file.package->scope.lookup(directive.local);
    std::optional<StringRef> *linkname = nullptr;
    if (auto *func = llvm::dyn_cast_if_present<Func>(object))
      linkname = &func->linkname;
    else if (auto *var = llvm::dyn_cast_if_present<Var>(object))
      linkname = &var->linkname;

    if (!importsPath(file.file, "unsafe"))
      diags.emit(directive.pos, needsUnsafe);
    else if (directive.target.contains('[') && directive.target.contains(']'))
      diags.emit(directive.pos, instance);
    else if (linkname && *linkname)
      diags.emit(directive.pos, duplicate, directive.local);
    else if (linkname)
      *linkname = directive.target;
    else if (file.goVersion >= 18)
      diags.emit(directive.pos, undeclared);
  }
}

static bool canHoldEmbeddedFiles(const Type *type) {
  if (const auto *named = dyn_cast<NamedType>(type);
      named && named->decl->name == "FS" &&
      named->decl->package->path == "embed")
    return true;
  const auto *slice = type->as<SliceType>();
  return isBasic(type, IsString) ||
         (slice && isBasicKind(slice->elem, BasicKind::Uint8));
}

void Checker::checkEmbed(const Var *var) {
  static constexpr Diagnostic<> needsImport{
      "//go:embed only allowed in Go files that import \"embed\""};
  static constexpr Diagnostic<StringRef> badVariable{
      "//go:embed cannot apply to {0}"};
  static constexpr Diagnostic<const Type *> badType{
      "//go:embed cannot apply to a variable of type {0}"};
  const syntax::VarDecl *decl = var->decl;
  const auto *directive =
      llvm::find_if(decl->directives, [](const syntax::Directive &each) {
        return each.verb == "embed";
      });
  if (directive == decl->directives.end())
    return;
  llvm::SaveAndRestore restore(env, Environment{var->pending->file});
  if (!importsPath(env.file->file, "embed"))
    error(directive->pos, needsImport);
  else if (decl->names.size() > 1)
    error(directive->pos, badVariable, "multiple variables");
  else if (!decl->values.empty())
    error(directive->pos, badVariable, "a variable with an initializer");
  else if (!canHoldEmbeddedFiles(var->type))
    error(var, badType, var->type);
  else
    requireVersion(directive->pos, 16, "//go:embed");
}

void Checker::checkFuncDirectives(const Func *func) {
  static constexpr Diagnostic<> missingBody{"missing function body"};
  static constexpr Diagnostic<> noescape{
      "can only use //go:noescape with external func implementations"};
  static constexpr Diagnostic<StringRef> runtimeOnly{
      "//go:{0} only allowed in runtime"};
  StringRef root = StringRef(func->package->path).split('/').first;
  for (const syntax::Directive &directive : func->decl->directives)
    if ((directive.verb == "systemstack" ||
         directive.verb.contains("writebarrier")) &&
        root != "runtime" && root != "internal")
      error(directive.pos, runtimeOnly, directive.verb);
  if (func->decl->body && func->hasDirective("noescape"))
    error(func, noescape);
  if (!func->decl->body && !func->linkname && !options.allowMissingBodies)
    error(func, missingBody);
}

} // namespace gomlir::sema
