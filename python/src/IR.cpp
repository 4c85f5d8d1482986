// Ops, values, blocks and regions.

#include "python/src/Bindings.h"

#include "mlir/IR/AsmState.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace nanobind::literals;

namespace gomlir::python {

GOMLIR_PYTHON_CLASS(AttributesObject, "gomlir._attributes.Attributes");
GOMLIR_PYTHON_CLASS(ErrorObject, "gomlir._diagnostics.DiagnosticError");

static constexpr const char *isValidDoc =
    "False once it is erased, after which using it raises StaleHandleError.";

RegisteredOperationName requireOpName(const std::string &name,
                                      MLIRContext *context) {
  auto known = RegisteredOperationName::lookup(name, context);
  if (!known)
    raiseError(PyExc_ValueError, "there is no op called '" + name + "'");
  return *known;
}

Operation *requireInBlock(Operation *op) {
  if (!op->getBlock())
    raiseError(PyExc_ValueError, "the module's own op is in no block");
  return op;
}

static StringAttr getSymbol(Operation *op) {
  return op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
}

/// Such as `go.func @main.f at main.go:3:6`.
static std::string describe(Operation *op) {
  std::string text = op->getName().getStringRef().str();
  if (StringAttr symbol = getSymbol(op))
    text += " @" + symbol.str();
  if (PositionObject position = toPython(op->getLoc()); !position.is_none())
    text += " at " + toBytes(nb::str(nb::handle(position)));
  return text;
}

/// What the function around it calls a value or a block.
template <typename Item>
static std::string getName(const Handle<Item> &handle) {
  Item item = handle.get();
  std::string name;
  handle.getState()->perform([&] {
    Operation *scope = nullptr;
    if constexpr (std::is_pointer_v<Item>)
      scope = item->getParentOp();
    else
      scope = item.getParentBlock()->getParentOp();
    while (!scope->hasTrait<OpTrait::IsIsolatedFromAbove>())
      scope = scope->getParentOp();
    AsmState state(scope, OpPrintingFlags().useLocalScope());
    llvm::raw_string_ostream os(name);
    if constexpr (std::is_pointer_v<Item>)
      item->printAsOperand(os, state);
    else
      item.printAsOperand(os, state);
  });
  return name;
}

static nb::typed<nb::iterator, OperationHandle>
walk(const OperationHandle &handle, const nb::args &arguments) {
  llvm::StringSet<> names;
  for (nb::handle argument : arguments) {
    std::string name = toBytes(argument);
    requireOpName(name, handle.get()->getContext());
    names.insert(name);
  }
  Operation *root = handle.get();
  std::vector<Operation *> ops;
  handle.getState()->perform([&] {
    root->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (op != root &&
          (names.empty() || names.contains(op->getName().getStringRef())))
        ops.push_back(op);
    });
  });
  return nb::iter(getClass("builtins", "filter")(
      getClass("operator", "attrgetter")("is_valid"),
      wrapAll<Operation *>(handle.getState(), ops)));
}

/// An op outside `root` that would be left dangling if that were erased.
static Operation *findOutsideUser(const OperationHandle &handle,
                                  bool countsResults) {
  Operation *root = handle.get();
  Operation *found = nullptr;
  auto check = [&](auto &&used) {
    for (Operation *user : used.getUsers())
      if (!root->isAncestor(user))
        found = user;
  };
  if (countsResults)
    check(*root);
  if (root->getNumRegions() != 0)
    handle.getState()->perform([&] {
      root->walk([&](Block *block) {
        check(*block);
        llvm::for_each(block->getArguments(), check);
        llvm::for_each(*block, check);
      });
    });
  return found;
}

static void requireUnused(const OperationHandle &handle, bool countsResults) {
  if (Operation *user = findOutsideUser(handle, countsResults))
    raiseError(PyExc_ValueError, "cannot erase " + describe(handle.get()) +
                                     ": it is still used by " + describe(user));
}

static void erase(const OperationHandle &handle) {
  Operation *op = requireInBlock(handle.get());
  requireUnused(handle, /*countsResults=*/true);
  handle.getState()->willChange();
  auto destroy = [&] {
    op->dropAllReferences();
    op->erase();
  };
  if (op->getNumRegions() == 0)
    destroy();
  else
    handle.getState()->perform(destroy);
}

