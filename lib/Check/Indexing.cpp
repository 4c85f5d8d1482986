// Index expressions and slice expressions.

#include "lib/Check/Checker.h"

namespace gomlir::sema {

bool Checker::requireIndex(Operand &x, StringRef what, bool mayBeNegative) {
  static constexpr Diagnostic<StringRef, Operand, StringRef> badIndex{
      "invalid argument: {0} {1} {2}"};
  if (!x || !convertUntyped(x, basic(BasicKind::Int), what))
    return false;
  StringRef problem;
  if (!allBasic(x.type, IsInteger))
    problem = "must be integer";
  else if (x.isConstant() && x.value.isNegative() && !mayBeNegative)
    problem = "must not be negative";
  else if (x.isConstant() && x.value.isKnown() && !x.value.toInt64())
    problem = "overflows int";
  if (!problem.empty())
    error(x, badIndex, what, x, problem);
  return problem.empty();
}

std::optional<int64_t> Checker::checkIndex(const Expr *expr,
                                           std::optional<uint64_t> limit) {
  static constexpr Diagnostic<int64_t, uint64_t> outOfBounds{
      "invalid argument: index {0} out of bounds [0:{1}]"};
  Operand x = checkExpr(expr);
  if (!requireIndex(x, "index") || !x.isConstant())
    return std::nullopt;
  std::optional<int64_t> index = x.value.toInt64();
  if (index && limit && uint64_t(*index) >= *limit) {
    error(x, outOfBounds, *index, *limit);
    return std::nullopt;
  }
  return index;
}

namespace {

/// What indexing a value gives.
struct Indexed {
  /// Null if the value cannot be indexed.
  const Type *elem = nullptr;
  Mode mode = Mode::Variable;
  /// Null except for a map.
  const Type *key = nullptr;
  std::optional<uint64_t> length;
};

} // namespace

static Indexed indexUnderlying(const Operand &x, const Type *type,
                               const Type *byte) {
  if (isBasic(type, IsString)) {
    Indexed result{byte, Mode::Value};
    if (x.isConstant() && x.value.isKnown())
      result.length = x.value.stringLength();
    return result;
  }
  if (const ArrayType *array = arrayOrPointee(type)) {
    bool isAddressable = x.mode == Mode::Variable || isa<PointerType>(type);
    return {array->elem, isAddressable ? Mode::Variable : Mode::Value, nullptr,
            array->length};
  }
  if (const auto *slice = dyn_cast<SliceType>(type))
    return {slice->elem};
  if (const auto *map = dyn_cast<MapType>(type))
    return {map->elem, Mode::MapIndex, map->key};
  return {};
}

/// All the types in a type parameter's set must agree.
static Indexed indexOperand(const Operand &x, const Type *byte) {
  Indexed common;
  bool agree = allUnderlying(x.type, [&](const Type *type) {
    Indexed each = indexUnderlying(x, type, byte);
    if (!common.elem)
      common = each;
    if (each.mode == Mode::Value)
      common.mode = Mode::Value;
    if (each.length)
      common.length =
          std::min(*each.length, common.length.value_or(*each.length));
    return each.elem && each.elem == common.elem && each.key == common.key;
  });
  return agree ? common : Indexed();
}

Operand Checker::checkIndexExpr(const syntax::IndexExpr *expr) {
  static constexpr Diagnostic<Operand> notIndexable{
      "invalid operation: cannot index {0}"};
  static constexpr Diagnostic<> manyIndices{
      "invalid operation: more than one index"};
  Operand x = evaluate(expr->operand);
  if (x.isType())
    return instantiateType(expr, x);
  if (x.isGenericFunc() && x.typeArgs.empty())
    return applyTypeArgs(expr, x);

  x = requireSingle(requireValue(requireInstantiated(x)));
  Indexed indexed = x ? indexOperand(x, basic(BasicKind::Uint8)) : Indexed();
  if (!indexed.elem) {
    use(expr->indices);
    if (const auto *pointer = x ? x.type->as<PointerType>() : nullptr;
        pointer && isInvalid(pointer->elem->underlying()))
      return {};
    return fail(expr->pos, notIndexable, x);
  }
  if (expr->indices.size() > 1)
    error(expr->indices[1], manyIndices);
  if (indexed.key) {
    Operand key = checkExpr(expr->indices.front());
    assign(key, indexed.key, "map index");
  } else {
    checkIndex(expr->indices.front(), indexed.length);
  }
  return {indexed.mode, indexed.elem};
}

Operand Checker::checkSliceExpr(const syntax::SliceExpr *expr) {
  static constexpr Diagnostic<Operand> notSliceable{"cannot slice {0}"};
  static constexpr Diagnostic<Operand> unaddressable{
      "cannot slice unaddressable value {0}"};
  static constexpr Diagnostic<> fullString{
      "invalid operation: 3-index slice of string"};
  static constexpr Diagnostic<int64_t, int64_t> inverted{
      "invalid slice indices: {0} < {1}"};
  llvm::SmallVector<const Expr *, 3> bounds{expr->low, expr->high, expr->max};
  llvm::erase(bounds, nullptr);
  Operand x = checkExpr(expr->operand);
  if (!x) {
    use(bounds);
    return {};
  }

  const Type *core = coreType(x.type);
  if (!core && isBytesOrString(x.type))
    core = basic(BasicKind::String);
  const Type *result = defaultType(x.type);
  std::optional<uint64_t> limit;
  if (core && isBasic(core, IsString)) {
    if (expr->max)
      return fail(expr->max, fullString);
    if (x.isConstant() && x.value.isKnown())
      limit = x.value.stringLength() + 1;
  } else if (const ArrayType *array = core ? arrayOrPointee(core) : nullptr) {
    if (array == core && x.mode != Mode::Variable)
      return fail(x, unaddressable, x);
    limit = uint64_t(array->length) + 1;
    result = context.sliceOf(array->elem);
  } else if (!llvm::isa_and_present<SliceType>(core)) {
    return fail(x, notSliceable, x);
  }

  int64_t highest = 0;
  for (const Expr *bound : bounds) {
    std::optional<int64_t> index = checkIndex(bound, limit);
    if (index && *index < highest)
      error(bound, inverted, *index, highest);
    highest = index.value_or(highest);
  }
  return Operand::ofValue(result);
}

} // namespace gomlir::sema
