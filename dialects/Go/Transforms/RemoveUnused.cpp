#include "dialects/Go/Transforms/Passes.h"
#include "dialects/Go/Transforms/Rewrites.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace gomlir::go {

#define GEN_PASS_DEF_REMOVEUNUSED
#include "dialects/Go/Transforms/Passes.h.inc"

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

/// Whether the op is needed only if something in the module refers to it.
static bool isDiscardable(Operation *op) {
  auto symbol = dyn_cast<SymbolOpInterface>(op);
  return isa<FuncOp, GlobalOp>(op) && symbol.canDiscardOnUseEmpty();
}

namespace {
struct RemoveUnusedPass : impl::RemoveUnusedBase<RemoveUnusedPass> {
  void runOnOperation() override {
    Block &package = *getOperation().getBody();
    for (FuncOp function : package.getOps<FuncOp>())
      if (function.getLinkage() == Linkage::Imported)
        function.undefine();

    SetVector<Operation *> used;
    for (Operation &op : package)
      if (!isDiscardable(&op))
        used.insert(&op);
    SymbolTable symbols(getOperation());
    for (size_t next = 0; next < used.size(); ++next)
      forEachSymbolUse(used[next], [&](StringAttr name) {
        used.insert(symbols.lookup(name));
      });

    for (Operation &op : llvm::make_early_inc_range(package))
      if (!used.contains(&op))
        op.erase();
  }
};
} // namespace

} // namespace gomlir::go
