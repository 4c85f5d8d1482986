// The parts of the extension module, and what they need of one another.

#ifndef GOMLIR_PYTHON_SRC_BINDINGS_H
#define GOMLIR_PYTHON_SRC_BINDINGS_H

#include "python/src/Handles.h"

namespace gomlir::python {

void bindIR(nb::module_ &core);
void bindAttributes(nb::module_ &core);
void bindBuilder(nb::module_ &core);
void bindAnalyses(nb::module_ &core);

/// An attribute of an op as a Python value.
nb::object getAttribute(const OperationHandle &op, llvm::StringRef name);
/// Converts `value` to the kind of attribute that the op needs, and sets it.
void setAttribute(const OperationHandle &op, llvm::StringRef name,
                  nb::handle value);
/// Removes an attribute, or gives it its default if it has one.
void removeAttribute(const OperationHandle &op, llvm::StringRef name);

/// Raises unless there is an op with this name.
mlir::RegisteredOperationName requireOpName(const std::string &name,
                                            mlir::MLIRContext *context);

/// Raises unless other ops can be put beside this one.
mlir::Operation *requireInBlock(mlir::Operation *op);

/// Binds a class whose objects are equal if they stand for the same thing.
template <typename Class>
nb::class_<Class> bindHandle(nb::module_ &core, const char *name,
                             const char *doc) {
  return nb::class_<Class>(core, name, doc)
      .def(
          "__eq__",
          [](const Class &self, nb::handle other) {
            return nb::isinstance<Class>(other) &&
                   self == nb::cast<const Class &>(other);
          },
          nb::arg("other").none(),
          nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def("__hash__", &Class::hash);
}

} // namespace gomlir::python

#endif // GOMLIR_PYTHON_SRC_BINDINGS_H
