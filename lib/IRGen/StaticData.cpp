#include "lib/IRGen/StaticData.h"

using namespace gomlir::syntax;
using llvm::cast;
using llvm::dyn_cast;
using llvm::isa;
using mlir::Attribute;

namespace gomlir::irgen {

/// Whether listing every element up to the last would be mostly zeros.
static bool isSparse(const CompositeLit *literal, GoType type) {
  constexpr int64_t maxGap = 1 << 16;
  return llvm::any_of(elementsOf(literal, type), [&](const Element &element) {
    return element.index > maxGap + 8 * std::ssize(literal->elements);
  });
}

/// `type` is that of the literal itself, even if its address is taken.
StaticData::Core StaticData::classifyLiteral(const CompositeLit *literal,
                                             GoType type, bool isAddressed) {
  bool isSlice = type->as<sema::SliceType>();
  if (type->as<sema::MapType>() || (isSlice && isAddressed) ||
      ((isSlice || isAddressed) && use == Use::Repeated) ||
      isSparse(literal, type))
    return {Form::Dynamic};
  if (isAddressed)
    return {Form::PointerLiteral, literal};
  return {isSlice ? Form::SliceLiteral : Form::Aggregate, literal};
}

StaticData::Core StaticData::classifyConversion(const CallExpr *call,
                                                GoType type) {
  const Expr *operand = call->args.front();
  if (isNil(operand) || sema::isInterface(type) ||
      function.typeOf(operand)->underlying() == type->underlying())
    return classify(operand, type);
  if (use != Use::Repeated && sema::constantOf(operand) &&
      type->as<sema::SliceType>() &&
      function.context.sizeOf(elementOf(type)) == 1)
    return {Form::Bytes, operand};
  return {Form::Dynamic};
}

StaticData::Core StaticData::classify(const Expr *expr, GoType type) {
  if (isNil(expr))
    return {Form::Nil};
  GoType own = function.typeOf(expr);
  if (sema::isInterface(type) && !sema::isInterface(own))
    return {isStatic(expr, own) ? Form::Boxed : Form::Dynamic, expr};
  if (sema::isInterface(type) && own->underlying() != type->underlying())
    return {Form::Dynamic};
  if (sema::constantOf(expr))
    return {Form::Constant, expr};

  expr = unparen(expr);
  if (sema::funcInstanceOf(expr).func)
    return {Form::Function, expr};
  if (knownVariables.contains(sema::objectOf(expr)))
    return {Form::VariableCopy, expr};
  if (const auto *literal = dyn_cast<FuncLit>(expr);
      literal && function.module.captures.of(literal->body).captured.empty())
    return {Form::FunctionLiteral, expr};
  if (const auto *call = dyn_cast<CallExpr>(expr); call && isConversion(call))
    return classifyConversion(call, type);
  if (const auto *literal = dyn_cast<CompositeLit>(expr))
    return own->as<sema::PointerType>()
               ? classifyLiteral(literal, elementOf(own), true)
               : classifyLiteral(literal, own, false);

  if (const UnaryExpr *address = asUnary(expr, UnaryOp::Address)) {
    const Expr *operand = unparen(address->operand);
    if (const auto *literal = dyn_cast<CompositeLit>(operand))
      return classifyLiteral(literal, elementOf(own), true);
    const sema::Object *var = sema::objectOf(operand);
    // Whatever a prototype points to is copied.
    if (var && var->isPackageLevel && use != Use::Prototype)
      return {Form::VariableAddress, operand};
  }
  return {Form::Dynamic};
}

bool StaticData::areStatic(const CompositeLit *literal, GoType type) {
  return llvm::all_of(elementsOf(literal, type), [&](const Element &element) {
    return isStatic(element.value, element.type);
  });
}

bool StaticData::isStatic(const Expr *expr, GoType type) {
  Core core = classify(expr, type);
  switch (core.form) {
  case Form::Aggregate:
  case Form::SliceLiteral:
    return areStatic(cast<CompositeLit>(core.expr), type);
  case Form::PointerLiteral:
    return areStatic(cast<CompositeLit>(core.expr), elementOf(type));
  default:
    return core.form != Form::Dynamic;
  }
}

/// The elements of an array of numbers in their densest form, or null.
static Attribute packNumbers(llvm::ArrayRef<Attribute> values,
                             const sema::ArrayType *array) {
  constexpr int64_t maxPadding = 256;
  if (!sema::isBasic(array->elem, sema::IsInteger | sema::IsFloat) ||
      array->length > 2 * std::ssize(values) + maxPadding)
    return nullptr;
  size_t width = array->elem->as<sema::BasicType>()->size;
  std::string bytes(array->length * width, 0);
  mlir::Type scalar;
  for (auto [index, value] : llvm::enumerate(values)) {
    if (isa<go::ZeroAttr>(value))
      continue;
    scalar = cast<mlir::TypedAttr>(value).getType();
    llvm::APInt bits =
        isa<mlir::FloatAttr>(value)
            ? cast<mlir::FloatAttr>(value).getValue().bitcastToAPInt()
            : cast<mlir::IntegerAttr>(value).getValue();
    llvm::StoreIntToMemory(
        bits, reinterpret_cast<uint8_t *>(&bytes[index * width]), width);
  }
  if (sema::isBasicKind(array->elem, sema::BasicKind::Uint8))
    return mlir::StringAttr::get(scalar.getContext(), bytes);
  return mlir::DenseArrayAttr::get(scalar.getContext(), scalar, array->length,
                                   llvm::ArrayRef(bytes.data(), bytes.size()));
}

Attribute StaticData::buildElements(llvm::ArrayRef<Element> elements,
                                    GoType type, Fixup &where) {
  Attribute zero = go::ZeroAttr::get(function.builder.getContext());
  llvm::SmallVector<Attribute> values;
  for (const Element &element : elements) {
    if (element.isBlank) {
      if (!isStatic(element.value, element.type))
        fixups.push_back({.value = element.value});
      continue;
    }
    where.path.push_back(element.index);
    Attribute value = build(element.value, element.type, where);
    where.path.pop_back();
    if (value == zero)
      continue;
    if (std::ssize(values) <= element.index)
      values.resize(element.index + 1, zero);
    values[element.index] = value;
  }
  if (values.empty())
    return zero;
  if (const auto *array = type->as<sema::ArrayType>())
    if (Attribute packed = packNumbers(values, array))
      return packed;
  return function.builder.getArrayAttr(values);
}

Attribute StaticData::addVariable(GoType type, const CompositeLit *literal) {
  go::GlobalOp global = function.addData(type);
  Fixup where{global, type};
  global.setInitAttr(buildElements(elementsOf(literal, type), type, where));
  return symbolOf(global);
}

Attribute StaticData::build(const Expr *expr, GoType type, Fixup &where) {
  ModuleGen &module = function.module;
  mlir::MLIRContext *context = function.builder.getContext();
  Core core = classify(expr, type);
  switch (core.form) {
  case Form::Dynamic:
    where.value = expr;
    fixups.push_back(where);
    [[fallthrough]];
  case Form::Nil:
    return go::ZeroAttr::get(context);
  case Form::Constant:
    return module.types.translateConstant(*sema::constantOf(core.expr), type);
  case Form::Function:
    return symbolOf(function.functionFor(sema::funcInstanceOf(core.expr)));
  case Form::FunctionLiteral:
    return symbolOf(function.defineLiteral(cast<FuncLit>(core.expr)));
  case Form::VariableAddress:
    return symbolOf(
        module.globalFor(cast<sema::Var>(sema::objectOf(core.expr))));
  case Form::VariableCopy:
    return knownVariables.at(sema::objectOf(core.expr));
  case Form::Aggregate:
    return buildElements(elementsOf(cast<CompositeLit>(core.expr), type), type,
                         where);
  case Form::PointerLiteral:
    return addVariable(elementOf(type), cast<CompositeLit>(core.expr));
  case Form::SliceLiteral: {
    const auto *literal = cast<CompositeLit>(core.expr);
    return addVariable(function.backingArrayOf(literal, type), literal);
  }
  case Form::Bytes: {
    llvm::StringRef text = sema::constantOf(core.expr)->stringValue();
    go::GlobalOp bytes = function.addData(
        function.context.arrayOf(elementOf(type), std::ssize(text)));
    bytes.setInitAttr(mlir::StringAttr::get(context, text));
    return symbolOf(bytes);
  }
  case Form::Boxed: {
    GoType own = function.typeOf(core.expr);
    Attribute value = build(core.expr, own, where);
    mlir::Type dynamicType = function.translate(own);
    return go::BoxedAttr::get(context, dynamicType, value,
                              module.methodTable(own, type));
  }
  }
  llvm_unreachable("unknown form");
}

void StaticData::initialize(go::GlobalOp global, GoType type,
                            const Expr *expr) {
  Fixup where{global, type};
  global.setInitAttr(build(expr, type, where));
}

go::GlobalOp StaticData::addTable(GoType type,
                                  llvm::ArrayRef<Element> elements) {
  go::GlobalOp table = function.addData(type);
  Fixup where{table, type};
  table.setInitAttr(buildElements(elements, type, where));
  table.setConstant(true);
  return table;
}

} // namespace gomlir::irgen
