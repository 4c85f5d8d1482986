#include "lib/IRGen/Prototype.h"

using namespace gomlir::syntax;
using mlir::Value;

namespace gomlir::irgen {

std::optional<Prototype> Prototype::tryFor(FunctionGen &function,
                                           llvm::ArrayRef<Element> elements) {
  // Fewer are worth their code, as some may then stay on the stack.
  constexpr size_t minVariables = 256;
  Prototype prototype(function);
  StaticData table(function, StaticData::Use::Repeated);
  size_t variables = 0;
  int64_t gain = 0;
  for (const Element &element : elements) {
    if (prototype.data.isStatic(element.value, element.type)) {
      variables +=
          prototype.addTo(prototype.shape, element.value, element.type);
      ++gain;
    }
    gain -= table.isStatic(element.value, element.type) ? 1 : 0;
  }
  if (variables < minVariables || gain <= 0)
    return std::nullopt;
  return prototype;
}

Prototype::Shape &Prototype::Shape::add(Part part) {
  std::unique_ptr<Shape> &inner = parts[part];
  if (!inner)
    inner = std::make_unique<Shape>();
  return *inner;
}

size_t Prototype::Shape::addIfUsed(Part part,
                                   llvm::function_ref<size_t(Shape &)> count) {
  const bool isNew = !parts.contains(part);
  const size_t variables = count(add(part));
  if (isNew && variables == 0)
    parts.pop_back();
  return variables;
}

size_t Prototype::addElementsTo(Shape &whole, const Expr *literal,
                                GoType type) {
  const bool isStruct = type->as<sema::StructType>();
  size_t count = 0;
  for (const Element &element :
       elementsOf(llvm::cast<CompositeLit>(literal), type))
    if (!element.isBlank)
      count += whole.addIfUsed(
          {isStruct ? element.index : 0, element.type}, [&](Shape &inner) {
            return addTo(inner, element.value, element.type);
          });
  return count;
}

size_t Prototype::addTo(Shape &whole, const Expr *expr, GoType type) {
  using enum StaticData::Form;
  const StaticData::Core core = data.classify(expr, type);
  switch (core.form) {
  case Aggregate:
    return addElementsTo(whole, core.expr, type);
  case PointerLiteral:
    return 1 + addElementsTo(whole.add({0, elementOf(type)}), core.expr,
                             elementOf(type));
  case Bytes:
    whole.add({0, elementOf(type)});
    return 1;
  case SliceLiteral:
    whole.add({0, elementOf(type)});
    return 1 + addElementsTo(whole, core.expr, type);
  case Boxed: {
    GoType held = function.typeOf(core.expr);
    return whole.addIfUsed(
        {0, held}, [&](Shape &inner) { return addTo(inner, core.expr, held); });
  }
  default:
    return 0;
  }
}

void Prototype::renewElements(Value base, Value length, GoType type,
                              const Shape &inner) {
  if (inner.parts.empty())
    return;
  function.countTo(
      {length, function.intType()}, function.newLabel("copies"),
      [&](Value index) {
        renew(Place::at(function.elementAddress(base, index), type), inner);
      });
}

void Prototype::renewPart(Place place, Shape::Part part, const Shape &inner) {
  auto [index, type] = part;
  if (place.type->as<sema::StructType>())
    return renew(function.fieldOf(place, index), inner);
  if (const auto *array = place.type->as<sema::ArrayType>())
    return renewElements(place.handle, function.integer(array->length), type,
                         inner);

  const Operand old{function.read(place), place.type};
  if (sema::isInterface(old.type))
    return function.ifThen(function.holds(old, type), [&] {
      Place copy =
          Place::at(function.spill(function.heldValue(old, type)), type);
      renew(copy, inner);
      function.store(function.convert({function.read(copy), type}, old.type),
                     place.handle);
    });

  auto isNil = function.make<go::IfOp>(mlir::TypeRange(),
                                       function.make<go::IsNilOp>(old.value));
  function.fill(isNil.getThenRegion(), [] {});
  function.fill(isNil.getElseRegion(), [&] {
    Value copy;
    if (old.type->as<sema::SliceType>()) {
      Value length = function.make<go::LenOp>(old.value);
      copy =
          function.make<go::SliceMakeOp>(old.value.getType(), length, length);
      function.make<go::CopyOp>(copy, old.value);
      renewElements(copy, length, type, inner);
    } else {
      copy = function.spill(function.read(function.dereference(old)));
      renew(Place::at(copy, type), inner);
    }
    function.store(function.retype(copy, old.value.getType()), place.handle);
  });
}

void Prototype::renew(Place place, const Shape &whole) {
  for (const auto &[part, inner] : whole.parts)
    renewPart(place, part, *inner);
}

} // namespace gomlir::irgen
