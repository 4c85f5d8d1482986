// Calls of every kind, function and interface values, and panics.

#include "dialects/Go/IR/Values.h"

using namespace mlir;
using namespace gomlir::go;

static LogicalResult verifyTypes(Operation *op, StringRef what,
                                 TypeRange actual, TypeRange expected) {
  if (actual == expected)
    return success();
  return op->emitOpError("has ")
         << what << " (" << actual << "), but needs (" << expected << ")";
}

static LogicalResult verifyCall(Operation *op, ValueRange args,
                                TypeRange params, TypeRange results) {
  if (failed(verifyTypes(op, "arguments", args.getTypes(), params)))
    return failure();
  return verifyTypes(op, "results", op->getResultTypes(), results);
}

static FuncOp findFunction(Operation *user, FlatSymbolRefAttr name,
                           SymbolTableCollection &symbols) {
  auto function = symbols.lookupNearestSymbolFrom<FuncOp>(user, name);
  if (!function)
    user->emitOpError() << name << " is not a function";
  return function;
}

LogicalResult ClosureOp::verifySymbolUses(SymbolTableCollection &symbols) {
  FuncOp callee = findFunction(*this, getCalleeAttr(), symbols);
  if (!callee)
    return failure();
  auto type = getAs<FuncType>(getType());
  ArrayRef<Type> params = callee.getArgumentTypes();
  size_t captures = std::min<size_t>(callee.getCaptures(), params.size());
  return success(
      succeeded(verifyTypes(*this, "captures", getCaptures().getTypes(),
                            params.take_back(captures))) &&
      succeeded(verifyTypes(*this, "parameters", type.getParams(),
                            params.drop_back(captures))) &&
      succeeded(verifyTypes(*this, "results", type.getResults(),
                            callee.getResultTypes())));
}

LogicalResult CodeAddressOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return success(findFunction(*this, getCalleeAttr(), symbols) != nullptr);
}

CallInterfaceCallable CallOp::getCallableForCallee() { return getCalleeAttr(); }

void CallOp::setCalleeFromCallable(CallInterfaceCallable callee) {
  setCalleeAttr(cast<FlatSymbolRefAttr>(cast<SymbolRefAttr>(callee)));
}

Operation *CallOp::resolveCallableInTable(SymbolTableCollection *symbols) {
  auto callee = dyn_cast_if_present<FuncOp>(
      call_interface_impl::resolveCallable(*this, symbols));
  return callee && !callee.hasNestedReturn() ? callee : nullptr;
}

Operation *CallOp::resolveCallable() { return resolveCallableInTable(nullptr); }

OperandRange CallOp::getArgOperands() { return getArgs(); }

MutableOperandRange CallOp::getArgOperandsMutable() { return getArgsMutable(); }

LogicalResult CallOp::verifySymbolUses(SymbolTableCollection &symbols) {
  FuncOp callee = findFunction(*this, getCalleeAttr(), symbols);
  if (!callee)
    return failure();
  if (callee.getCaptures() != 0)
    return emitOpError("cannot call a function that has captures");
  return verifyCall(*this, getArgs(), callee.getArgumentTypes(),
                    callee.getResultTypes());
}

LogicalResult CallIndirectOp::verify() {
  auto type = getAs<FuncType>(getCallee().getType());
  return verifyCall(*this, getArgs(), type.getParams(), type.getResults());
}

LogicalResult IfaceCallOp::verify() {
  auto methods = getAs<InterfaceType>(getReceiver().getType()).getMethods();
  if (getIndex() >= methods.size())
    return emitOpError("has no method ") << getIndex() << " to call";
  auto type = cast<FuncType>(methods[getIndex()].getType());
  return verifyCall(*this, getArgs(), type.getParams(), type.getResults());
}

LogicalResult GoOp::verify() {
  return verifyTypes(*this, "arguments", getArgs().getTypes(),
                     getAs<FuncType>(getCallee().getType()).getParams());
}

LogicalResult DeferOp::verify() {
  return verifyTypes(*this, "arguments", getArgs().getTypes(),
                     getAs<FuncType>(getCallee().getType()).getParams());
}

SuccessorOperands DeferEnterOp::getSuccessorOperands(unsigned index) {
  return SuccessorOperands(index == 0 ? getBodyArgsMutable()
                                      : getRecoveredArgsMutable());
}

LogicalResult ReturnOp::verify() {
  auto function = (*this)->getParentOfType<FuncOp>();
  if ((*this)->getParentOfType<DeferScopeOp>())
    return emitOpError("would skip the deferred calls");
  return verifyTypes(*this, "values", getOperandTypes(),
                     function.getResultTypes());
}

static LogicalResult verifyEmptyInterface(Operation *op, Type type) {
  if (!getAs<InterfaceType>(type).getMethods().empty())
    return op->emitOpError("needs an empty interface");
  return success();
}

LogicalResult PanicOp::verify() {
  return verifyEmptyInterface(*this, getValue().getType());
}

LogicalResult RecoverOp::verify() {
  return verifyEmptyInterface(*this, getType());
}

LogicalResult IfaceMakeOp::verify() {
  if (isA<InterfaceType>(getValue().getType()))
    return emitOpError("cannot put an interface in an interface");
  if (getMethods().size() !=
      getAs<InterfaceType>(getType()).getMethods().size())
    return emitOpError("needs a function for each method of ") << getType();
  return success();
}

LogicalResult IfaceMakeOp::verifySymbolUses(SymbolTableCollection &symbols) {
  for (auto [name, method] :
       llvm::zip(getMethods().getAsRange<FlatSymbolRefAttr>(),
                 getAs<InterfaceType>(getType()).getMethods())) {
    FuncOp function = findFunction(*this, name, symbols);
    if (!function)
      return failure();
    auto type = cast<FuncType>(method.getType());
    ArrayRef<Type> params = function.getArgumentTypes();
    if (params.empty() || function.getCaptures() != 0 ||
        params.drop_front() != type.getParams() ||
        function.getResultTypes() != type.getResults())
      return emitOpError() << name << " does not implement "
                           << method.getName();
  }
  return success();
}

LogicalResult IfaceConvertOp::verify() {
  Type from = getValue().getType();
  if (!includesMethods(getAs<InterfaceType>(from),
                       getAs<InterfaceType>(getType())))
    return emitOpError() << from << " does not implement " << getType();
  return success();
}
