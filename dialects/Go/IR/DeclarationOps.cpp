// Types, method sets, variables and functions.

#include "dialects/Go/IR/Branches.h"
#include "dialects/Go/IR/TypeVerifier.h"
#include "dialects/Go/IR/Values.h"

using namespace mlir;
using namespace gomlir::go;

void TypeOp::build(OpBuilder &builder, OperationState &state, StringRef name,
                   Type underlying, StringRef displayName, StringRef package) {
  Properties &properties = state.getOrAddProperties<Properties>();
  properties.sym_name = builder.getStringAttr(name);
  properties.underlying = TypeAttr::get(underlying);
  properties.display_name = builder.getStringAttr(displayName);
  properties.package = builder.getStringAttr(package);
  // The verifier reports a conflict.
  (void)NamedType::get(builder.getContext(), properties.sym_name)
      .bind(underlying);
}

/// Whether a value of `type` has a value of `part` in it.
static bool contains(Type type, NamedType part, DenseSet<Type> &seen) {
  if (type == part)
    return true;
  if (!isA<ArrayType, StructType>(type) || !seen.insert(type).second)
    return false;
  if (auto array = getAs<ArrayType>(type))
    return contains(array.getElementType(), part, seen);
  return llvm::any_of(
      getAs<StructType>(type).getFields(),
      [&](FieldAttr field) { return contains(field.getType(), part, seen); });
}

LogicalResult TypeOp::verify() {
  if (isa<NamedType>(getUnderlying()) || !isValueType(getUnderlying()))
    return emitOpError() << getUnderlying() << " is not an underlying type";
  // This is the first chance for an op that was read in generic form.
  auto named = NamedType::get(getContext(), getSymNameAttr());
  if (failed(named.bind(getUnderlying())))
    return emitOpError("conflicts with another declaration");
  DenseSet<Type> seen;
  if (contains(getUnderlying(), named, seen))
    return emitOpError("declares a type that contains itself");
  return success();
}

LogicalResult TypeOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return TypeVerifier(*this, symbols).verify(*this, getUnderlying());
}

LogicalResult MethodSetOp::verify() {
  if (!isa<NamedType, StructType>(getType()))
    return emitOpError("needs a named type or a struct type");
  if (getLinkage() != Linkage::External && getLinkage() != Linkage::Retained)
    return emitOpError("must be external or retained");
  return success();
}

LogicalResult MethodSetOp::verifySymbolUses(SymbolTableCollection &symbols) {
  TypeVerifier types(*this, symbols);
  for (auto binding : getBindings().getAsRange<BindingAttr>()) {
    if (failed(types.verify(*this, binding.getMethod().getType())))
      return failure();
    for (FlatSymbolRefAttr name :
         {binding.getOnPointer(), binding.getOnValue()})
      if (name && !symbols.lookupNearestSymbolFrom<FuncOp>(*this, name))
        return emitOpError() << name << " is not a function";
  }
  return types.verify(*this, getType());
}

namespace {
/// Checks the initial value of a variable against its type.
struct InitChecker {
  bool accepts(Attribute value, Type type) const {
    if (isa<ZeroAttr>(value) || isConstantOf(value, type))
      return true;
    if (auto name = dyn_cast<FlatSymbolRefAttr>(value))
      return acceptsSymbol(name, type);
    if (auto boxed = dyn_cast<BoxedAttr>(value))
      return acceptsBoxed(boxed, getAs<InterfaceType>(type));
    if (auto array = getAs<ArrayType>(type))
      return acceptsArray(value, array);
    auto fields = dyn_cast<ArrayAttr>(value);
    return fields && isA<StructType>(type) &&
           llvm::all_of(llvm::enumerate(fields), [&](const auto &field) {
             Type wanted = fieldType(type, field.index());
             return wanted && accepts(field.value(), wanted);
           });
  }

  bool acceptsSymbol(FlatSymbolRefAttr name, Type type) const {
    Operation *symbol = symbols.lookupNearestSymbolFrom(global, name);
    if (auto function = dyn_cast_if_present<FuncOp>(symbol))
      return isA<FuncType>(type) && function.getCaptures() == 0;
    auto variable = dyn_cast_if_present<GlobalOp>(symbol);
    return variable &&
           (isA<PointerType, UnsafePointerType>(type) ||
            (isA<SliceType>(type) && isA<ArrayType>(variable.getType())));
  }

  bool acceptsBoxed(BoxedAttr boxed, InterfaceType type) const {
    auto isFunction = [&](Attribute method) {
      auto name = dyn_cast<FlatSymbolRefAttr>(method);
      return name && symbols.lookupNearestSymbolFrom<FuncOp>(global, name);
    };
    return type && boxed.getMethods().size() == type.getMethods().size() &&
           llvm::all_of(boxed.getMethods(), isFunction) &&
           !isA<InterfaceType>(boxed.getDynamicType()) &&
           accepts(boxed.getValue(), boxed.getDynamicType());
  }

