// The predeclared functions.

#include "lib/Check/Checker.h"

namespace gomlir::sema {

namespace {

struct BuiltinRules {
  size_t minArgs = 1;
  size_t maxArgs = 1;
  /// N of the go1.N that introduced it.
  unsigned version = 0;
};

} // namespace

static BuiltinRules rulesOf(BuiltinId id) {
  constexpr size_t many = std::numeric_limits<size_t>::max();
  switch (id) {
  case BuiltinId::Append:
  case BuiltinId::Make:
    return {1, many};
  case BuiltinId::Clear:
    return {1, 1, 21};
  case BuiltinId::Complex:
  case BuiltinId::Copy:
  case BuiltinId::Delete:
    return {2, 2};
  case BuiltinId::Max:
  case BuiltinId::Min:
    return {1, many, 21};
  case BuiltinId::Print:
  case BuiltinId::Println:
    return {0, many};
  case BuiltinId::Recover:
    return {0, 0};
  case BuiltinId::Add:
  case BuiltinId::Slice:
    return {2, 2, 17};
  case BuiltinId::String:
    return {2, 2, 20};
  case BuiltinId::SliceData:
  case BuiltinId::StringData:
    return {1, 1, 20};
  default:
    return {};
  }
}

Operand Checker::rejectArgument(const Builtin *builtin, const Operand &x) {
  static constexpr Diagnostic<Operand, Name> badArgument{
      "invalid argument: {0} for built-in {1}"};
  return fail(x, badArgument, x, builtin->name);
}

Operand Checker::checkBuiltin(const syntax::CallExpr *call,
                              const Builtin *builtin) {
  static constexpr Diagnostic<Name> dots{
      "invalid operation: invalid use of ... with built-in {0}"};
  static constexpr Diagnostic<StringRef, ExprText> wrongCount{
      "invalid operation: {0} arguments for {1}"};
  BuiltinId id = builtin->id;
  if (call->hasDots && id != BuiltinId::Append) {
    use(call->args);
    return fail(call->args.back(), dots, builtin->name);
  }
  BuiltinRules rules = rulesOf(id);
  requireVersion(call, rules.version, "built-in " + builtin->name.str());

  // The other functions take nothing but values.
  bool takesSyntax = id == BuiltinId::Make || id == BuiltinId::New ||
                     id == BuiltinId::Offsetof;
  unsigned effectsBefore = env.numEffects;
  Operands args = takesSyntax ? Operands() : checkArguments(call->args);
  for (Operand &arg : args)
    arg = requireInstantiated(arg);
  if (!allValid(args))
    return {};
  size_t count = takesSyntax ? call->args.size() : args.size();
  if (count < rules.minArgs || count > rules.maxArgs) {
    if (takesSyntax)
      use(call->args);
    return fail(call, wrongCount,
                count < rules.minArgs ? "not enough" : "too many", call);
  }

  Operand result = applyBuiltin(call, builtin, args);
  if ((id == BuiltinId::Len || id == BuiltinId::Cap) && result.isConstant() &&
      !args.front().isConstant() && env.numEffects != effectsBefore)
    return Operand::ofValue(result.type);
  // The operands of a constant are not evaluated.
  if (result.isConstant())
    env.numEffects = effectsBefore;
  return result;
}

Operand Checker::applyBuiltin(const syntax::CallExpr *call,
                              const Builtin *builtin, Operands &args) {
  static constexpr Diagnostic<Operand> closesReceiver{
      "invalid operation: cannot close receive-only channel {0}"};
  Operand nothing{Mode::NoValue, context.tupleOf({})};
  switch (builtin->id) {
  case BuiltinId::Append:
    return checkAppend(call, args);
  case BuiltinId::Cap:
  case BuiltinId::Len:
    return checkLength(builtin, args[0]);
  case BuiltinId::Clear:
    return allUnderlying(args[0].type, llvm::IsaPred<MapType, SliceType>)
               ? nothing
               : rejectArgument(builtin, args[0]);
  case BuiltinId::Close:
    if (!allUnderlying(args[0].type, llvm::IsaPred<ChanType>))
      return rejectArgument(builtin, args[0]);
    if (!allUnderlying(args[0].type, [](const Type *chan) {
          return cast<ChanType>(chan)->dir != ChanDir::Recv;
        }))
      return fail(args[0], closesReceiver, args[0]);
    return nothing;
  case BuiltinId::Complex:
    return checkComplex(args[0], args[1]);
  case BuiltinId::Copy:
    return checkCopy(args[0], args[1]);
  case BuiltinId::Delete:
    return checkDelete(builtin, args[0], args[1]) ? nothing : Operand();
  case BuiltinId::Imag:
  case BuiltinId::Real:
    return checkComplexPart(builtin, args[0]);
  case BuiltinId::Make:
    return checkMake(call);
  case BuiltinId::Max:
  case BuiltinId::Min:
    return checkMinMax(builtin, args);
  case BuiltinId::New:
    return checkNew(call->args[0]);
  case BuiltinId::Offsetof:
    return checkOffsetof(call->args[0]);
  case BuiltinId::Panic:
    assign(args[0], context.anyType(), "argument to panic");
    return nothing;
  case BuiltinId::Print:
  case BuiltinId::Println:
    for (Operand &arg : args)
      assign(arg, nullptr, "argument to print");
    return nothing;
  case BuiltinId::Recover:
    return Operand::ofValue(context.anyType());
  default:
    return applyUnsafe(builtin, args);
  }
}

/// The element type of a slice, or of all the slices in a type set, or null.
static const Type *sliceElement(const Type *type) {
  const auto *slice = llvm::dyn_cast_if_present<SliceType>(coreType(type));
  return slice ? slice->elem : nullptr;
}

static constexpr Diagnostic<Operand> notSlice{
    "invalid argument: {0} is not a slice"};

Operand Checker::checkAppend(const syntax::CallExpr *call, Operands &args) {
  const Type *type = args[0].type, *elem = sliceElement(type);
  if (!elem)
    return fail(args[0], notSlice, args[0]);
  if (call->hasDots && call->args.size() == 2 &&
      elem == basic(BasicKind::Uint8) && isBytesOrString(args[1].type))
    assign(args[1], nullptr, "argument to append");
  else
    applyArguments(call, {},
                   context.signatureOf({type, context.sliceOf(elem)}, type,
                                       /*variadic=*/true),
                   args);
  return Operand::ofValue(type);
}

Operand Checker::checkCopy(const Operand &to, Operand from) {
  static constexpr Diagnostic<Operand, Operand> mismatch{
      "invalid argument: {0} and {1} have different element types"};
  const Type *elem = sliceElement(to.type);
  const Type *source = isBytesOrString(from.type) ? basic(BasicKind::Uint8)
                                                  : sliceElement(from.type);
  if (!elem || !source)
    return fail(elem ? from : to, notSlice, elem ? from : to);
  if (elem != source)
    return fail(to, mismatch, to, from);
  assign(from, nullptr, "argument to copy");
  return Operand::ofValue(basic(BasicKind::Int));
}

Operand Checker::checkLength(const Builtin *builtin, Operand x) {
  bool isLen = builtin->id == BuiltinId::Len;
  const Type *result = basic(BasicKind::Int);
  bool applies = allUnderlying(x.type, [&](const Type *type) {
    return arrayOrPointee(type) || isa<SliceType, ChanType>(type) ||
           (isLen && (isa<MapType>(type) || isBasic(type, IsString)));
  });
  if (!applies) {
    const auto *pointer = x.type->as<PointerType>();
    return pointer && isInvalid(pointer->elem->underlying())
               ? Operand()
               : rejectArgument(builtin, x);
  }
  if (x.isConstant())
    return Operand::ofConstant(
        result, x.value.isKnown() ? Constant::ofInt(x.value.stringLength())
                                  : Constant());
  if (const ArrayType *array = arrayOrPointee(x.type->underlying()))
    return Operand::ofConstant(result, Constant::ofInt(array->length));
  return Operand::ofValue(result);
}

Operand Checker::checkComplex(Operand x, Operand y) {
  static constexpr Diagnostic<Operand, Operand> badParts{
      "invalid argument: {0} and {1} must have one floating-point type"};
  const Type *untypedFloat = basic(BasicKind::UntypedFloat);
  if (isUntyped(x.type) && isUntyped(y.type)) {
    for (Operand *part : {&x, &y}) {
      // What is untyped but not constant holds a shift, which this rejects.
      if (!x.isConstant() || !y.isConstant()) {
        if (!convertUntyped(*part, basic(BasicKind::Float64),
                            "argument to complex"))
          return {};
      } else if (isBasic(part->type, IsNumeric) &&
                 part->value.imag().isZero()) {
        part->type = untypedFloat;
      }
    }
  } else if (!matchOperands(x, y)) {
    return {};
  }
  if (x.type != y.type || !isBasic(x.type, IsFloat))
    return fail(x, badParts, x, y);

  const Type *result =
      basic(x.type == untypedFloat ? BasicKind::UntypedComplex
            : isBasicKind(x.type, BasicKind::Float32) ? BasicKind::Complex64
                                                      : BasicKind::Complex128);
  if (!x.isConstant() || !y.isConstant())
    return Operand::ofValue(result);
  bool isKnown = x.value.isKnown() && y.value.isKnown();
  return Operand::ofConstant(
      result, isKnown ? Constant::ofComplex(x.value.real(), y.value.real())
                      : Constant());
}

Operand Checker::checkComplexPart(const Builtin *builtin, Operand x) {
  bool isUntypedNumber =
      isUntyped(x.type) && x.isConstant() && isBasic(x.type, IsNumeric);
  if (!isUntypedNumber &&
      !convertUntyped(x, basic(BasicKind::Complex128), "argument"))
    return {};
  if (!isUntypedNumber && !isBasic(x.type, IsComplex))
    return rejectArgument(builtin, x);
  const Type *result =
      basic(isUntypedNumber ? BasicKind::UntypedFloat
            : isBasicKind(x.type, BasicKind::Complex64) ? BasicKind::Float32
                                                        : BasicKind::Float64);
  if (!x.isConstant())
    return Operand::ofValue(result);
  Rational part =
      builtin->id == BuiltinId::Real ? x.value.real() : x.value.imag();
  return Operand::ofConstant(result, x.value.isKnown() ? Constant::ofFloat(part)
                                                       : Constant());
}

/// Returns the key.
Operand Checker::checkDelete(const Builtin *builtin, const Operand &map,
                             Operand key) {
  const Type *keyType = nullptr;
  bool agree = allUnderlying(map.type, [&](const Type *type) {
    const auto *each = dyn_cast<MapType>(type);
    if (each && !keyType)
      keyType = each->key;
    return each && each->key == keyType;
  });
  if (!agree)
    return rejectArgument(builtin, map);
  return assign(key, keyType, "argument to delete") ? key : Operand();
}

Operand Checker::checkMake(const syntax::CallExpr *call) {
  static constexpr Diagnostic<const Type *> badType{
      "invalid argument: cannot make {0}: it must be a slice, map or channel"};
  static constexpr Diagnostic<ExprText, size_t, size_t> wrongCount{
      "invalid operation: {0} expects {1} or {2} arguments"};
  static constexpr Diagnostic<> swapped{
      "invalid argument: length and capacity swapped"};
  const Type *type = checkVarType(call->args.front());
  const Type *core = coreType(type);
  ExprList sizes = call->args.drop_front();
  if (!llvm::isa_and_present<SliceType, MapType, ChanType>(core)) {
    use(sizes);
    return core && isInvalid(core) ? Operand()
                                   : fail(call->args.front(), badType, type);
  }
  size_t fewest = isa<SliceType>(core) ? 2 : 1;
  if (call->args.size() < fewest || call->args.size() > fewest + 1) {
    use(sizes);
    return fail(call, wrongCount, call, fewest, fewest + 1);
  }
  std::optional<int64_t> length =
      sizes.empty() ? std::nullopt : checkIndex(sizes[0]);
  std::optional<int64_t> capacity =
      sizes.size() < 2 ? std::nullopt : checkIndex(sizes[1]);
  if (length && capacity && *length > *capacity)
    error(sizes[0], swapped);
  return Operand::ofValue(type);
}

Operand Checker::checkMinMax(const Builtin *builtin, Operands &args) {
  static constexpr Diagnostic<Operand> unordered{
      "invalid argument: {0} cannot be ordered"};
  static constexpr Diagnostic<Operand, const Type *> mismatch{
      "invalid argument: {0} does not match type {1} of the arguments before "
      "it"};
  Operand result = args.front();
  for (Operand arg : args) {
    if (!allBasic(arg.type, IsOrdered))
      return fail(arg, unordered, arg);
    if (!matchOperands(result, arg))
      return {};
    if (result.type != arg.type)
      return fail(arg, mismatch, arg, result.type);
    if (!result.isConstant() || !arg.isConstant())
      result.mode = Mode::Value;
    else if (builtin->id == BuiltinId::Min ? arg.value.lessThan(result.value)
                                           : result.value.lessThan(arg.value))
      result = arg;
  }
  if (result.isConstant())
    return result;
  for (const Operand &arg : args)
    settleType(arg.expr, defaultType(result.type));
  return Operand::ofValue(defaultType(result.type));
}

Operand Checker::checkNew(const Expr *arg) {
  Operand x = checkExprOrType(arg);
  if (x.isType())
    requireVarType(arg, x.type);
  else if (!assign(x, nullptr, "argument to new") ||
           !requireVersion(arg, 26, "new with a value"))
    return {};
  return Operand::ofValue(context.pointerTo(x.type));
}

} // namespace gomlir::sema
