// Composite literals.

#include "lib/Check/Checker.h"

#include <unordered_set>

namespace gomlir::sema {

using syntax::KeyValueExpr;

static constexpr Diagnostic<> mixedElements{
    "mixture of field:value and value elements in struct literal"};

Operand Checker::checkCompositeLit(const syntax::CompositeLit *lit,
                                   const Type *elided) {
  static constexpr Diagnostic<> missingType{
      "missing type in composite literal"};
  static constexpr Diagnostic<const Type *> badType{
      "invalid composite literal type {0}"};
  if (const auto *array =
          llvm::dyn_cast_if_present<syntax::ArrayType>(lit->type);
      array && !array->length) {
    const Type *elem = checkVarType(array->element);
    const Type *type =
        context.arrayOf(elem, checkIndexedElements(lit->elements, elem, {}));
    record({.mode = Mode::TypeExpr, .type = type, .expr = array});
    return Operand::ofValue(type);
  }
  if (!lit->type && !elided) {
    useElements(lit->elements);
    return fail(lit, missingType);
  }

  const Type *type = lit->type ? checkType(lit->type) : elided;
  // An importer wants no more than the type of a variable's initialiser.
  if (isImported() && env.isInDeclaration)
    return Operand::ofValue(type);
  const Type *base = type;
  if (const auto *pointer =
          llvm::dyn_cast_if_present<PointerType>(coreType(type));
      pointer && !lit->type)
    base = pointer->elem;
  const Type *core = coreType(base);
  if (const auto *structure = llvm::dyn_cast_if_present<StructType>(core)) {
    if (!lit->elements.empty() && isa<KeyValueExpr>(lit->elements.front()))
      checkKeyedFields(lit, base, structure);
    else if (!lit->elements.empty())
      checkPositionalFields(lit, base, structure);
  } else if (const auto *array = llvm::dyn_cast_if_present<ArrayType>(core)) {
    checkIndexedElements(lit->elements, array->elem, array->length);
  } else if (const auto *slice = llvm::dyn_cast_if_present<SliceType>(core)) {
    checkIndexedElements(lit->elements, slice->elem, {});
  } else if (const auto *map = llvm::dyn_cast_if_present<MapType>(core)) {
    checkMapElements(lit->elements, map);
  } else {
    useElements(lit->elements);
    return core && isInvalid(core) ? Operand() : fail(lit, badType, type);
  }
  return Operand::ofValue(type);
}

/// Keys are left alone, since they may be the names of fields.
void Checker::useElements(ExprList elements) {
  for (const Expr *element : elements) {
    if (const auto *keyed = dyn_cast<KeyValueExpr>(element))
      element = keyed->value;
    if (isa<syntax::CompositeLit>(element))
      evaluate(element, invalidType());
    else
      use(element);
  }
}

Operand Checker::checkElement(const Expr *expr, const Type *type,
                              StringRef what) {
  Operand x =
      isa<syntax::CompositeLit>(expr) ? evaluate(expr, type) : checkExpr(expr);
  return assign(x, type, what) ? x : Operand();
}

void Checker::checkKeyedFields(const syntax::CompositeLit *lit,
                               const Type *type, const StructType *structure) {
  static constexpr Diagnostic<ExprText> notName{
      "invalid field name {0} in struct literal"};
  static constexpr Diagnostic<Name, const Type *> unknown{
      "unknown field {0} in struct literal of type {1}"};
  static constexpr Diagnostic<Name> duplicate{
      "duplicate field name {0} in struct literal"};
  llvm::SmallBitVector seen(structure->fields.size());
  for (const Expr *element : lit->elements) {
    const auto *keyed = dyn_cast<KeyValueExpr>(element);
    if (!keyed) {
      error(element, mixedElements);
      continue;
    }
    Operand x = checkExpr(keyed->value);
    const auto *key = dyn_cast<Ident>(keyed->key);
    if (!key) {
      error(keyed, notName, keyed->key);
      continue;
    }
    const Field *field =
        llvm::find_if(structure->fields, [&](const Field &each) {
          return each.name == memberNameOf(key);
        });
    if (field == structure->fields.end() || key->name.isBlank()) {
      error(key, unknown, key->name, type);
      continue;
    }
    unsigned index = field - structure->fields.begin();
    annotate(key).fieldIndex = index;
    assign(x, field->type, "struct literal");
    if (seen.test(index))
      error(key, duplicate, key->name);
    seen.set(index);
  }
}

void Checker::checkPositionalFields(const syntax::CompositeLit *lit,
                                    const Type *type,
                                    const StructType *structure) {
  static constexpr Diagnostic<StringRef, const Type *> wrongCount{
      "too {0} values in struct literal of type {1}"};
  static constexpr Diagnostic<Name, const Type *> unexported{
      "implicit assignment to unexported field {0} in struct literal of type "
      "{1}"};
  for (auto [index, element] : llvm::enumerate(lit->elements)) {
    if (isa<KeyValueExpr>(element)) {
      error(element, mixedElements);
      continue;
    }
    Operand x = checkExpr(element);
    if (index >= structure->fields.size()) {
      error(element, wrongCount, "many", type);
      return useElements(lit->elements.drop_front(index + 1));
    }
    const Field &field = structure->fields[index];
    if (!field.name.isExported() && field.name.package != env.file->package)
      error(element, unexported, field.name.text, type);
    else
      assign(x, field.type, "struct literal");
  }
  if (lit->elements.size() < structure->fields.size())
    error(lit->rbrace, wrongCount, "few", type);
}

/// Returns the length that the elements need.
int64_t Checker::checkIndexedElements(ExprList elements, const Type *elem,
                                      std::optional<uint64_t> length) {
  static constexpr Diagnostic<ExprText> notConstant{
      "index {0} must be integer constant"};
  static constexpr Diagnostic<uint64_t, uint64_t> outOfBounds{
      "index {0} is out of bounds (>= {1})"};
  static constexpr Diagnostic<uint64_t> duplicate{
      "duplicate index {0} in array or slice literal"};
  bool hasKeys = llvm::any_of(elements, llvm::IsaPred<KeyValueExpr>);
  uint64_t limit = length.value_or(std::numeric_limits<int64_t>::max());
  std::unordered_set<uint64_t> seen;
  uint64_t next = 0, end = 0;
  for (const Expr *element : elements) {
    const Expr *value = element;
    bool isPlaced = next < limit;
    if (const auto *keyed = dyn_cast<KeyValueExpr>(element)) {
      value = keyed->value;
      size_t errors = diags.getErrorCount();
      std::optional<int64_t> index = checkIndex(keyed->key, limit);
      if (!index && errors == diags.getErrorCount() &&
          modeOf(keyed->key) > Mode::Constant)
        error(keyed, notConstant, keyed->key);
      isPlaced = index.has_value();
      next = index.value_or(next);
    } else if (!isPlaced) {
      error(element, outOfBounds, next, limit);
    }
    if (isPlaced && hasKeys && !seen.insert(next).second)
      error(element, duplicate, next);
    end = std::max(end, ++next);
    checkElement(value, elem, "array or slice literal");
  }
  return int64_t(std::min(end, limit));
}

void Checker::checkMapElements(ExprList elements, const MapType *map) {
  static constexpr Diagnostic<> missingKey{"missing key in map literal"};
  static constexpr Diagnostic<ExprText> duplicate{
      "duplicate key {0} in map literal"};
  static constexpr Diagnostic<> previous{"previous key"};
  ConstantSet seen;
  for (const Expr *element : elements) {
    const auto *keyed = dyn_cast<KeyValueExpr>(element);
    if (!keyed) {
      error(element, missingKey);
      continue;
    }
    if (Operand key = checkElement(keyed->key, map->key, "map literal");
        key.isConstant())
      if (const Expr *earlier = seen.insert(key))
        error(key, duplicate, key.expr).note(Place(earlier).pos, previous);
    checkElement(keyed->value, map->elem, "map literal");
  }
}

} // namespace gomlir::sema