  bool acceptsArray(Attribute value, ArrayType type) const {
    Type element = underlying(type.getElementType());
    auto length = static_cast<size_t>(type.getLength());
    if (auto bytes = dyn_cast<StringAttr>(value))
      return element.isInteger(8) && bytes.size() <= length;
    if (auto dense = dyn_cast<DenseArrayAttr>(value))
      return dense.size() <= type.getLength() &&
             (isIntegerOrBoolean(element)
                  ? dense.getElementType().isInteger(bitWidth(element))
                  : dense.getElementType() == element);
    auto elements = dyn_cast<ArrayAttr>(value);
    return elements && elements.size() <= length &&
           llvm::all_of(elements,
                        [&](Attribute each) { return accepts(each, element); });
  }

  Operation *global;
  SymbolTableCollection &symbols;
};
} // namespace

LogicalResult GlobalOp::verifySymbolUses(SymbolTableCollection &symbols) {
  TypeVerifier types(*this, symbols);
  if (failed(types.verify(*this, getType())))
    return failure();
  if (!getInitAttr())
    return success();
  if (!InitChecker{*this, symbols}.accepts(getInitAttr(), getType()))
    return emitOpError("has an initial value that is not a ") << getType();
  WalkResult boxes = getInitAttr().walk([&](BoxedAttr boxed) -> WalkResult {
    return types.verify(*this, boxed.getDynamicType());
  });
  return failure(boxes.wasInterrupted());
}

/// Whether no other package can count on this definition.
template <typename Symbol>
static bool isUnpromised(Symbol symbol) {
  return !symbol.getLinkName() && symbol.getLinkage() != Linkage::External &&
         symbol.getLinkage() != Linkage::Retained;
}

bool GlobalOp::canDiscardOnUseEmpty() {
  return !getInitAttr() || isUnpromised(*this);
}

bool FuncOp::canDiscardOnUseEmpty() {
  return isExternal() || isUnpromised(*this);
}

void FuncOp::build(OpBuilder &builder, OperationState &state, StringRef name,
                   FunctionType type) {
  Properties &properties = state.getOrAddProperties<Properties>();
  properties.sym_name = builder.getStringAttr(name);
  properties.sym_visibility = builder.getStringAttr("private");
  properties.function_type = TypeAttr::get(type);
  state.addRegion();
}

Block *FuncOp::define(Linkage linkage) {
  setLinkage(linkage);
  setPublic();
  return addEntryBlock();
}

void FuncOp::undefine() {
  eraseBody();
  setLinkage(Linkage::External);
  setStructured(false);
  setPrivate();
}

StringRef FuncOp::getTraceName() {
  return getDisplayName().value_or(getLinkName().value_or(getSymName()));
}

bool FuncOp::hasNestedReturn() {
  auto isNested = [&](ReturnOp op) {
    return op->getParentOp() == *this ? WalkResult::advance()
                                      : WalkResult::interrupt();
  };
  return getStructured() && walk(isNested).wasInterrupted();
}

LogicalResult FuncOp::verifySymbolUses(SymbolTableCollection &symbols) {
  TypeVerifier types(*this, symbols);
  auto areValid = [&](Operation *user, TypeRange used) {
    return llvm::all_of(used, [&](Type type) {
      return succeeded(types.verifyValue(user, type));
    });
  };
  // The body of a range-over-func loop may capture a frame.
  for (Type type :
       llvm::concat<const Type>(getArgumentTypes(), getResultTypes()))
    if (!isa<FrameType>(type) && failed(types.verify(*this, type)))
      return failure();

  auto check = [&](Block *block) -> WalkResult {
    if (!areValid(block->getParentOp(), block->getArgumentTypes()))
      return failure();
    for (Operation &op : *block) {
      auto test = dyn_cast<IfaceIsOp>(op);
      auto description = dyn_cast<DebugOp>(op);
      if (!areValid(&op, op.getResultTypes()) ||
          (test && failed(types.verify(test, test.getTarget()))) ||
          (description && failed(types.verify(&op, description.getType()))))
        return failure();
    }
    return success();
  };
  return failure(walk(check).wasInterrupted());
}

LogicalResult FuncOp::verify() {
  if (getCaptures() > getNumArguments())
    return emitOpError("has more captures than parameters");
  if (getLeaksAttr() && getLeaksAttr().size() != getNumArguments())
    return emitOpError("needs leaks for each parameter");
  if (isExternal())
    return success();
  if (getStructured() && !getBody().hasOneBlock())
    return emitOpError("is structured, and so must have one block");
  if (!isPublic())
    return emitOpError("has a body, and so must be public");
  return verifySwitchesHaveValues(getBody());
}
