// What Python holds of a module. A handle keeps its module's context alive, and
// raises rather than give out IR that is gone.

#ifndef GOMLIR_PYTHON_SRC_HANDLES_H
#define GOMLIR_PYTHON_SRC_HANDLES_H

#include "python/src/Lifetime.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Diagnostics.h"

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

namespace gomlir::python {

namespace nb = nanobind;

/// Declares a name for objects of a class that is written in Python, so that
/// signatures can say which.
#define GOMLIR_PYTHON_CLASS(Class, spelling)                                   \
  class Class : public nb::object {                                            \
    NB_OBJECT_DEFAULT(Class, object, spelling, bool)                           \
    Class(nb::object other) : object(std::move(other)) {}                      \
  }

GOMLIR_PYTHON_CLASS(AnyObject, "typing.Any");
GOMLIR_PYTHON_CLASS(PositionObject, "gomlir._diagnostics.Position | None");
GOMLIR_PYTHON_CLASS(DiagnosticObject, "gomlir._diagnostics.Diagnostic");

/// Imports a class from a module.
nb::object getClass(const char *module, const char *name);

[[noreturn]] void raiseError(PyObject *type, const llvm::Twine &message);
[[noreturn]] void raiseStale(llvm::StringRef what);

/// Bytes that are not UTF-8 become lone surrogates, as in file names.
nb::str toPython(llvm::StringRef text);
/// The inverse, which also takes `bytes`.
std::string toBytes(nb::handle text);

PositionObject toPython(mlir::Location location);
DiagnosticObject toPython(const mlir::Diagnostic &diagnostic);

struct AnalysisCache;

/// A module with a context of its own, since a context binds the names of
/// types.
class ModuleState {
public:
  ModuleState();
  ModuleState(const ModuleState &) = delete;
  ModuleState &operator=(const ModuleState &) = delete;
  ~ModuleState();

  mlir::MLIRContext *getContext() const { return context.get(); }
  bool hasCrashed() const { return crashed; }

  /// Runs MLIR's code as `runGuarded` does. Raises if that crashes, fails or
  /// reports an error, and returns its other diagnostics.
  std::vector<DiagnosticObject>
  attempt(llvm::function_ref<llvm::LogicalResult()> work);
  /// The same for code that cannot fail. Diagnostics are dropped.
  void perform(llvm::function_ref<void()> work);
  void verify();

  /// Whatever changes the IR calls this first.
  void willChange() { analyses = nullptr; }

  mlir::ModuleOp module;
  std::shared_ptr<AnalysisCache> analyses;

private:
  std::unique_ptr<mlir::MLIRContext> context;
  std::vector<mlir::Diagnostic> diagnostics;
  bool crashed = false;
};

using State = std::shared_ptr<ModuleState>;

/// For an op, a block or a value, and for a type or an attribute, which last as
/// long as their context.
template <typename Item>
class Handle {
public:
  Handle(State state, Item item) : state(std::move(state)), item(item) {
    if constexpr (requires { Lifetime::of(item); })
      lifetime = item ? Lifetime::of(item) : nullptr;
  }

  /// A pass that fails may leave an operand or a successor null.
  bool isValid() const {
    return item && !state->hasCrashed() && !(lifetime && lifetime->hasEnded());
  }

  Item get() const {
    if (!isValid())
      raiseStale(state->hasCrashed() ? "the compiler crashed on this module"
                 : std::is_same_v<Item, mlir::Block *> ? "the block was erased"
                 : std::is_same_v<Item, mlir::Value>   ? "the value was erased"
                                                       : "the op was erased");
    return item;
  }
  /// For use together with the IR of `other`.
  Item getFor(const State &other) const {
    if (state != other)
      raiseError(PyExc_ValueError, "the argument belongs to another module");
    return get();
  }

  const State &getState() const { return state; }

  bool operator==(const Handle &) const = default;
  Py_hash_t hash() const {
    return llvm::DenseMapInfo<Item>::getHashValue(item);
  }

private:
  State state;
  std::shared_ptr<Lifetime> lifetime;
  Item item;
};

using OperationHandle = Handle<mlir::Operation *>;
using BlockHandle = Handle<mlir::Block *>;
using ValueHandle = Handle<mlir::Value>;
using TypeHandle = Handle<mlir::Type>;
using AttributeHandle = Handle<mlir::Attribute>;

struct RegionHandle {
  mlir::Region &get() const { return owner.get()->getRegion(index); }
  bool isValid() const { return owner.isValid(); }
  bool operator==(const RegionHandle &) const = default;
  Py_hash_t hash() const { return owner.hash() + index; }

  OperationHandle owner;
  unsigned index;
};

struct ModuleHandle {
  OperationHandle getOp() const { return {state, state->module}; }

  State state;
};

template <typename Item, typename Range>
std::vector<Handle<Item>> wrapAll(const State &state, Range &&range) {
  std::vector<Handle<Item>> handles;
  for (Item item : range)
    handles.emplace_back(state, item);
  return handles;
}

template <typename Item>
std::optional<Handle<Item>> wrapIfPresent(const State &state, Item item) {
  return item ? std::optional(Handle<Item>(state, item)) : std::nullopt;
}

template <typename Item>
llvm::SmallVector<Item> unwrapAll(const State &state,
                                  const std::vector<Handle<Item>> &handles) {
  return llvm::map_to_vector(
      handles, [&](const Handle<Item> &each) { return each.getFor(state); });
}

/// A type, or its text.
using TypeLike = std::variant<TypeHandle, std::string>;
mlir::Type toType(const State &state, const TypeLike &type);

template <typename Printable>
std::string toString(Printable printable) {
  std::string text;
  llvm::raw_string_ostream(text) << printable;
  return text;
}

} // namespace gomlir::python

#endif // GOMLIR_PYTHON_SRC_HANDLES_H
