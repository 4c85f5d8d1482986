// Each evaluation of a literal such as `[]*T{{1}, {2}}` makes new variables.
// For a long literal, code for each of them would take minutes to compile. So
// the literal is laid out once as static data, and loops copy that in depth.

#ifndef GOMLIR_LIB_IRGEN_PROTOTYPE_H
#define GOMLIR_LIB_IRGEN_PROTOTYPE_H

#include "lib/IRGen/StaticData.h"

#include "llvm/ADT/MapVector.h"

namespace gomlir::irgen {

class Prototype {
public:
  /// Nothing, unless it would spare the code of many of these elements.
  static std::optional<Prototype> tryFor(FunctionGen &function,
                                         llvm::ArrayRef<Element> elements);

  /// Gives a copy of an element of the table variables of its own.
  void renew(Place element) { renew(element, shape); }

  /// Tells which elements are in the prototype, and makes their table.
  StaticData data;

private:
  /// The parts of a value in which any element has a variable of its own.
  struct Shape {
    /// A field by its index, or else by its type: an element, what a pointer
    /// points to, or what an interface holds.
    using Part = std::pair<int64_t, GoType>;

    Shape &add(Part part);
    /// Keeps a new part only if `count` finds variables in it.
    size_t addIfUsed(Part part, llvm::function_ref<size_t(Shape &)> count);

    llvm::MapVector<Part, std::unique_ptr<Shape>> parts;
  };

  explicit Prototype(FunctionGen &function)
      : data(function, StaticData::Use::Prototype), function(function) {}

  /// Both give the number of variables that they found.
  size_t addTo(Shape &whole, const syntax::Expr *expr, GoType type);
  size_t addElementsTo(Shape &whole, const syntax::Expr *literal, GoType type);

  void renew(Place place, const Shape &whole);
  void renewPart(Place place, Shape::Part part, const Shape &inner);
  void renewElements(mlir::Value base, mlir::Value length, GoType type,
                     const Shape &inner);

  FunctionGen &function;
  Shape shape;
};

} // namespace gomlir::irgen

#endif // GOMLIR_LIB_IRGEN_PROTOTYPE_H
