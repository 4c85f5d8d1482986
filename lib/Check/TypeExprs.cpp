// Expressions that denote types, other than interfaces.

#include "lib/Check/Checker.h"
#include "lib/Syntax/Literals.h"

namespace gomlir::sema {

const Type *Checker::checkType(const Expr *expr) {
  Operand x = requireInstantiated(checkTypeOperand(expr));
  return x ? x.type : invalidType();
}

const Type *Checker::checkVarType(const Expr *expr) {
  const Type *type = checkType(expr);
  requireVarType(expr, type);
  return type;
}

void Checker::requireVarType(const Expr *expr, const Type *type) {
  static constexpr Diagnostic<const Type *, StringRef> constraintOnly{
      "cannot use type {0} outside a type constraint: interface {1}"};
  if (!isa<NamedType, InterfaceType>(type))
    return;
  later([=, this] {
    const auto *named = dyn_cast<NamedType>(type);
    const auto *interface = (named ? named->origin : type)->as<InterfaceType>();
    if (interface && !interface->isBasic())
      error(expr, constraintOnly, type,
            interface->restricted ? "contains type constraints"
                                  : "is (or embeds) comparable");
  });
}

Operand Checker::checkTypeOperand(const Expr *expr) {
  static constexpr Diagnostic<ExprText> notType{"{0} is not a type"};
  Operand x = evaluateType(expr);
  if (x && !x.isType())
    x = fail(expr, notType, expr);
  if (x && !limits.admitShape(x.type, expr->pos))
    x = {};
  x.expr = expr;
  record(x);
  return x;
}

Operand Checker::evaluateType(const Expr *expr) {
  using syntax::NodeKind;
  switch (expr->kind) {
  case NodeKind::BadExpr:
    return {};
  case NodeKind::Ident:
    return checkIdent(cast<Ident>(expr), /*wantsType=*/true);
  case NodeKind::SelectorExpr:
    return checkSelector(cast<syntax::SelectorExpr>(expr), /*wantsType=*/true);
  case NodeKind::ParenExpr:
    return checkTypeOperand(cast<syntax::ParenExpr>(expr)->operand);
  case NodeKind::IndexExpr: {
    const auto *index = cast<syntax::IndexExpr>(expr);
    return instantiateType(index, checkTypeOperand(index->operand));
  }
  case NodeKind::ArrayType:
    return Operand::ofType(checkArrayType(cast<syntax::ArrayType>(expr)));
  case NodeKind::SliceType:
    return Operand::ofType(
        context.sliceOf(checkVarType(cast<syntax::SliceType>(expr)->element)));
  case NodeKind::DotsType:
    return Operand::ofType(
        context.sliceOf(checkVarType(cast<syntax::DotsType>(expr)->element)));
  case NodeKind::StructType:
    return Operand::ofType(checkStructType(cast<syntax::StructType>(expr)));
  case NodeKind::InterfaceType:
    return Operand::ofType(
        checkInterfaceType(cast<syntax::InterfaceType>(expr)));
  case NodeKind::FuncType:
    return Operand::ofType(checkFuncType(cast<syntax::FuncType>(expr)));
  case NodeKind::MapType:
    return Operand::ofType(checkMapType(cast<syntax::MapType>(expr)));
  case NodeKind::ChanType: {
    const auto *chan = cast<syntax::ChanType>(expr);
    ChanDir dir = chan->direction == syntax::ChanDirection::Both ? ChanDir::Both
                  : chan->direction == syntax::ChanDirection::Send
                      ? ChanDir::Send
                      : ChanDir::Recv;
    return Operand::ofType(context.chanOf(checkVarType(chan->element), dir));
  }
  default:
    break;
  }
  if (const auto *star = dyn_cast<syntax::UnaryExpr>(expr);
      star && star->op == syntax::UnaryOp::Deref) {
    const Type *elem = checkVarType(star->operand);
    return isInvalid(elem) ? Operand()
                           : Operand::ofType(context.pointerTo(elem));
  }
  use(expr);
  return Operand::ofValue(invalidType());
}

const Type *Checker::checkArrayType(const syntax::ArrayType *expr) {
  static constexpr Diagnostic<> dots{
      "invalid use of [...] array outside a composite literal"};
  static constexpr Diagnostic<Operand> notConstant{
      "array length {0} must be constant"};
  static constexpr Diagnostic<Operand> badLength{"invalid array length {0}"};
  std::optional<int64_t> length;
  if (!expr->length) {
    error(expr, dots);
  } else if (Operand x = checkExpr(expr->length); !x.isConstant()) {
    error(x, notConstant, x);
  } else if (x.value.isKnown()) {
    if (isUntyped(x.type) || isBasic(x.type, IsInteger))
      length = x.value.toInt().toInt64();
    if (length.value_or(-1) < 0)
      error(x, badLength, x);
  }
  const Type *elem = checkVarType(expr->element);
  return length && *length >= 0 ? context.arrayOf(elem, *length)
                                : invalidType();
}

const Type *Checker::checkMapType(const syntax::MapType *expr) {
  static constexpr Diagnostic<const Type *> badKey{
      "invalid map key type {0}: it is not comparable"};
  const Type *key = checkVarType(expr->key);
  later([=, this] {
    if (!isComparable(key))
      error(expr->key, badKey, key);
  });
  return context.mapOf(key, checkVarType(expr->element));
}

/// The name that an embedded field takes from its type, or null.
static const Ident *embeddedName(const Expr *expr) {
  if (const auto *star = dyn_cast<syntax::UnaryExpr>(expr))
    expr = star->operand;
  if (const auto *index = dyn_cast<syntax::IndexExpr>(expr))
    expr = index->operand;
  if (const auto *selector = dyn_cast<syntax::SelectorExpr>(expr))
    return selector->selector;
  return dyn_cast<Ident>(expr);
}

void Checker::checkEmbeddedField(const Expr *expr, const Type *type) {
  static constexpr Diagnostic<StringRef> badEmbedding{
      "embedded field type cannot be {0}"};
  const auto *pointer = dyn_cast<PointerType>(type);
  const Type *base = pointer ? pointer->elem : type;
  if (isa<TypeParam>(base))
    error(expr, badEmbedding, "a type parameter or a pointer to one");
  else if (isBasicKind(base, BasicKind::UnsafePointer))
    error(expr, badEmbedding, "unsafe.Pointer");
  else if (base->as<PointerType>())
    error(expr, badEmbedding, "a pointer");
  else if (pointer && isInterface(base))
    error(expr, badEmbedding, "a pointer to an interface");
}

const Type *Checker::checkStructType(const syntax::StructType *expr) {
  static constexpr Diagnostic<Name> duplicate{"duplicate field {0}"};
  static constexpr Diagnostic<> first{"first field with that name"};
  llvm::SmallVector<Field> fields;
  llvm::SmallDenseMap<Name, Pos, 16> seen;
  const Expr *written = nullptr;
  const Type *type = nullptr;
  for (const syntax::Field *field : expr->fields) {
    if (std::exchange(written, field->type) != field->type)
      type = checkVarType(written);
    const Ident *name = field->name ? field->name : embeddedName(written);
    if (!name)
      continue;
    if (!field->name)
      later([=, this] { checkEmbeddedField(written, type); });
    if (auto [entry, isNew] = seen.try_emplace(name->name, name->pos);
        !isNew && !name->name.isBlank()) {
      error(name, duplicate, name->name).note(entry->second, first);
      continue;
    }
    StringRef tag;
    if (field->tag && !field->tag->isBad &&
        field->tag->litKind == syntax::LitKind::String)
      tag = context.copyString(syntax::decodeString(field->tag->text));
    fields.push_back(
        {memberNameOf(name), type, tag, /*embedded=*/!field->name});
  }
  return context.structOf(fields);
}

const Signature *Checker::checkSignature(const syntax::FuncType *expr) {
  auto checkFields = [&](syntax::List<syntax::Field> fields) {
    llvm::SmallVector<const Type *, 8> types;
    const Expr *written = nullptr;
    for (const syntax::Field *field : fields) {
      bool isShared = std::exchange(written, field->type) == field->type;
      types.push_back(isShared ? types.back() : checkVarType(written));
    }
    return types;
  };
  auto params = checkFields(expr->params);
  auto results = checkFields(expr->results);
  bool variadic =
      !params.empty() && isa<syntax::DotsType>(expr->params.back()->type);
  return context.signatureOf(params, results, variadic);
}

/// A signature without a body, whose names must differ all the same.
const Signature *Checker::checkFuncType(const syntax::FuncType *expr) {
  const Signature *signature = checkSignature(expr);
  if (!isImported()) {
    Block block(*this);
    declareParams(expr, signature);
  }
  return signature;
}

} // namespace gomlir::sema
