// Composite literals. A value that lives in memory is built where it will stay,
// and what is constant in a long literal is copied from a table.

#include "lib/IRGen/Prototype.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace gomlir::syntax;
using llvm::cast;
using llvm::dyn_cast;
using mlir::Value;

namespace gomlir::irgen {

/// Fewer static elements than this are cheaper to store than to copy.
static constexpr size_t minTableElements = 8;

llvm::SmallVector<Element> elementsOf(const CompositeLit *literal,
                                      GoType type) {
  const auto *structure = type->as<sema::StructType>();
  llvm::SmallVector<Element> elements;
  int64_t index = 0;
  for (const Expr *value : literal->elements) {
    if (const auto *pair = dyn_cast<KeyValueExpr>(value)) {
      index = structure ? sema::fieldIndexOf(pair)
                        : sema::constantOf(pair->key)
                              ->toInt()
                              .intValue(64)
                              .getSExtValue();
      value = pair->value;
    }
    if (structure)
      elements.push_back({index, structure->fields[index].type, value,
                          structure->fields[index].name.text.isBlank()});
    else
      elements.push_back({index, elementOf(type), value});
    ++index;
  }
  return elements;
}

GoType FunctionGen::backingArrayOf(const CompositeLit *literal,
                                   GoType sliceType) {
  int64_t length = 0;
  for (const Element &element : elementsOf(literal, sliceType))
    length = std::max(length, element.index + 1);
  return context.arrayOf(elementOf(sliceType), length);
}

const CompositeLit *FunctionGen::asLiteralInMemory(const Expr *expr,
                                                   GoType type) {
  const auto *literal = dyn_cast<CompositeLit>(unparen(expr));
  return literal && typeOf(literal)->underlying() == type->underlying() &&
                 module.layoutOf(type).livesInMemory
             ? literal
             : nullptr;
}

Place FunctionGen::partOf(Place aggregate, int64_t index) {
  if (aggregate.type->as<sema::StructType>())
    return fieldOf(aggregate, index);
  return Place::at(elementAddress(aggregate.handle, integer(index)),
                   elementOf(aggregate.type));
}

void FunctionGen::storeElements(llvm::ArrayRef<Element> elements,
                                Place zeroed) {
  for (const Element &element : elements) {
    hoist(element.value);
    const CompositeLit *inner = asLiteralInMemory(element.value, element.type);
    if (inner && !element.isBlank &&
        inner->elements.size() < minTableElements) {
      storeElements(elementsOf(inner, element.type),
                    partOf(zeroed, element.index));
      continue;
    }
    Value value = emitAs(element.value, element.type);
    if (!element.isBlank)
      store(value, partOf(zeroed, element.index).handle);
  }
}

/// A new variable that holds a struct or array literal.
Value FunctionGen::emitNewComposite(const CompositeLit *literal, GoType type,
                                    Name name) {
  llvm::SmallVector<Element> elements = elementsOf(literal, type);
  const auto *array = type->as<sema::ArrayType>();
  // A table that is mostly zeros would waste space.
  const bool suitsTable = array && elements.size() >= minTableElements &&
                          array->length <= 32 * std::ssize(elements);
  std::optional<Prototype> prototype =
      suitsTable ? Prototype::tryFor(*this, elements) : std::nullopt;
  StaticData repeated(*this, StaticData::Use::Repeated);
  StaticData &data = prototype ? prototype->data : repeated;
  llvm::SmallVector<Element> fixed;
  llvm::SmallVector<Element> computed;
  if (suitsTable)
    for (const Element &element : elements)
      (data.isStatic(element.value, element.type) ? fixed : computed)
          .push_back(element);

  bool hasTable = fixed.size() >= minTableElements;
  Value address = allocate(type, name);
  store(hasTable ? load(addressOf(data.addTable(type, fixed))) : zero(type),
        address);
  if (hasTable && prototype)
    countTo({integer(array->length), intType()}, newLabel("elements"),
            [&](Value index) {
              prototype->renew(
                  Place::at(elementAddress(address, index), array->elem));
            });
  storeElements(hasTable ? computed : elements, Place::at(address, type));
  return address;
}

/// A new variable that holds the value of `expr`.
Value FunctionGen::emitNew(const Expr *expr, GoType type, Name name) {
  if (const CompositeLit *literal = asLiteralInMemory(expr, type))
    return emitNewComposite(literal, type, name);
  return spill(emitAs(expr, type), name);
}

Value FunctionGen::emitStructValue(const CompositeLit *literal, GoType type) {
  llvm::ArrayRef<sema::Field> fields = type->as<sema::StructType>()->fields;
  Values values(fields.size());
  for (const Element &element : elementsOf(literal, type)) {
    Value value = evaluateAs(element.value, element.type);
    if (!element.isBlank)
      values[element.index] = value;
  }
  for (auto [value, field] : llvm::zip_equal(values, fields))
    if (!value)
      value = zero(field.type);
  return make<go::StructOp>(translate(type), values);
}

Value FunctionGen::emitMapLiteral(const CompositeLit *literal, GoType type,
                                  StaticData &data) {
  const auto *mapType = type->as<sema::MapType>();
  module.needDescriptor(type);
  Value map = make<go::MapMakeOp>(translate(type),
                                  integer(std::ssize(literal->elements)));

  auto getValue = [&](const Expr *entry) {
    return Element{0, mapType->elem, cast<KeyValueExpr>(entry)->value};
  };
  std::optional<Prototype> prototype =
      data.runsOnce() || literal->elements.size() < minTableElements
          ? std::nullopt
          : Prototype::tryFor(*this,
                              llvm::map_to_vector(literal->elements, getValue));
  StaticData &valueData = prototype ? prototype->data : data;

  llvm::SmallVector<Element> keys;
  llvm::SmallVector<Element> values;
  llvm::SmallVector<const Expr *> computed;
  for (const Expr *entry : literal->elements) {
    const auto *pair = cast<KeyValueExpr>(entry);
    if (data.isStatic(pair->key, mapType->key) &&
        valueData.isStatic(pair->value, mapType->elem)) {
      keys.push_back({std::ssize(keys), mapType->key, pair->key});
      values.push_back({std::ssize(values), mapType->elem, pair->value});
    } else {
      computed.push_back(entry);
    }
  }

  if (keys.size() < minTableElements) {
    computed.assign(literal->elements);
  } else {
    int64_t count = std::ssize(keys);
    Value keyTable =
        addressOf(data.addTable(context.arrayOf(mapType->key, count), keys));
    Value valueTable = addressOf(
        valueData.addTable(context.arrayOf(mapType->elem, count), values));
    countTo({integer(count), intType()}, newLabel("entries"), [&](Value index) {
      Value slot =
          make<go::MapSlotOp>(map, load(elementAddress(keyTable, index)));
      store(load(elementAddress(valueTable, index)), slot);
      if (prototype)
        prototype->renew(Place::at(slot, mapType->elem));
    });
  }

  for (const Expr *entry : computed) {
    const auto *pair = cast<KeyValueExpr>(entry);
    auto position = at(pair);
    hoist(pair);
    Value key = emitAs(pair->key, mapType->key);
    Value value = emitAs(pair->value, mapType->elem);
    store(value, make<go::MapSlotOp>(map, key));
  }
  return map;
}

Value FunctionGen::emitComposite(const CompositeLit *literal, GoType type) {
  if (type->as<sema::PointerType>()) {
    GoType base = elementOf(type);
    return retype(module.layoutOf(base).livesInMemory
                      ? emitNewComposite(literal, base)
                      : spill(emitComposite(literal, base)),
                  translate(type));
  }
  if (type->as<sema::MapType>()) {
    StaticData data(*this, StaticData::Use::Repeated);
    return emitMapLiteral(literal, type, data);
  }
  if (type->as<sema::SliceType>())
    return sliceWhole(emitNewComposite(literal, backingArrayOf(literal, type)),
                      type);
  if (literal->elements.empty())
    return zero(type);
  if (type->as<sema::StructType>())
    return emitStructValue(literal, type);
  return load(emitNewComposite(literal, type));
}

} // namespace gomlir::irgen
