// The flows of each op. Whatever is stored through a pointer of unknown origin
// goes to the heap, so a load need only follow the pointer back to its origins.

#include "dialects/Go/Transforms/Flows.h"

#include "dialects/Go/IR/Values.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace gomlir::go {

/// The value from which an address or a slice was derived without a load.
static Value baseOf(Value value) {
  while (true) {
    value = stripConversions(value);
    Operation *source = value.getDefiningOp();
    if (!isa_and_present<FieldAddrOp, IndexAddrOp, SliceOp, SliceToArrayOp>(
            source))
      return value;
    value = source->getOperand(0);
  }
}

/// Whether this is the address of `Data` in a header of package reflect, where
/// a uintptr stands for a pointer.
static bool isHeaderData(Value address) {
  auto field = address.getDefiningOp<FieldAddrOp>();
  if (!field || field.getIndex() != 0)
    return false;
  auto type = dyn_cast<NamedType>(elementType(field.getBase().getType()));
  return type && (type.getName() == "reflect.SliceHeader" ||
                  type.getName() == "reflect.StringHeader");
}

namespace {

class FlowBuilder {
public:
  FlowBuilder(Flows &flows, Layouts &layouts, LeakOracle leaksOf)
      : flows(flows), layouts(layouts), leaksOf(leaksOf) {}

  void visit(Operation *op) {
    current = op;
    if (isa<ConstantOp, ZeroOp, AddressOfOp, NilCheckOp, LenOp, CapOp, CmpOp,
            IsNilOp, IfaceIsOp, StringIndexOp, StringDecodeOp, MapLookupOp,
            MapDeleteOp, MapMoreOp, MapEntryOp, MapNextOp, ChanRecvOp,
            ChanCloseOp, PrintOp, DeferLinkOp, DeferRunOp, DebugOp>(op))
      return;
    TypeSwitch<Operation *>(op)
        .Case<AllocOp, SliceMakeOp, MapMakeOp, StringFromOp, StringToSliceOp>(
            [&](Operation *) { allocate(op); })
        .Case<FieldAddrOp, IndexAddrOp, SliceOp, SliceToArrayOp, UnsafeSliceOp,
              MapRangeOp>([&](Operation *) { derive(op, 0); })
        .Case<LoadOp, AtomicLoadOp>([&](Operation *) { derive(op, 1); })
        .Case<IfaceAssertOp, IfaceValueOp>([&](Operation *) {
          Type type = op->getResult(0).getType();
          derive(op, isA<InterfaceType>(type) || isDirect(type) ? 0 : 1);
        })
        .Case<StoreOp, ConvertOp, CallOp, CallIndirectOp, ClosureOp, ReturnOp,
              IfaceMakeOp, StringConcatOp, AppendOp, AppendAllOp, CopyOp,
              ClearOp, MapSlotOp, AtomicStoreOp, AtomicUpdateOp, AtomicCasOp,
              ChanSendOp, SelectOp, DeferOp, KeepAliveOp, BranchOpInterface>(
            [&](auto each) { add(each); })
        .Default([&](Operation *) { addUnknown(op); });
  }

private:
  bool hasPointers(Type type) { return layouts.of(type).hasPointers(); }

  bool isDirect(Type type) { return layouts.of(type).isPointerShaped(); }

  bool elementsHavePointers(Value sequence) {
    Type element = elementType(sequence.getType());
    return element && hasPointers(element);
  }

  Node nodeOf(Value value) {
    auto [entry, isNew] = flows.values.try_emplace(value);
    if (isNew)
      entry->second = flows.graph.addNode();
    return entry->second;
  }

  /// The current op's way to the heap.
  Node heap() {
    if (flows.sinks.empty() || flows.sinks.back().first != current) {
      flows.sinks.emplace_back(current, flows.graph.addNode());
      flows.graph.addFlow(flows.heap, flows.sinks.back().second, 0);
    }
    return flows.sinks.back().second;
  }

  void flow(Node to, Value from, int derefs = 0) {
    if (hasPointers(from.getType()))
      flows.graph.addFlow(to, nodeOf(from), derefs);
  }

  void flow(Value to, Value from, int derefs = 0) {
    if (hasPointers(to.getType()))
      flow(nodeOf(to), from, derefs);
  }

