#include "dialects/Go/IR/GoOps.h"
#include "dialects/Go/IR/SymbolUses.h"
#include "dialects/Go/Transforms/Passes.h"

using namespace mlir;

namespace gomlir::go {

#define GEN_PASS_DEF_REMOVEUNUSED
#include "dialects/Go/Transforms/Passes.h.inc"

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
