#include "lib/Check/Limits.h"

#include "lib/Check/Info.h"
#include "lib/Syntax/Walk.h"

using llvm::dyn_cast;

namespace gomlir::sema {

static constexpr int64_t maxTypeSize = int64_t(1) << 50;
static constexpr int64_t maxChanElemSize = int64_t(1) << 16;
static constexpr int64_t maxGlobalSize = 2'000'000'000;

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

void checkLimits(const Package &package, Context &context,
                 DiagnosticEngine &diags) {
  static constexpr Diagnostic<std::string> typeTooLarge{
      "type {0} is larger than the address space"};
  static constexpr Diagnostic<> elemTooLarge{
      "channel element type too large (64 kB or more)"};
  static constexpr Diagnostic<Name> globalTooLarge{
      "{0} is too large: a package-level variable is limited to 2 GB"};

  auto checkLiteral = [&](const syntax::Node *node) {
    // Only these make a type larger than its parts, or limit their parts.
    if (!llvm::isa<syntax::ArrayType, syntax::StructType, syntax::ChanType>(
            node))
      return true;
    const Type *type = typeOf(llvm::cast<syntax::Expr>(node));
    if (const auto *chan = llvm::dyn_cast_if_present<ChanType>(type)) {
      if (reaches(context, chan->elem, maxChanElemSize))
        diags.emit(node->pos, elemTooLarge);
    } else if (type && reaches(context, type, maxTypeSize)) {
      diags.emit(node->pos, typeTooLarge, type->str());
      return false;
    }
    return true;
  };
  for (const syntax::File *file : package.files)
    syntax::walk(file, checkLiteral);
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