  void escape(ValueRange values) {
    for (Value value : values)
      flow(heap(), value);
  }

  void derive(Operation *op, int derefs) {
    flow(op->getResult(0), op->getOperand(0), derefs);
  }

  Node allocate(Operation *op) {
    Node storage = flows.graph.addNode();
    flows.storage[op] = storage;
    flows.graph.addFlow(nodeOf(op->getResult(0)), storage,
                        FlowGraph::addressOf);
    return storage;
  }

  /// Where a write through an address or a slice puts its pointers.
  Node destination(Value address) {
    flow(flows.written, address);
    Operation *origin = baseOf(address).getDefiningOp();
    return isa_and_present<AllocOp, SliceMakeOp>(origin) ? flows.storage[origin]
                                                         : heap();
  }

  /// A pure op can only pass its operands on; any other may keep them.
  void addUnknown(Operation *op) {
    if (!isMemoryEffectFree(op))
      return escape(op->getOperands());
    for (Value result : op->getResults())
      for (Value operand : op->getOperands())
        flow(result, operand);
  }

  void add(StoreOp op) {
    Node target = destination(op.getAddress());
    if (isHeaderData(op.getAddress()))
      flowFromInteger(target, op.getValue());
    else if (hasPointers(op.getValue().getType()) &&
             !addSelfAssignment(op, target))
      flow(target, op.getValue());
  }

  /// In `p.a = p.b[i:]` and `p.a = append(p.a, x)`, what `*p` had stays in it.
  bool addSelfAssignment(StoreOp op, Node target) {
    SmallVector<Node> grown;
    Value source = baseOf(op.getValue());
    while (isa_and_present<AppendOp, AppendAllOp>(source.getDefiningOp())) {
      grown.push_back(flows.storage[source.getDefiningOp()]);
      source = baseOf(source.getDefiningOp()->getOperand(0));
    }
    auto load = source.getDefiningOp<LoadOp>();
    if (!load || baseOf(load.getAddress()) != baseOf(op.getAddress()))
      return false;
    for (Node storage : grown)
      flows.graph.addFlow(target, storage, FlowGraph::addressOf);
    return true;
  }

  void add(ConvertOp op) {
    bool fromInteger = isInteger(op.getValue().getType());
    if (fromInteger && hasPointers(op.getType()))
      flowFromInteger(nodeOf(op), op.getValue());
    else if (isInteger(op.getType()))
      flow(flows.written, op.getValue()); // Perhaps by a system call.
    else
      derive(op, 0);
  }

  /// Follows arithmetic back to the pointers that it began with. `x ^ 0` is the
  /// idiom that hides one.
  void flowFromInteger(Node to, Value integer) {
    SetVector<Value> reached;
    reached.insert(integer);
    for (size_t next = 0; next < reached.size(); ++next) {
      Value value = reached[next];
      Operation *source = value.getDefiningOp();
      auto load = dyn_cast_if_present<LoadOp>(source);
      if (!isInteger(value.getType()))
        flow(to, value);
      else if (load && isHeaderData(load.getAddress()))
        flow(to, load.getAddress(), 1);
      else if (isa_and_present<ConvertOp, AddOp, SubOp, MulOp, DivOp, RemOp,
                               AndOp, OrOp, NegOp, NotOp, ShlOp, ShrOp>(
                   source) ||
               (isa_and_present<XorOp>(source) &&
                constantLength(source->getOperand(1)) != 0))
        reached.insert_range(source->getOperands());
    }
  }

  /// `results` is null if the caller that gets them is unknown.
  void addLeaks(Value arg, Attribute leaks, const ResultRange *results) {
    for (auto [index, derefs] :
         llvm::enumerate(cast<DenseI8ArrayAttr>(leaks).asArrayRef())) {
      if (derefs < 0)
        continue;
      if (index == LeakToWrite)
        flow(flows.written, arg, derefs);
      else if (index == LeakToHeap || !results)
        flow(heap(), arg, derefs);
      else if (index - LeakToFirstResult < results->size())
        flow((*results)[index - LeakToFirstResult], arg, derefs);
    }
  }

