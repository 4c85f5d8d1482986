#include "lib/Check/Limits.h"

#include "lib/Check/Info.h"
#include "lib/Check/Structure.h"
#include "lib/Syntax/Walk.h"

#include "llvm/Support/SaveAndRestore.h"

using llvm::dyn_cast;

namespace gomlir::sema {

static constexpr int64_t maxTypeSize = int64_t(1) << 50;
static constexpr int64_t maxChanElemSize = int64_t(1) << 16;
static constexpr int64_t maxGlobalSize = 2'000'000'000;
static constexpr uint32_t maxTypeDepth = 1'000;
static constexpr uint32_t maxTypeParts = 250'000;
/// A part is a node of a type or of a function's syntax.
static constexpr uint64_t maxInstanceParts = 8'000'000;
static constexpr uint64_t partsOfAnInstance = 20;

static bool reaches(Context &context, const Type *type, int64_t limit) {
  if (type->hasTypeParams)
    return false;
  int64_t size = context.sizeOf(type);
  return size < 0 || size >= limit;
}

/// A function named `_` is never compiled, so it may print anything.
static void checkPrints(const Func *func, DiagnosticEngine &diags) {
  static constexpr Diagnostic<std::string> unprintable{
      "cannot print a value of type {0}"};
  if (func->name.isBlank())
    return;
  syntax::walk(func->decl, [&](const syntax::Node *node) {
    const auto *call = dyn_cast<syntax::CallExpr>(node);
    const Builtin *builtin = call ? builtinOf(call) : nullptr;
    if (builtin &&
        (builtin->id == BuiltinId::Print || builtin->id == BuiltinId::Println))
      for (const syntax::Expr *arg : call->args)
        if (const Type *type = typeOf(arg);
            type->as<StructType>() || type->as<ArrayType>())
          diags.emit(getStartPos(arg), unprintable, type->str());
    return true;
  });
}

bool Limits::admitShape(const Type *type, Pos pos) {
  static constexpr Diagnostic<uint32_t> tooDeep{
      "type is nested more than {0} levels deep"};
  static constexpr Diagnostic<uint32_t> tooLong{
      "type has more than {0} parts when it is written out"};
  if (type->depth <= maxTypeDepth && type->numParts <= maxTypeParts)
    return true;
  if (std::exchange(hasRefused, true))
    return false;
  if (type->depth > maxTypeDepth)
    diags.emit(pos, tooDeep, maxTypeDepth);
  else
    diags.emit(pos, tooLong, maxTypeParts);
  return false;
}

bool Limits::spend(uint64_t parts, const Object *generic) {
  static constexpr Diagnostic<Name, uint64_t> tooMany{
      "cannot instantiate {0}: the package's instances have more than {1} "
      "parts in all"};
  spent += partsOfAnInstance + parts;
  if (spent <= maxInstanceParts || !mayRefuse)
    return true;
  if (!std::exchange(hasRefused, true))
    diags.emit(generic->pos, tooMany, generic->name, maxInstanceParts);
  return false;
}

bool Limits::admitExpansion(const NamedType *instance) {
  return (!mayRefuse || admitShape(instance, instance->decl->pos)) &&
         spend(instance->numParts + instance->origin->resolved->numParts,
               instance->decl);
}

/// Only these kinds are larger than their parts, or limit their parts.
bool Limits::checkSize(const Type *type, Pos pos) {
  static constexpr Diagnostic<std::string> typeTooLarge{
      "type {0} is larger than the address space"};
  static constexpr Diagnostic<> elemTooLarge{
      "channel element type too large (64 kB or more)"};
  if (const auto *chan = dyn_cast<ChanType>(type)) {
    if (reaches(context, chan->elem, maxChanElemSize))
      diags.emit(pos, elemTooLarge);
  } else if (llvm::isa<ArrayType, StructType>(type) &&
             reaches(context, type, maxTypeSize)) {
    diags.emit(pos, typeTooLarge, type->str());
    return false;
  }
  return true;
}

/// What other named types lead to was expanded where they were declared.
void Limits::expand(const Type *type, Pos pos) {
  if (type->hasTypeParams || diags.hasErrors() ||
      !expanded.insert(type).second || !admitShape(type, pos))
    return;
  if (const auto *named = dyn_cast<NamedType>(type);
      named && named->isInstance())
    expand(named->underlying(), pos);
  forEachComponent(type, [&](const Type *part) { expand(part, pos); });
  if (!diags.hasErrors())
    checkSize(type, pos);
}

uint64_t Limits::expandTypesIn(const syntax::Node *root,
                               Substitution substitution) {
  uint64_t count = 0;
  syntax::walk(root, [&](const syntax::Node *node) {
    ++count;
    const auto *expr = dyn_cast<syntax::Expr>(node);
    auto visit = [&](const Type *type) {
      if (type && (type->hasTypeParams || type->hasInstances))
        expand(context.substitute(type, substitution), node->pos);
    };
    if (expr) {
      visit(infoOf(expr).type);
      llvm::for_each(infoOf(expr).typeArgs, visit);
    }
    return true;
  });
  return count;
}

bool Limits::admitInstance(const Func *func, TypeList typeArgs) {
  llvm::SaveAndRestore refusing(mayRefuse, true);
  return !diags.hasErrors() &&
         spend(context.tupleOf(typeArgs)->numParts +
                   expandTypesIn(func->decl, {func->typeParams, typeArgs}),
               func) &&
         !diags.hasErrors();
}

bool Limits::admitType(const Type *type, Pos pos) {
  llvm::SaveAndRestore refusing(mayRefuse, true);
  if (type->hasInstances)
    expand(type, pos);
  return !diags.hasErrors();
}

void Limits::checkPackage(const Package &package) {
  static constexpr Diagnostic<Name> globalTooLarge{
      "{0} is too large: a package-level variable is limited to 2 GB"};

  auto checkLiteral = [&](const syntax::Node *node) {
    if (!llvm::isa<syntax::ArrayType, syntax::StructType, syntax::ChanType>(
            node))
      return true;
    const Type *type = typeOf(llvm::cast<syntax::Expr>(node));
    return !type || checkSize(type, node->pos);
  };
  for (const syntax::File *file : package.files)
    syntax::walk(file, checkLiteral);
  for (const syntax::File *file : package.files)
    expandTypesIn(file, {});
  mayRefuse = false;
  if (diags.hasErrors())
    return;
  for (const Object *object : package.objects)
    if (const auto *func = dyn_cast<Func>(object))
      checkPrints(func, diags);
    else if (llvm::isa<Var>(object) && !object->name.isBlank() &&
             reaches(context, object->type, maxGlobalSize + 1))
      diags.emit(object->pos, globalTooLarge, object->name);
}

} // namespace gomlir::sema