using Replacement =
    std::variant<OperationHandle, ValueHandle, std::vector<ValueHandle>>;

static void replace(const OperationHandle &handle,
                    const Replacement &replacement) {
  Operation *op = requireInBlock(handle.get());
  const State &state = handle.getState();
  SmallVector<Value> values;
  if (const auto *other = std::get_if<OperationHandle>(&replacement))
    llvm::append_range(values, other->getFor(state)->getResults());
  else if (const auto *value = std::get_if<ValueHandle>(&replacement))
    values.push_back(value->getFor(state));
  else
    values = unwrapAll(state, std::get<std::vector<ValueHandle>>(replacement));

  if (values.size() != op->getNumResults())
    raiseError(PyExc_ValueError,
               llvm::formatv("{0} has {1} results, and the replacement {2}",
                             describe(op), op->getNumResults(), values.size()));
  for (Value value : values) {
    Operation *source = value.getDefiningOp();
    if (op->isAncestor(source ? source
                              : value.getParentBlock()->getParentOp()) ||
        llvm::is_contained(op->getUsers(), source))
      raiseError(PyExc_ValueError,
                 "the replacement depends on " + describe(op));
  }
  requireUnused(handle, /*countsResults=*/false);
  op->replaceAllUsesWith(values);
  erase(handle);
}

static auto makeMover(void (Operation::*move)(Operation *)) {
  return [move](const OperationHandle &self, const OperationHandle &other) {
    Operation *op = requireInBlock(self.get());
    Operation *anchor = requireInBlock(other.getFor(self.getState()));
    if (op->isAncestor(anchor))
      raiseError(PyExc_ValueError, "cannot move an op into or beside itself");
    self.getState()->willChange();
    (op->*move)(anchor);
  };
}

/// Makes a property of a function that gives an op or null.
static auto related(Operation *(*find)(Operation *)) {
  return [find](const OperationHandle &self) {
    return wrapIfPresent(self.getState(), find(self.get()));
  };
}

static void bindStructure(nb::class_<OperationHandle> &operation) {
  using Self = const OperationHandle &;
  operation.def_prop_ro("is_valid", &OperationHandle::isValid, isValidDoc)
      .def_prop_ro(
          "name",
          [](Self self) { return self.get()->getName().getStringRef().str(); },
          "Such as `go.chan.send`.")
      .def_prop_ro(
          "symbol",
          [](Self self) -> std::optional<nb::str> {
            if (StringAttr symbol = getSymbol(self.get()))
              return toPython(symbol.strref());
            return std::nullopt;
          },
          "The name that it declares, such as `main.main`.")
      .def_prop_ro(
          "position", [](Self self) { return toPython(self.get()->getLoc()); },
          "Where its Go source is.")
      .def_prop_ro(
          "operands",
          [](Self self) {
            return wrapAll<Value>(self.getState(), self.get()->getOperands());
          },
          "The values that it uses. `set_operand` changes one.")
      .def_prop_ro(
          "results",
          [](Self self) {
            return wrapAll<Value>(self.getState(), self.get()->getResults());
          },
          "The values that it defines.")
      .def_prop_ro(
          "result",
          [](Self self) {
            if (self.get()->getNumResults() != 1)
              raiseError(PyExc_ValueError,
                         describe(self.get()) +
                             " does not have exactly one result");
            return ValueHandle(self.getState(), self.get()->getResult(0));
          },
          "Its only result.")
      .def_prop_ro(
          "attributes",
          [](Self self) -> AttributesObject {
            self.get();
            return getClass("gomlir._attributes",
                            "Attributes")(OperationHandle(self));
          },
          "Its attributes, as a mapping that can be changed.")
      .def_prop_ro(
          "regions",
          [](Self self) {
            std::vector<RegionHandle> regions;
            for (unsigned index : llvm::seq(self.get()->getNumRegions()))
              regions.push_back({self, index});
            return regions;
          },
          "Its bodies, such as the two branches of a `go.if`.")
      .def_prop_ro(
          "successors",
          [](Self self) {
            return wrapAll<Block *>(self.getState(),
                                    self.get()->getSuccessors());
          },
          "The blocks that it may branch to.")
      .def_prop_ro(
          "block",
          [](Self self) {
            return wrapIfPresent(self.getState(), self.get()->getBlock());
          },
          "The block that it is in.")
      .def_prop_ro("parent",
                   related([](Operation *op) { return op->getParentOp(); }),
                   "The op that it is in.")
      .def_prop_ro("function", related([](Operation *op) -> Operation * {
                     return op->getParentOfType<FunctionOpInterface>();
                   }),
                   "The function that it is in.")
      .def_prop_ro("previous", related([](Operation *op) {
                     return op->getBlock() ? op->getPrevNode() : nullptr;
                   }),
                   "The op before it in its block.")
      .def_prop_ro("next", related([](Operation *op) {
                     return op->getBlock() ? op->getNextNode() : nullptr;
                   }),
                   "The op after it in its block.")
      .def("walk", walk,
           nb::sig("def walk(self, *names: str) -> "
                   "collections.abc.Iterator[Operation]"),
           "Yield the ops within it, or those with these names, in the order "
           "of their text.\n\n"
           "The IR may change meanwhile: ops that are erased are skipped, and "
           "new ones are not visited.");
}