  void addCall(Operation *call, FlatSymbolRefAttr callee, ValueRange args) {
    ArrayAttr leaks = callee ? leaksOf(callee) : nullptr;
    if (!leaks)
      return escape(args);
    ResultRange results = call->getResults();
    for (auto [arg, each] : llvm::zip(args, leaks))
      addLeaks(arg, each, &results);
  }

  void add(CallOp op) { addCall(op, op.getCalleeAttr(), op.getArgs()); }

  /// What a call does with the captures is added where the closure is made.
  void add(CallIndirectOp op) {
    auto closure = stripConversions(op.getCallee()).getDefiningOp<ClosureOp>();
    addCall(op, closure ? closure.getCalleeAttr() : nullptr, op.getArgs());
  }

  void add(ClosureOp op) {
    ValueRange captures = op.getCaptures();
    if (captures.empty())
      return;
    Node storage = allocate(op);
    for (Value capture : captures)
      flow(storage, capture);
    ArrayAttr leaks = leaksOf(op.getCalleeAttr());
    if (!leaks)
      return escape(captures);
    for (auto [capture, each] :
         llvm::zip(captures, leaks.getValue().take_back(captures.size())))
      addLeaks(capture, each, nullptr);
  }

  void add(ReturnOp op) {
    for (auto [result, value] : llvm::zip(flows.results, op.getValues()))
      flow(result, value);
  }

  void add(BranchOpInterface op) {
    for (BlockOperand &edge : op->getBlockOperands())
      for (auto [argument, value] :
           llvm::zip(edge.get()->getArguments(),
                     operandsOn(edge).getForwardedOperands()))
        flow(argument, value);
  }

  void add(IfaceMakeOp op) {
    if (isDirect(op.getValue().getType()))
      derive(op, 0);
    else
      flow(allocate(op), op.getValue());
  }

  void add(StringConcatOp op) {
    allocate(op);
    if (mayGivePart(op))
      for (Value part : op.getParts())
        flow(op.getResult(), part);
  }

  void addGrowth(Operation *append) {
    Value slice = append->getOperand(0);
    derive(append, 0);
    flow(flows.written, slice);
    Node storage = allocate(append);
    if (elementsHavePointers(slice))
      flow(storage, slice, 1);
  }

  void add(AppendOp op) {
    addGrowth(op);
    escape(op.getElements());
  }

  void add(AppendAllOp op) {
    addGrowth(op);
    if (elementsHavePointers(op.getSlice()))
      flow(heap(), op.getSource(), 1);
  }

  void add(CopyOp op) {
    Node target = destination(op.getTarget());
    if (elementsHavePointers(op.getTarget()) &&
        baseOf(op.getTarget()) != baseOf(op.getSource()))
      flow(target, op.getSource(), 1);
  }

  void add(ClearOp op) { flow(flows.written, op.getValue()); }

  void add(MapSlotOp op) {
    derive(op, 0);
    escape(op.getKey());
  }

  void add(AtomicStoreOp op) {
    flow(destination(op.getAddress()), op.getValue());
  }

  void add(AtomicUpdateOp op) {
    flow(destination(op.getAddress()), op.getValue());
    derive(op, 1);
  }

  void add(AtomicCasOp op) {
    flow(destination(op.getAddress()), op.getDesired());
  }

  void add(ChanSendOp op) { escape(op.getValue()); }

  void add(SelectOp op) { escape(op.getValues()); }

  void add(DeferOp op) {
    bool isOwn = op.getFrame().getDefiningOp<DeferFrameOp>();
    flow(isOwn ? nodeOf(op.getFrame()) : heap(), op.getCallee());
    escape(op.getArgs());
  }

  void add(KeepAliveOp op) {
    if (op.getEscapes())
      escape(op.getValue());
  }

  Flows &flows;
  Layouts &layouts;
  LeakOracle leaksOf;
  Operation *current = nullptr;
};

} // namespace

Flows::Flows(FuncOp function, const Loops &loops, Layouts &layouts,
             LeakOracle leaksOf) {
  for (unsigned i = 0; i < function.getNumResults(); ++i)
    results.push_back(graph.addNode());
  FlowBuilder builder(*this, layouts, leaksOf);
  for (Block *block : loops.blocks())
    for (Operation &op : *block)
      builder.visit(&op);
}

} // namespace gomlir::go
