#include "dialects/Go/IR/SymbolUses.h"

#include "dialects/Go/IR/GoOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace gomlir::go {

// SymbolTable's walk would build the attribute dictionary of every op.
void forEachSymbolUse(Operation *root, function_ref<void(StringAttr)> visit) {
  auto visitAll = [&](Attribute attribute) {
    if (attribute)
      attribute.walk([&](FlatSymbolRefAttr name) { visit(name.getAttr()); });
  };
  root->walk([&](Operation *op) {
    TypeSwitch<Operation *>(op)
        .Case<CallOp, ClosureOp, CodeAddressOp>(
            [&](auto user) { visit(user.getCalleeAttr().getAttr()); })
        .Case([&](AddressOfOp user) { visit(user.getGlobalAttr().getAttr()); })
        .Case([&](IfaceMakeOp user) {
          for (Attribute method : user.getMethods())
            visit(cast<FlatSymbolRefAttr>(method).getAttr());
        })
        .Case([&](GlobalOp user) { visitAll(user.getInitAttr()); })
        .Case([&](MethodSetOp user) { visitAll(user.getBindings()); });
  });
}

} // namespace gomlir::go
