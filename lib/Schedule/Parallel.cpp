#include "dialects/Go/IR/Layout.h"
#include "lib/Schedule/Lower.h"
#include "lib/Schedule/Raise.h"

#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace gomlir::schedule {

using go::wordSize;

static Value getCapture(OpBuilder &builder, Location loc, Value closure,
                        size_t index) {
  return gossa::FieldOp::create(builder, loc, closure.getType(), closure,
                                (index + 1) * wordSize);
}

/// The code of a `func(first, end int)` whose captures are the other arguments.
static gossa::FuncOp createClosure(func::FuncOp kernel, SymbolTable &symbols) {
  OpBuilder builder(kernel.getContext());
  Location loc = kernel.getLoc();
  Type word = builder.getI64Type();
  auto closure = gossa::FuncOp::create(
      builder, loc, (kernel.getName() + ".call").str(),
      builder.getFunctionType({word, word, builder.getType<gossa::PtrType>()},
                              {}),
      gossa::Linkage::Internal);
  closure.setClosure(true);
  closure.setWrapper(true);
  symbols.insert(closure, kernel->getIterator());

  Block *entry = closure.addEntryBlock();
  builder.setInsertionPointToEnd(entry);
  SmallVector<Value> args(entry->getArguments().drop_back());
  for (auto [index, type] :
       llvm::enumerate(kernel.getArgumentTypes().drop_front(2)))
    args.push_back(gossa::LoadOp::create(
        builder, loc, type.isIndex() ? word : type,
        getCapture(builder, loc, entry->getArgument(2), index)));
  func::CallOp::create(builder, loc, kernel, args);
  gossa::ReturnOp::create(builder, loc, ValueRange());
  return closure;
}

func::FuncOp outlineParallel(Loop loop, SymbolTable &symbols) {
  auto owner = loop->getParentOfType<func::FuncOp>();
  Location loc = loop.getLoc();
  OpBuilder builder(loop);
  Value trips = emitTrips(builder, loop);
  SetVector<Value> used;
  getUsedValuesDefinedAbove(loop.getRegion(), used);

  OpBuilder inside(loop.getContext());
  Type index = inside.getIndexType();
  auto kernel =
      func::FuncOp::create(loc, (owner.getName() + ".part").str(),
                           inside.getFunctionType({index, index}, {}));
  kernel->setDiscardableAttrs(owner->getDiscardableAttrDictionary());
  symbols.insert(kernel, std::next(owner->getIterator()));
  Block *entry = kernel.addEntryBlock();
  inside.setInsertionPointToEnd(entry);
  SmallVector<Value> captures;
  for (Value value : used) {
    Value local =
        matchPattern(value, m_Constant())
            ? Value(inside.clone(*value.getDefiningOp())->getResult(0))
            : entry->addArgument(captures.emplace_back(value).getType(), loc);
    replaceAllUsesInRegionWith(value, local, loop.getRegion());
  }
  kernel.setFunctionType(inside.getFunctionType(entry->getArgumentTypes(), {}));

  // Stacks never move, so other goroutines can use a closure in this frame.
  Type ptrType = builder.getType<gossa::PtrType>();
  Value closure = gossa::SlotOp::create(
      builder, loc, ptrType, (captures.size() + 1) * wordSize, wordSize);
  gossa::StoreOp::create(
      builder, loc,
      gossa::AddressOfOp::create(builder, loc, ptrType,
                                 createClosure(kernel, symbols).getName()),
      closure);
  for (auto [position, value] : llvm::enumerate(captures))
    gossa::StoreOp::create(builder, loc, value,
                           getCapture(builder, loc, closure, position));
  gossa::CallOp::create(
      builder, loc, TypeRange(),
      declareRuntime(symbols, "parallelFor", {builder.getI64Type(), ptrType}),
      ValueRange{trips, closure});

  loop->moveBefore(func::ReturnOp::create(inside, loc));
  loop.setLowerBound(entry->getArgument(0), inside.getSymbolIdentityMap());
  loop.setUpperBound(entry->getArgument(1), inside.getSymbolIdentityMap());
  loop->removeAttr(parallelAttrName);
  return kernel;
}

} // namespace gomlir::schedule