static void bindEditing(nb::class_<OperationHandle> &operation) {
  using Self = const OperationHandle &;
  operation
      .def("erase", erase,
           "Remove it and all within it. Nothing may still use its results.")
      .def("replace_with", replace, "replacement"_a,
           "Make its users use these values, or the results of this op, and "
           "erase it.")
      .def("move_before", makeMover(&Operation::moveBefore), "other"_a,
           "Move it to just before another op.")
      .def("move_after", makeMover(&Operation::moveAfter), "other"_a,
           "Move it to just after another op.")
      .def(
          "set_operand",
          [](Self self, int64_t index, const ValueHandle &value) {
            int64_t count = self.get()->getNumOperands();
            if (index < -count || index >= count)
              raiseError(PyExc_IndexError, "operand index out of range");
            self.getState()->willChange();
            self.get()->setOperand((index + count) % count,
                                   value.getFor(self.getState()));
          },
          "index"_a, "value"_a, "Change one operand.")
      .def("_get_attribute",
           [](Self self, nb::str name) -> AnyObject {
             return getAttribute(self, toBytes(name));
           })
      .def(
          "_set_attribute",
          [](Self self, nb::str name, nb::handle value) {
            setAttribute(self, toBytes(name), value);
          },
          "name"_a, "value"_a.none())
      .def(
          "_remove_attribute",
          [](Self self, nb::str name) { removeAttribute(self, toBytes(name)); })
      .def("_list_attributes", [](Self self) {
        std::vector<nb::str> names;
        for (NamedAttribute attribute : self.get()->getAttrDictionary())
          names.push_back(toPython(attribute.getName().strref()));
        return names;
      });
}

static void bindPrinting(nb::class_<OperationHandle> &operation) {
  using Self = const OperationHandle &;
  operation
      .def(
          "error",
          [](Self self, nb::str message) -> ErrorObject {
            nb::object diagnostic =
                getClass("gomlir._diagnostics",
                         "Diagnostic")(message, toPython(self.get()->getLoc()));
            return getClass("gomlir._diagnostics",
                            "DiagnosticError")(nb::make_tuple(diagnostic));
          },
          "message"_a, "Make an error at its position, for a pass to raise.")
      .def("__str__",
           [](Self self) {
             Operation *op = self.get();
             std::string text;
             self.getState()->perform([&] {
               // The scope decides the names of values.
               Operation *scope = op;
               while (!scope->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
                      !isa<ModuleOp>(scope->getParentOp()))
                 scope = scope->getParentOp();
               AsmState state(scope, OpPrintingFlags().useLocalScope());
               llvm::raw_string_ostream os(text);
               op->print(os, state);
             });
             return toPython(text);
           })
      .def("__repr__", [](Self self) {
        return toPython("<Operation " +
                        (self.isValid() ? describe(self.get()) : "(erased)") +
                        ">");
      });
}

