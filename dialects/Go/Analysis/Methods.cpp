#include "dialects/Go/Analysis/Methods.h"

using namespace mlir;

namespace gomlir::go {

MethodAttr getCalledMethod(IfaceCallOp call) {
  return getAs<InterfaceType>(call.getReceiver().getType())
      .getMethods()[call.getIndex()];
}

void MethodIndex::addModule(Operation *module) {
  module->walk([&](Operation *op) {
    // Only these name the methods of another package's types.
    if (auto make = dyn_cast<IfaceMakeOp>(op))
      for (auto [method, function] :
           llvm::zip(getAs<InterfaceType>(make.getType()).getMethods(),
                     make.getMethods().getAsRange<FlatSymbolRefAttr>()))
        functions.try_emplace({make.getValue().getType(), method}, function);

    auto set = dyn_cast<MethodSetOp>(op);
    if (!set)
      return;
    Type type = set.getType();
    Type pointer = PointerType::get(type);
    bindings[type] = bindings[pointer] = set.getBindings();
    for (auto binding : set.getBindings().getAsRange<BindingAttr>()) {
      functions[{pointer, binding.getMethod()}] = binding.getOnPointer();
      if (binding.getOnValue())
        functions[{type, binding.getMethod()}] = binding.getOnValue();
    }
  });
}

ArrayAttr MethodIndex::getBindings(Type type) const {
  return bindings.lookup(type);
}

FlatSymbolRefAttr MethodIndex::find(Type type, MethodAttr method) const {
  return functions.lookup({type, method});
}

} // namespace gomlir::go
