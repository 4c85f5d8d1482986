// Types and attributes, and attributes as Python's own values.

#include "dialects/Go/IR/GoOps.h"
#include "python/src/Bindings.h"

#include "llvm/ADT/ScopeExit.h"

using namespace mlir;

namespace gomlir::python {
namespace {

/// The cases of an enumeration, which the IR stores as their numbers.
struct Enumeration {
  /// Empty for a number that is no case.
  StringRef (*getKeyword)(uint32_t number);
  uint32_t greatest;
};

} // namespace

template <typename Enum, uint32_t Greatest>
static constexpr Enumeration enumeration{
    [](uint32_t number) { return go::stringifyEnum(Enum(number)); }, Greatest};

static const Enumeration *findEnumeration(Operation *op, StringRef name) {
  if (name == "linkage" && isa<go::FuncOp, go::GlobalOp, go::MethodSetOp>(op))
    return &enumeration<go::Linkage, go::getMaxEnumValForLinkage()>;
  if (name == "predicate" && isa<go::CmpOp>(op))
    return &enumeration<go::Predicate, go::getMaxEnumValForPredicate()>;
  if (name == "kind" && isa<go::IntrinsicOp>(op))
    return &enumeration<go::Intrinsic, go::getMaxEnumValForIntrinsic()>;
  if (name == "kind" && isa<go::AtomicUpdateOp>(op))
    return &enumeration<go::AtomicKind, go::getMaxEnumValForAtomicKind()>;
  return nullptr;
}

/// The Go type of the value that an attribute holds, if it is a constant's.
static Type getConstantType(Operation *op, StringRef name) {
  if (name == "value" && isa<go::ConstantOp>(op) && op->getNumResults() == 1)
    return go::underlying(op->getResult(0).getType());
  if (auto type = op->getAttrOfType<TypeAttr>("type");
      type && name == "init" && isa<go::GlobalOp>(op))
    return go::underlying(type.getValue());
  return nullptr;
}

static nb::object getSymbolClass() {
  return getClass("gomlir._attributes", "Symbol");
}

static nb::object toValue(const State &state, Attribute attribute,
                          bool isUnsigned = false) {
  auto toTuple = [](auto &&elements, auto convert) {
    nb::list list;
    for (auto element : elements)
      list.append(convert(element));
    return nb::tuple(list);
  };
  return TypeSwitch<Attribute, nb::object>(attribute)
      .Case([](UnitAttr) { return nb::bool_(true); })
      .Case([](BoolAttr flag) { return nb::bool_(flag.getValue()); })
      .Case([&](IntegerAttr integer) {
        bool isSigned = !isUnsigned && !integer.getType().isUnsignedInteger();
        return nb::int_(
            toPython(llvm::toString(integer.getValue(), 10, isSigned)));
      })
      .Case([](FloatAttr real) { return nb::float_(real.getValueAsDouble()); })
      .Case([](StringAttr text) { return toPython(text.strref()); })
      .Case([](FlatSymbolRefAttr symbol) {
        return getSymbolClass()(toPython(symbol.getValue()));
      })
      .Case([&](TypeAttr type) {
        return nb::cast(TypeHandle(state, type.getValue()));
      })
      .Case([&](ArrayAttr array) {
        return toTuple(array,
                       [&](Attribute each) { return toValue(state, each); });
      })
      .Case<DenseBoolArrayAttr, DenseI8ArrayAttr, DenseI16ArrayAttr,
            DenseI32ArrayAttr, DenseI64ArrayAttr, DenseF32ArrayAttr,
            DenseF64ArrayAttr>([&](auto array) {
        return toTuple(array.asArrayRef(), std::identity());
      })
      .Case([&](DictionaryAttr entries) {
        nb::dict dict;
        for (NamedAttribute entry : entries)
          dict[toPython(entry.getName().strref())] =
              toValue(state, entry.getValue());
        return dict;
      })
      .Default([&](Attribute other) {
        return nb::cast(AttributeHandle(state, other));
      });
}

nb::object getAttribute(const OperationHandle &handle, StringRef name) {
  Operation *op = handle.get();
  Attribute attribute = op->getAttr(name);
  if (!attribute)
    raiseError(PyExc_KeyError, name);
  if (const Enumeration *cases = findEnumeration(op, name))
    if (auto number = dyn_cast<IntegerAttr>(attribute))
      return toPython(cases->getKeyword(number.getValue().getZExtValue()));
  Type type = getConstantType(op, name);
  return toValue(handle.getState(), attribute,
                 type && go::isInteger(type) && !go::isSigned(type));
}

/// Accepts what fits as a signed or as an unsigned number.
static APInt toInteger(nb::handle value, unsigned width) {
  std::string digits = toBytes(nb::str("{:d}").format(value));
  APInt number(APInt::getSufficientBitsNeeded(digits, 10) + 1, digits, 10);
  if (!number.isSignedIntN(width) &&
      (number.isNegative() || !number.isIntN(width)))
    raiseError(PyExc_OverflowError,
               digits + " does not fit in " + Twine(width) + " bits");
  return number.sextOrTrunc(width);
}

template <typename Element>
static Attribute toDenseArray(MLIRContext *context, nb::handle values) {
  SmallVector<Element> elements;
  for (nb::handle value : values) {
    if constexpr (std::is_floating_point_v<Element>) {
      elements.push_back(static_cast<double>(nb::float_(value)));
    } else {
      if (!nb::isinstance<nb::int_>(value))
        raiseError(PyExc_TypeError, "the elements must be integers");
      elements.push_back(toInteger(value, 8 * sizeof(Element)).getSExtValue());
    }
  }
  return mlir::detail::DenseArrayAttrImpl<Element>::get(context, elements);
}

static Attribute toAttribute(const State &state, nb::handle value,
                             Attribute model);

static Attribute toArray(const State &state, nb::handle values,
                         Attribute model) {
  MLIRContext *context = state->getContext();
  if (isa_and_present<DenseBoolArrayAttr>(model))
    return toDenseArray<bool>(context, values);
  if (isa_and_present<DenseI8ArrayAttr>(model))
    return toDenseArray<int8_t>(context, values);
  if (isa_and_present<DenseI16ArrayAttr>(model))
    return toDenseArray<int16_t>(context, values);
  if (isa_and_present<DenseI32ArrayAttr>(model))
    return toDenseArray<int32_t>(context, values);
  if (isa_and_present<DenseI64ArrayAttr>(model))
    return toDenseArray<int64_t>(context, values);
  if (isa_and_present<DenseF32ArrayAttr>(model))
    return toDenseArray<float>(context, values);
  if (isa_and_present<DenseF64ArrayAttr>(model))
    return toDenseArray<double>(context, values);

  ArrayRef<Attribute> models;
  if (auto array = dyn_cast_if_present<ArrayAttr>(model))
    models = array.getValue();
  SmallVector<Attribute> elements;
  for (nb::handle value : values) {
    size_t index = std::min(elements.size(), models.size() - 1);
    elements.push_back(
        toAttribute(state, value, models.empty() ? nullptr : models[index]));
  }
  return ArrayAttr::get(context, elements);
}

/// Where several kinds of attribute could hold `value`, takes that of `model`.
static Attribute toAttribute(const State &state, nb::handle value,
                             Attribute model) {
  // A list may contain itself.
  if (Py_EnterRecursiveCall(" while converting an attribute"))
    throw nb::python_error();
  llvm::scope_exit leave(Py_LeaveRecursiveCall);

  mlir::Builder builder(state->getContext());
  auto realModel = dyn_cast_if_present<FloatAttr>(model);
  if (nb::isinstance<AttributeHandle>(value))
    return nb::cast<AttributeHandle>(value).getFor(state);
  if (nb::isinstance<TypeHandle>(value))
    return TypeAttr::get(nb::cast<TypeHandle>(value).getFor(state));
  if (nb::isinstance<nb::bool_>(value)) {
    if (isa_and_present<UnitAttr>(model) && value.is(Py_True))
      return model;
    return builder.getBoolAttr(value.is(Py_True));
  }
  if (nb::isinstance<nb::float_>(value) ||
      (realModel && nb::isinstance<nb::int_>(value)))
    return builder.getFloatAttr(realModel ? realModel.getType()
                                          : builder.getF64Type(),
                                static_cast<double>(nb::float_(value)));
  if (nb::isinstance<nb::int_>(value)) {
    auto integer = dyn_cast_if_present<IntegerAttr>(model);
    if (!integer)
      integer = builder.getI64IntegerAttr(0);
    return builder.getIntegerAttr(
        integer.getType(), toInteger(value, integer.getValue().getBitWidth()));
  }
  if (nb::isinstance<nb::str>(value) || nb::isinstance<nb::bytes>(value)) {
    StringAttr text = builder.getStringAttr(toBytes(value));
    if (isa_and_present<SymbolRefAttr>(model) ||
        nb::isinstance(value, getSymbolClass()))
      return FlatSymbolRefAttr::get(text);
    return text;
  }
  if (nb::isinstance<nb::list>(value) || nb::isinstance<nb::tuple>(value))
    return toArray(state, value, model);
  if (nb::isinstance<nb::dict>(value)) {
    auto models = dyn_cast_if_present<DictionaryAttr>(model);
    NamedAttrList entries;
    for (auto [key, entry] : nb::borrow<nb::dict>(value)) {
      std::string name = toBytes(key);
      if (name.empty())
        raiseError(PyExc_ValueError, "a key of a dictionary cannot be empty");
      entries.set(
          name, toAttribute(state, entry, models ? models.get(name) : nullptr));
    }
    return entries.getDictionary(builder.getContext());
  }
  raiseError(PyExc_TypeError, "an attribute cannot hold an object of type " +
                                  toBytes(nb::type_name(value.type())));
}

static Attribute toCase(Operation *op, const Enumeration &cases,
                        StringRef keyword) {
  SmallVector<StringRef> keywords;
  for (uint32_t number = 0; number <= cases.greatest; ++number) {
    keywords.push_back(cases.getKeyword(number));
    if (keywords.back() == keyword)
      return mlir::Builder(op).getI32IntegerAttr(number);
  }
  raiseError(PyExc_ValueError,
             "'" + keyword + "' is none of " + llvm::join(keywords, ", "));
}

/// Attributes of the kinds that the op may want, the likeliest first.
static SmallVector<Attribute> getModels(Operation *op, StringRef name) {
  mlir::Builder builder(op);
  if (Type type = getConstantType(op, name)) {
    if (go::isInteger(type))
      return {builder.getZeroAttr(builder.getIntegerType(go::bitWidth(type)))};
    if (isa<FloatType>(type))
      return {builder.getZeroAttr(type)};
    if (auto complex = dyn_cast<ComplexType>(type))
      return {
          builder.getArrayAttr(builder.getZeroAttr(complex.getElementType()))};
  }
  // No constraint covers this one.
  if (name == "operandSegmentSizes" || name == "resultSegmentSizes")
    return {builder.getDenseI32ArrayAttr({})};
  return {op->getAttr(name),
          builder.getUnitAttr(),
          builder.getI32IntegerAttr(0),
          FlatSymbolRefAttr::get(builder.getStringAttr("f")),
          builder.getDenseBoolArrayAttr({}),
          builder.getDenseI32ArrayAttr({}),
          builder.getDenseI64ArrayAttr({})};
}

/// Why the op's definition forbids this attribute, or nothing.
static std::string findObjection(Operation *op, StringRef name,
                                 Attribute attribute) {
  std::string objection;
  ScopedDiagnosticHandler handler(op->getContext(), [&](Diagnostic &error) {
    objection = error.str();
    return success();
  });
  NamedAttrList attributes;
  attributes.set(name, attribute);
  (void)op->getName().verifyInherentAttrs(attributes,
                                          [&] { return op->emitOpError(); });
  return objection;
}

void setAttribute(const OperationHandle &handle, StringRef name,
                  nb::handle value) {
  Operation *op = handle.get();
  const State &state = handle.getState();
  if (name.empty())
    raiseError(PyExc_ValueError, "the name of an attribute cannot be empty");
  state->willChange();
  if (const Enumeration *cases = findEnumeration(op, name);
      cases && nb::isinstance<nb::str>(value))
    return op->setAttr(name, toCase(op, *cases, toBytes(value)));

  std::string objection;
  for (Attribute model : getModels(op, name)) {
    // A flag is false by being absent.
    if (isa_and_present<UnitAttr>(model) && value.is(Py_False) &&
        findObjection(op, name, model).empty()) {
      op->removeAttr(name);
      return;
    }
    Attribute attribute = toAttribute(state, value, model);
    objection = findObjection(op, name, attribute);
    if (objection.empty())
      return handle.get()->setAttr(name, attribute);
  }
  raiseError(PyExc_TypeError, objection);
}

void removeAttribute(const OperationHandle &handle, StringRef name) {
  Operation *op = handle.get();
  if (!op->getAttr(name))
    raiseError(PyExc_KeyError, name);
  handle.getState()->willChange();
  // Accessors assume that an attribute with a default is always there.
  OwningOpRef<Operation *> blank =
      Operation::create(OperationState(op->getLoc(), op->getName()));
  if (Attribute usual = blank->getAttr(name))
    op->setAttr(name, usual);
  else
    op->removeAttr(name);
}

template <typename Item>
static nb::class_<Handle<Item>>
bindPrintable(nb::module_ &core, const char *name, const char *doc) {
  return bindHandle<Handle<Item>>(core, name, doc)
      .def("__str__",
           [](const Handle<Item> &self) {
             return toPython(toString(self.get()));
           })
      .def("__repr__", [name](const Handle<Item> &self) {
        std::string text = self.isValid() ? toString(self.get()) : "(stale)";
        return toPython(llvm::formatv("<{0} {1}>", name, text).str());
      });
}

void bindAttributes(nb::module_ &core) {
  auto part = [](Type (*select)(Type)) {
    return [select](const TypeHandle &self) {
      return wrapIfPresent(self.getState(), select(self.get()));
    };
  };
  bindPrintable<Type>(core, "Type",
                      "The type of a value. Identical Go types are equal.")
      .def_prop_ro(
          "kind",
          [](const TypeHandle &self) {
            return toPython(self.get().getAbstractType().getName());
          },
          "Such as `go.chan`, `go.named` or `builtin.integer`.")
      .def_prop_ro(
          "name",
          [](const TypeHandle &self) -> std::optional<nb::str> {
            if (auto named = dyn_cast<go::NamedType>(self.get()))
              return toPython(named.getName().strref());
            return std::nullopt;
          },
          "The symbol of a named type, such as `sync.Mutex`.")
      .def_prop_ro(
          "underlying",
          [](const TypeHandle &self) {
            return TypeHandle(self.getState(), go::underlying(self.get()));
          },
          "What a named type is declared as. Other types are their own.")
      .def_prop_ro("element", part(go::elementType),
                   "The type of the elements, if it has any.")
      .def_prop_ro("key", part(go::keyType), "The type of a map's keys.");

  bindPrintable<Attribute>(core, "Attribute",
                           "An attribute that no Python value stands for.");
}

} // namespace gomlir::python