static void bindValue(nb::module_ &core) {
  using Self = const ValueHandle &;
  bindHandle<ValueHandle>(core, "Value",
                          "A result of an op, or an argument of a block.")
      .def_prop_ro("is_valid", &ValueHandle::isValid, isValidDoc)
      .def_prop_ro(
          "type",
          [](Self self) {
            return TypeHandle(self.getState(), self.get().getType());
          },
          "Its type.")
      .def_prop_ro(
          "definition",
          [](Self self) {
            return wrapIfPresent(self.getState(), self.get().getDefiningOp());
          },
          "The op whose result it is.")
      .def_prop_ro(
          "block",
          [](Self self) {
            return BlockHandle(self.getState(), self.get().getParentBlock());
          },
          "The block in which it is defined.")
      .def_prop_ro(
          "index",
          [](Self self) {
            auto result = dyn_cast<OpResult>(self.get());
            return result ? result.getResultNumber()
                          : cast<BlockArgument>(self.get()).getArgNumber();
          },
          "Its place among the results or the arguments.")
      .def_prop_ro(
          "position", [](Self self) { return toPython(self.get().getLoc()); },
          "Where its Go source is.")
      .def_prop_ro(
          "users",
          [](Self self) {
            auto users = self.get().getUsers();
            return wrapAll<Operation *>(
                self.getState(),
                SetVector<Operation *>(users.begin(), users.end()));
          },
          "The ops that use it, in no particular order.")
      .def(
          "replace_uses",
          [](Self self, const ValueHandle &other) {
            Value replacement = other.getFor(self.getState());
            self.getState()->willChange();
            if (self.get() != replacement)
              self.get().replaceAllUsesExcept(replacement,
                                              replacement.getDefiningOp());
          },
          "replacement"_a,
          "Make its users use another value, but for the op that defines that.")
      .def("__str__", getName<Value>)
      .def("__repr__", [](Self self) {
        if (!self.isValid())
          return toPython("<Value (erased)>");
        return toPython("<Value " + getName(self) + " : " +
                        toString(self.get().getType()) + ">");
      });
}

static ValueHandle addArgument(const BlockHandle &self, const TypeLike &like) {
  Type type = toType(self.getState(), like);
  self.getState()->willChange();
  return {self.getState(),
          self.get()->addArgument(type, self.get()->getParentOp()->getLoc())};
}

static void bindBlock(nb::module_ &core) {
  using Self = const BlockHandle &;
  bindHandle<BlockHandle>(core, "Block", "Ops that run one after another.")
      .def_prop_ro("is_valid", &BlockHandle::isValid, isValidDoc)
      .def_prop_ro(
          "operations",
          [](Self self) {
            return wrapAll<Operation *>(self.getState(),
                                        llvm::make_pointer_range(*self.get()));
          },
          "Its ops, in order.")
      .def_prop_ro(
          "arguments",
          [](Self self) {
            return wrapAll<Value>(self.getState(), self.get()->getArguments());
          },
          "Those of a function's first block are its parameters.")
      .def_prop_ro(
          "parent",
          [](Self self) {
            return OperationHandle(self.getState(), self.get()->getParentOp());
          },
          "The op that it is in.")
      .def_prop_ro(
          "predecessors",
          [](Self self) {
            return wrapAll<Block *>(self.getState(),
                                    self.get()->getPredecessors());
          },
          "The blocks that may branch to it.")
      .def("add_argument", addArgument, "type"_a, "Add a last argument.")
      .def("__repr__", [](Self self) {
        return "<Block " + (self.isValid() ? getName(self) : "(erased)") + ">";
      });
}

static void bindRegion(nb::module_ &core) {
  using Self = const RegionHandle &;
  bindHandle<RegionHandle>(core, "Region", "The blocks of one body of an op.")
      .def_prop_ro("is_valid", &RegionHandle::isValid, isValidDoc)
      .def_prop_ro(
          "blocks",
          [](Self self) {
            return wrapAll<Block *>(self.owner.getState(),
                                    llvm::make_pointer_range(self.get()));
          },
          "Control enters at the first.")
      .def(
          "add_block",
          [](Self self) {
            self.owner.getState()->willChange();
            return BlockHandle(self.owner.getState(),
                               &self.get().emplaceBlock());
          },
          "Add an empty last block.")
      .def("__repr__", [](Self self) {
        if (!self.isValid())
          return toPython("<Region (erased)>");
        return toPython("<Region " + std::to_string(self.index) + " of " +
                        describe(self.owner.get()) + ">");
      });
}

void bindIR(nb::module_ &core) {
  nb::class_<OperationHandle> operation = bindHandle<OperationHandle>(
      core, "Operation", "An op of a module. A `Builder` makes new ones.");
  bindStructure(operation);
  bindEditing(operation);
  bindPrinting(operation);
  bindValue(core);
  bindBlock(core);
  bindRegion(core);
}

} // namespace gomlir::python
