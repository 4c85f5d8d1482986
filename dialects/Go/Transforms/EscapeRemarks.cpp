// What escape analysis decided, in the terms of the Go source. The phrases that
// people search gc's output for are the same here.

#include "dialects/Go/IR/Values.h"
#include "dialects/Go/Transforms/Flows.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace gomlir::go {

/// Empty if the op needs no storage after all, or the source does not show it.
static std::string describeStorage(Operation *op) {
  return TypeSwitch<Operation *, std::string>(op)
      .Case([](AllocOp variable) {
        return variable.getName().value_or("new variable").str();
      })
      .Case([](IfaceMakeOp make) {
        return make.getValue().getDefiningOp<ConstantOp>()
                   ? ""
                   : "value in interface";
      })
      .Case([](ClosureOp) { return "func literal"; })
      .Case([](SliceMakeOp) { return "make of slice"; })
      .Case([](MapMakeOp) { return "make of map"; })
      .Case([](AppendOp) { return "append"; })
      .Case([](StringConcatOp) { return "concatenation"; })
      .Case([](StringFromOp) { return "conversion to string"; })
      .Case([](StringToSliceOp) { return "conversion to slice"; })
      .Default(std::string());
}

static bool isInGlobal(Value address) {
  while (isa_and_present<FieldAddrOp, IndexAddrOp>(address.getDefiningOp()))
    address = address.getDefiningOp()->getOperand(0);
  return address.getDefiningOp<AddressOfOp>();
}

static std::string describeSink(Operation *op, SymbolTable &symbols) {
  return TypeSwitch<Operation *, std::string>(op)
      .Case([&](CallOp call) {
        auto callee = symbols.lookup<FuncOp>(call.getCalleeAttr().getAttr());
        return ("passed to " + callee.getTraceName()).str();
      })
      .Case([](CallIndirectOp) { return "passed to a function value"; })
      .Case([](IfaceCallOp) { return "passed to a method of an interface"; })
      .Case([](StoreOp store) {
        return isInGlobal(store.getAddress())
                   ? "stored in a package-level variable"
                   : "stored through a pointer";
      })
      .Case<AtomicStoreOp, AtomicUpdateOp, AtomicCasOp>(
          [](auto) { return "stored atomically"; })
      .Case<AppendOp, AppendAllOp, CopyOp>(
          [](auto) { return "stored in a slice"; })
      .Case([](MapSlotOp) { return "the key of a map"; })
      .Case<ChanSendOp, SelectOp>([](auto) { return "sent on a channel"; })
      .Case([](GoOp) { return "used by a new goroutine"; })
      .Case([](DeferOp) { return "used by a deferred call"; })
      .Case([](ClosureOp) { return "let out by the func literal"; })
      .Case([](PanicOp) { return "the value of a panic"; })
      .Default(std::string("kept"));
}

/// The line of the outermost function.
static std::string describeLine(Location loc) {
  while (auto site = dyn_cast<CallSiteLoc>(loc))
    loc = site.getCaller();
  auto position = loc->findInstanceOf<FileLineColLoc>();
  return position ? " at line " + std::to_string(position.getLine()) : "";
}

/// Why each piece of storage that outlives the function does so.
static DenseMap<Node, std::string> findReasons(const Flows &flows,
                                               SymbolTable &symbols) {
  DenseMap<Node, std::string> reasons;
  FlowGraph::Search search(flows.graph);
  for (Node result : flows.results)
    search.from(result,
                [&](Node storage) { reasons[storage] = "it is returned"; });
  for (auto [op, sink] : flows.sinks)
    search.from(sink, [&](Node storage) {
      reasons[storage] =
          "it is " + describeSink(op, symbols) + describeLine(op->getLoc());
    });
  return reasons;
}

void explainEscapes(const Flows &flows, const DenseSet<Node> &carried,
                    SymbolTable &symbols) {
  DenseMap<Node, std::string> reasons = findReasons(flows, symbols);
  for (auto [op, storage] : flows.storage) {
    std::string subject = describeStorage(op);
    if (subject.empty())
      continue;
    InFlightDiagnostic remark = emitRemark(op->getLoc());
    if (op->hasAttr("borrowed") || op->hasAttr("stack")) {
      remark << subject
             << (op->hasAttr("stack") ? " does not escape" : " makes no copy");
      continue;
    }
    if (auto variable = dyn_cast<AllocOp>(op); variable && variable.getName())
      remark << "moved to heap: " << subject << ": ";
    else
      remark << subject << " escapes to heap: ";
    remark << reasons.lookup_or(storage,
                                carried.contains(storage)
                                    ? "it outlives an iteration of its loop"
                                    : "it is too large for the stack");
  }
}

} // namespace gomlir::go
