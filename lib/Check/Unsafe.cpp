// The functions of package unsafe.

#include "lib/Check/Checker.h"

namespace gomlir::sema {

/// Whether the layout of `type` depends on type arguments.
static bool hasVariableSize(const Type *type) {
  if (!type->hasTypeParams)
    return false;
  if (const auto *array = type->as<ArrayType>())
    return hasVariableSize(array->elem);
  if (const auto *structure = type->as<StructType>())
    return llvm::any_of(structure->fields, [](const Field &field) {
      return hasVariableSize(field.type);
    });
  return isa<TypeParam>(type);
}

/// `value` is negative if measuring `x` overflowed.
Operand Checker::layoutConstant(const Operand &x, int64_t value) {
  static constexpr Diagnostic<Operand> tooLarge{"{0} is too large"};
  return value < 0 ? fail(x, tooLarge, x)
                   : Operand::ofConstant(basic(BasicKind::Uintptr),
                                         Constant::ofInt(value));
}

Operand Checker::applyUnsafe(const Builtin *builtin, Operands &args) {
  Operand &x = args.front();
  const Type *core = coreType(x.type);
  const Type *bytePointer = context.pointerTo(basic(BasicKind::Uint8));
  switch (builtin->id) {
  case BuiltinId::Add:
    if (!assign(x, basic(BasicKind::UnsafePointer), "argument to unsafe.Add") ||
        !requireIndex(args[1], "length", /*mayBeNegative=*/true))
      return {};
    return Operand::ofValue(basic(BasicKind::UnsafePointer));
  case BuiltinId::Slice:
    if (const auto *pointer = llvm::dyn_cast_if_present<PointerType>(core))
      return requireIndex(args[1], "length")
                 ? Operand::ofValue(context.sliceOf(pointer->elem))
                 : Operand();
    return rejectArgument(builtin, x);
  case BuiltinId::SliceData:
    if (const auto *slice = llvm::dyn_cast_if_present<SliceType>(core))
      return Operand::ofValue(context.pointerTo(slice->elem));
    return rejectArgument(builtin, x);
  case BuiltinId::String:
    if (!assign(x, bytePointer, "argument to unsafe.String") ||
        !requireIndex(args[1], "length"))
      return {};
    return Operand::ofValue(basic(BasicKind::String));
  case BuiltinId::StringData:
    return assign(x, basic(BasicKind::String), "argument to unsafe.StringData")
               ? Operand::ofValue(bytePointer)
               : Operand();
  default:
    if (!assign(x, nullptr, "argument"))
      return {};
    if (hasVariableSize(x.type))
      return Operand::ofValue(basic(BasicKind::Uintptr));
    return layoutConstant(x, builtin->id == BuiltinId::Sizeof
                                 ? context.sizeOf(x.type)
                                 : context.alignOf(x.type));
  }
}

Operand Checker::checkOffsetof(const Expr *arg) {
  static constexpr Diagnostic<ExprText> notField{
      "invalid argument: {0} does not select a field"};
  static constexpr Diagnostic<ExprText> indirect{
      "invalid argument: {0} is embedded through a pointer"};
  Operand x = checkExpr(arg);
  if (!x)
    return {};
  const auto *selector = dyn_cast<syntax::SelectorExpr>(unparen(arg));
  const Selection *field = selector ? selectionOf(selector) : nullptr;
  if (!field || field->isMethod())
    return fail(arg, notField, arg);

  const Type *base = typeOf(selector->operand);
  if (const auto *pointer = base->as<PointerType>())
    base = pointer->elem;
  bool isVariable = hasVariableSize(base);
  auto indices = field->path;
  indices.push_back(field->index);
  int64_t offset = 0;
  for (unsigned index : indices) {
    const auto *structure = base->as<StructType>();
    if (!structure)
      return fail(arg, indirect, arg);
    int64_t step = isVariable ? 0 : context.offsetsOf(structure)[index];
    if (step < 0 || llvm::AddOverflow(offset, step, offset))
      return layoutConstant(x, -1);
    base = structure->fields[index].type;
  }
  return isVariable ? Operand::ofValue(basic(BasicKind::Uintptr))
                    : layoutConstant(x, offset);
}

} // namespace gomlir::sema
