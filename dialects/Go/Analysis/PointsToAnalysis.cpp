// Andersen's analysis. A value or an object is a row of slots: one for itself,
// followed for a struct by the rows of its fields. An array has the row of one
// element. A channel, a map or an interface refers to an object whose first
// slot is followed by the rows of what it holds.

#include "dialects/Go/Analysis/PointsToAnalysis.h"

#include "dialects/Go/Analysis/InclusionGraph.h"
#include "dialects/Go/Analysis/Methods.h"
#include "dialects/Go/Analysis/SyncCalls.h"
#include "dialects/Go/IR/Exits.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace gomlir::go {

using Slot = InclusionGraph::Slot;

/// Stands for every slot outside the module. It points to itself alone, since
/// what is written to it goes to `sink`.
static constexpr Slot outside = 0;
/// Points to all that is exposed.
static constexpr Slot sink = 1;

static bool isReference(Type type) {
  return isA<PointerType, SliceType, MapType, ChanType, FuncType, InterfaceType,
             UnsafePointerType, MapIteratorType>(type);
}

/// Whether a function of the library only calls its second argument.
static bool takesCallback(FuncOp function) {
  return matchSyncFunction(function.getName()) == SyncKind::OnceDo ||
         handsToGoroutine(function.getName());
}

/// Nothing imports a command, but any other package's unexported names are open
/// to the generic and inlined code of its importers.
template <typename Symbol>
static bool isLinkable(Symbol symbol, bool isCommand) {
  StringRef name = symbol.getName();
  if (symbol.getLinkName() || name == "main.main" || name == "main.init")
    return true;
  size_t at = name.find("main.");
  bool isOwn = at == 0 || (at != StringRef::npos &&
                           StringRef("[]*,( ").contains(name[at - 1]));
  return symbol.getLinkage() != Linkage::Internal && !(isCommand && isOwn);
}

class PointsToAnalysis::Solver {
public:
  explicit Solver(Operation *module) : symbols(module) {
    methods.addModule(module);
    addRow({}, 2);
    graph.addTarget(outside, outside);
    graph.addRule(sink, [this](Slot target) { expose(target); });

    auto path = module->getAttrOfType<StringAttr>(GoDialect::packageAttrName);
    bool isCommand = path && path == "main";
    module->walk([&](Operation *op) {
      if (auto global = dyn_cast<GlobalOp>(op)) {
        if (global.getInit())
          initialize(objectOf(global), global.getType(), *global.getInit(), op);
        if (!global.getInit() || isLinkable(global, isCommand))
          graph.addTarget(sink, objectOf(global));
      } else if (auto function = dyn_cast<FuncOp>(op)) {
        if (function.isExternal() || isLinkable(function, isCommand))
          expose(function);
      } else {
        visit(op);
      }
    });
    graph.solve();
  }

  /// All that any part of a value points to.
  InclusionGraph::Set getTargets(Value value) const {
    InclusionGraph::Set targets;
    if (auto row = values.find(value); row != values.end())
      for (Slot slot = row->second; slot < slots[row->second].end; ++slot)
        targets |= graph.getTargets(slot);
    else if (isReference(value.getType()))
      targets.set(outside);
    return targets;
  }

  bool mayOverlap(Slot lhs, Slot rhs) const {
    if (rhs == outside)
      std::swap(lhs, rhs);
    if (lhs == outside)
      return rhs == outside || exposed.contains(slots[rhs].site);
    return lhs < slots[rhs].end && rhs < slots[lhs].end;
  }

  Operation *getSite(Slot slot) const { return slots[slot].site; }

  DenseSet<Operation *> exposed;
  DenseMap<Operation *, Callees> callees;

private:
  struct SlotInfo {
    /// Null in the row of a value.
    Operation *site = nullptr;
    /// The first slot of the row, and the one after this slot's parts.
    Slot root = 0;
    Slot end = 0;
    bool isReference = false;
  };

  struct Call {
    Operation *op;
    ValueRange args;
    ValueRange results;
  };

  unsigned sizeOf(Type type) {
    if (auto array = getAs<ArrayType>(type))
      return sizeOf(array.getElementType());
    auto record = getAs<StructType>(type);
    if (!record)
      return 1;
    if (unsigned known = sizes.lookup(type))
      return known;
    unsigned size = offsetOf(type, record.getFields().size());
    return sizes[type] = size;
  }

  unsigned offsetOf(Type type, unsigned field) {
    unsigned offset = 1;
    for (FieldAttr each : getAs<StructType>(type).getFields().take_front(field))
      offset += sizeOf(each.getType());
    return offset;
  }

  Slot addRow(Operation *site, unsigned size) {
    Slot root = graph.addSlots(size);
    slots.resize(root + size, {site, root, root + size});
    return root;
  }

  /// Fills in the slots of a type from `slot` on, and gives the one after them.
  Slot layOut(Slot slot, Type type) {
    if (auto array = getAs<ArrayType>(type))
      return layOut(slot, array.getElementType());
    Slot end = slot + 1;
    if (auto record = getAs<StructType>(type))
      for (FieldAttr field : record.getFields())
        end = layOut(end, field.getType());
    slots[slot].isReference = isReference(type);
    return slots[slot].end = end;
  }

  Slot addVariable(Operation *site, Type type) {
    Slot root = addRow(site, sizeOf(type));
    layOut(root, type);
    return root;
  }

  Slot addContainer(Operation *site, ArrayRef<Type> parts) {
    unsigned size = 1;
    for (Type part : parts)
      size += sizeOf(part);
    Slot root = addRow(site, size);
    Slot next = root + 1;
    for (Type part : parts)
      next = layOut(next, part);
    return root;
  }

  Slot rowOf(Value value) {
    auto [entry, isNew] = values.try_emplace(value);
    if (isNew)
      entry->second = addVariable(nullptr, value.getType());
    return entry->second;
  }

  Slot objectOf(GlobalOp global) {
    auto [entry, isNew] = rows.try_emplace(global);
    if (isNew)
      entry->second = addVariable(global, global.getType());
    return entry->second;
  }

  Slot resultOf(FuncOp function, unsigned index) {
    auto [entry, isNew] = rows.try_emplace(function);
    if (isNew)
      entry->second = addContainer(nullptr, function.getResultTypes());
    Slot slot = entry->second + 1;
    while (index-- > 0)
      slot = slots[slot].end;
    return slot;
  }

  /// The slot at an offset in what `target` begins.
  Slot partOf(Slot target, unsigned offset) const {
    return target != outside && target + offset < slots[target].end
               ? target + offset
               : outside;
  }

  void copy(Slot to, Slot from) {
    Slot row = to == outside ? from : to;
    if (row == outside)
      return;
    for (unsigned i = 0; row + i < slots[row].end; ++i)
      if (slots[row + i].isReference)
        graph.addEdge(to == outside ? sink : to + i, partOf(from, i));
  }

  void copy(ValueRange to, ValueRange from) {
    for (auto [target, source] : llvm::zip(to, from))
      copy(rowOf(target), rowOf(source));
  }

  void load(Slot to, Value reference, unsigned offset = 0) {
    graph.addRule(rowOf(reference),
                  [=, this](Slot target) { copy(to, partOf(target, offset)); });
  }

  void store(Value reference, Slot from, unsigned offset = 0) {
    graph.addRule(rowOf(reference), [=, this](Slot target) {
      copy(partOf(target, offset), from);
    });
  }

  void takeAddress(Value result, Value reference, unsigned offset) {
    graph.addRule(rowOf(reference), [=, this](Slot target) {
      graph.addTarget(rowOf(result), partOf(target, offset));
    });
  }

  void copyElements(Value to, Value from) {
    if (!isA<SliceType>(from.getType()))
      return;
    Slot element = addVariable(nullptr, elementType(from.getType()));
    load(element, from);
    store(to, element);
  }

  void handOver(ValueRange given, ValueRange taken) {
    for (Value value : given)
      copy(outside, rowOf(value));
    for (Value value : taken)
      copy(rowOf(value), outside);
  }

  void expose(Slot target) {
    if (target == outside)
      return;
    exposed.insert(slots[target].site);
    copy(outside, target);
    if (Type type = dynamicTypes.lookup(target))
      exposeMethods(type);
    if (FuncOp function = closures.lookup(target))
      expose(function);
    copy(target, outside);
  }

  void expose(FuncOp function) {
    if (!exposed.insert(function).second || function.isExternal())
      return;
    handOver({}, function.getArguments().drop_back(function.getCaptures()));
    for (unsigned i = 0; i < function.getNumResults(); ++i)
      copy(outside, resultOf(function, i));
  }

  /// Reflection gets from a type to all that it mentions.
  void exposeMethods(Type type) {
    if (!reflected.insert(type).second)
      return;
    auto exposeParts = [&](auto whole) {
      whole.walk([&](Type part) { exposeMethods(part); });
    };
    if (ArrayAttr bindings = methods.getBindings(type))
      for (auto binding : bindings.getAsRange<BindingAttr>()) {
        exposeParts(binding.getMethod().getType());
        for (auto name : {binding.getOnPointer(), binding.getOnValue()})
          if (name)
            expose(symbols.lookup<FuncOp>(name.getAttr()));
      }
    exposeParts(underlying(type));
  }

  Slot addClosure(Operation *site, FlatSymbolRefAttr name) {
    Slot object = addContainer(site, {});
    closures[object] = symbols.lookup<FuncOp>(name.getAttr());
    return object;
  }

  Slot addBox(Operation *site, Type type) {
    Slot object = addContainer(site, type);
    dynamicTypes[object] = type;
    return object;
  }

  void initialize(Slot slot, Type type, Attribute value, Operation *site) {
    if (auto name = dyn_cast<FlatSymbolRefAttr>(value)) {
      auto global = symbols.lookup<GlobalOp>(name.getAttr());
      graph.addTarget(slot, global ? objectOf(global) : addClosure(site, name));
    } else if (auto boxed = dyn_cast<BoxedAttr>(value)) {
      Slot box = addBox(site, boxed.getDynamicType());
      graph.addTarget(slot, box);
      initialize(box + 1, boxed.getDynamicType(), boxed.getValue(), site);
    } else if (auto parts = dyn_cast<ArrayAttr>(value)) {
      for (auto [index, part] : llvm::enumerate(parts))
        if (auto record = getAs<StructType>(type))
          initialize(slot + offsetOf(type, index),
                     record.getFields()[index].getType(), part, site);
        else if (isA<ArrayType>(type))
          initialize(slot, elementType(type), part, site);
    }
  }

  void callUnknown(const Call &call) {
    callees[call.op].hasUnknown = true;
    handOver(call.args, call.results);
  }

  /// The arguments are for the parameters from `first` on.
  void callFunction(const Call &call, FuncOp function, unsigned first = 0) {
    SmallVector<FuncOp> &known = callees[call.op].functions;
    if (!llvm::is_contained(known, function))
      known.push_back(function);
    ValueRange args = call.args;
    if (isa<CallOp>(call.op) && args.size() == 2 && takesCallback(function)) {
      callValue({call.op, {}, {}}, args.back());
      if (function.isExternal())
        args = args.drop_back();
    }
    if (function.isExternal())
      return handOver(args, call.results);
    copy(function.getArguments().drop_front(first), args);
    for (auto [index, result] : llvm::enumerate(call.results))
      copy(rowOf(result), resultOf(function, index));
  }

  void callValue(const Call &call, Value callee) {
    callees.try_emplace(call.op);
    graph.addRule(rowOf(callee), [=, this](Slot target) {
      if (FuncOp function = closures.lookup(target))
        callFunction(call, function);
      else
        callUnknown(call);
    });
  }

  void callMethod(IfaceCallOp op, Slot box) {
    Call call{op, op.getArgs(), op.getResults()};
    Type type = dynamicTypes.lookup(box);
    FlatSymbolRefAttr name = methods.find(type, getCalledMethod(op));
    if (!name) {
      // A type with a known method set fails the assertion before the call.
      if (methods.getBindings(type))
        return;
      graph.addTarget(sink, box);
      return callUnknown(call);
    }
    auto function = symbols.lookup<FuncOp>(name.getAttr());
    callFunction(call, function, /*first=*/1);
    if (function.isExternal())
      graph.addTarget(sink, box);
    else if (Value receiver = function.getArgument(0);
             receiver.getType() == type)
      copy(rowOf(receiver), box + 1);
    else
      graph.addTarget(rowOf(receiver), box + 1);
  }

  void visit(Operation *op) {
    // So that a value without a row is one that was made after the analysis.
    for (Value value : llvm::concat<Value>(op->getOperands(), op->getResults()))
      rowOf(value);
    if (isa<ConstantOp, ZeroOp, NilCheckOp, LenOp, CapOp, CmpOp, IsNilOp,
            IfaceIsOp, MapDeleteOp, MapMoreOp, MapNextOp, ChanCloseOp, ClearOp,
            PrintOp, KeepAliveOp, DebugOp, StringFromOp, IfOp, BlockOp,
            DeferScopeOp>(op))
      return;
    TypeSwitch<Operation *>(op)
        .Case<AllocOp, SliceMakeOp, StringToSliceOp>(
            [&](auto) { allocate(op); })
        .Case<IndexAddrOp, SliceOp, SliceToArrayOp, IfaceConvertOp, MapRangeOp>(
            [&](auto) { copy(op->getResult(0), op->getOperand(0)); })
        .Case<LoadOp, AtomicLoadOp>([&](auto each) {
          load(rowOf(each.getResult()), each.getAddress());
        })
        .Case<StoreOp, AtomicStoreOp>([&](auto each) {
          store(each.getAddress(), rowOf(each.getValue()));
        })
        .Case<IfaceAssertOp, IfaceValueOp>(
            [&](auto each) { addAssertion(each.getResult(), each.getValue()); })
        .Case<CallIndirectOp, GoOp, DeferOp>([&](auto each) {
          callValue({op, each.getArgs(), op->getResults()}, each.getCallee());
        })
        .Case<UnsafeSliceOp, UnsafeDataOp>([&](auto) { addUnsafe(op); })
        .Case<AddressOfOp, FieldAddrOp, StructOp, FieldOp, ConvertOp,
              AtomicUpdateOp, AtomicCasOp, AppendOp, AppendAllOp, CopyOp,
              MapMakeOp, MapLookupOp, MapSlotOp, MapEntryOp, ChanMakeOp,
              ChanSendOp, ChanRecvOp, SelectOp, ClosureOp, CodeAddressOp,
              IfaceMakeOp, CallOp, IfaceCallOp, ReturnOp, YieldOp, BreakOp,
              BranchOpInterface>([&](auto each) { add(each); })
        .Default([&](auto) { addUnknown(op); });
  }

  void addUnknown(Operation *op) {
    handOver(op->getOperands(), op->getResults());
    for (Region &region : op->getRegions())
      handOver({}, region.getArguments());
  }

  /// Arithmetic can get from a part to the whole.
  void addUnsafe(Operation *op) {
    graph.addRule(rowOf(op->getOperand(0)), [this](Slot target) {
      graph.addTarget(sink, slots[target].root);
    });
    handOver({}, op->getResults());
  }

  void allocate(Operation *op) {
    Value result = op->getResult(0);
    graph.addTarget(rowOf(result),
                    addVariable(op, elementType(result.getType())));
  }

  void addAssertion(Value result, Value interface) {
    if (isA<InterfaceType>(result.getType()))
      return copy(result, interface);
    graph.addRule(rowOf(interface), [=, this](Slot box) {
      if (box == outside || dynamicTypes.lookup(box) == result.getType())
        copy(rowOf(result), partOf(box, 1));
    });
  }

  unsigned elementOffset(Value map) {
    return 1 + sizeOf(keyType(map.getType()));
  }

  void add(AddressOfOp op) {
    auto global = symbols.lookup<GlobalOp>(op.getGlobalAttr().getAttr());
    graph.addTarget(rowOf(op), objectOf(global));
  }

  void add(FieldAddrOp op) {
    Type record = elementType(op.getBase().getType());
    takeAddress(op, op.getBase(), offsetOf(record, op.getIndex()));
  }

  void add(StructOp op) {
    Slot slot = rowOf(op) + 1;
    for (Value field : op.getFields()) {
      copy(slot, rowOf(field));
      slot = slots[slot].end;
    }
  }

  void add(FieldOp op) {
    Value record = op.getValue();
    copy(rowOf(op), rowOf(record) + offsetOf(record.getType(), op.getIndex()));
  }

  void add(ConvertOp op) {
    if (isA<UnsafePointerType>(op.getType()) ||
        isA<UnsafePointerType>(op.getValue().getType()))
      addUnsafe(op);
    else
      copy(rowOf(op), rowOf(op.getValue()));
  }

  void add(AtomicUpdateOp op) {
    load(rowOf(op), op.getAddress());
    store(op.getAddress(), rowOf(op.getValue()));
  }

  void add(AtomicCasOp op) { store(op.getAddress(), rowOf(op.getDesired())); }

  void addGrowth(Operation *append) {
    allocate(append);
    copy(append->getResult(0), append->getOperand(0));
    copyElements(append->getResult(0), append->getOperand(0));
  }

  void add(AppendOp op) {
    addGrowth(op);
    for (Value element : op.getElements())
      store(op, rowOf(element));
  }

  void add(AppendAllOp op) {
    addGrowth(op);
    copyElements(op, op.getSource());
  }

  void add(CopyOp op) { copyElements(op.getTarget(), op.getSource()); }

  void add(MapMakeOp op) {
    Type type = op.getType();
    graph.addTarget(rowOf(op),
                    addContainer(op, {keyType(type), elementType(type)}));
  }

  void add(MapLookupOp op) {
    load(rowOf(op.getValue()), op.getMap(), elementOffset(op.getMap()));
  }

  void add(MapSlotOp op) {
    store(op.getMap(), rowOf(op.getKey()), 1);
    takeAddress(op, op.getMap(), elementOffset(op.getMap()));
  }

  void add(MapEntryOp op) {
    load(rowOf(op.getKey()), op.getIterator(), 1);
    load(rowOf(op.getValue()), op.getIterator(),
         elementOffset(op.getIterator()));
  }

  void add(ChanMakeOp op) {
    graph.addTarget(rowOf(op), addContainer(op, elementType(op.getType())));
  }

  void add(ChanSendOp op) { store(op.getChan(), rowOf(op.getValue()), 1); }

  void add(ChanRecvOp op) { load(rowOf(op.getValue()), op.getChan(), 1); }

  void add(SelectOp op) {
    auto sent = op.getValues().begin();
    auto received = op.getReceived().begin();
    for (auto [channel, sends] : llvm::zip(op.getChans(), op.getSends()))
      if (sends)
        store(channel, rowOf(*sent++), 1);
      else
        load(rowOf(*received++), channel, 1);
  }

  void add(ClosureOp op) {
    Slot object = addClosure(op, op.getCalleeAttr());
    graph.addTarget(rowOf(op), object);
    if (FuncOp function = closures[object]; function.isExternal())
      handOver(op.getCaptures(), {});
    else
      copy(function.getArguments().take_back(function.getCaptures()),
           op.getCaptures());
  }

  void add(CodeAddressOp op) {
    expose(symbols.lookup<FuncOp>(op.getCalleeAttr().getAttr()));
  }

  void add(IfaceMakeOp op) {
    Slot box = addBox(op, op.getValue().getType());
    graph.addTarget(rowOf(op), box);
    copy(box + 1, rowOf(op.getValue()));
  }

  void add(CallOp op) {
    callFunction({op, op.getArgs(), op.getResults()},
                 symbols.lookup<FuncOp>(op.getCalleeAttr().getAttr()));
  }

  void add(IfaceCallOp op) {
    callees.try_emplace(op);
    graph.addRule(rowOf(op.getReceiver()),
                  [=, this](Slot box) { callMethod(op, box); });
  }

  void add(ReturnOp op) {
    auto function = op->getParentOfType<FuncOp>();
    for (auto [index, value] : llvm::enumerate(op.getValues()))
      copy(resultOf(function, index), rowOf(value));
  }

  void add(YieldOp op) {
    copy(op->getParentOp()->getResults(), op.getValues());
  }

  void add(BreakOp op) {
    Operation *target = op->getParentOp();
    while (breakLabel(target) != op.getLabelAttr())
      target = target->getParentOp();
    copy(target->getResults(), op.getValues());
  }

  void add(BranchOpInterface op) {
    for (auto [index, block] : llvm::enumerate(op->getSuccessors()))
      copy(block->getArguments(),
           op.getSuccessorOperands(index).getForwardedOperands());
  }

  SymbolTable symbols;
  MethodIndex methods;
  InclusionGraph graph;
  std::vector<SlotInfo> slots;
  DenseMap<Type, unsigned> sizes;
  DenseMap<Value, Slot> values;
  /// Of globals, and of the results of functions.
  DenseMap<Operation *, Slot> rows;
  DenseMap<Slot, FuncOp> closures;
  DenseMap<Slot, Type> dynamicTypes;
  DenseSet<Type> reflected;
};

PointsToAnalysis::PointsToAnalysis(Operation *module)
    : solver(std::make_unique<Solver>(module)) {}

PointsToAnalysis::PointsToAnalysis(PointsToAnalysis &&) noexcept = default;
PointsToAnalysis::~PointsToAnalysis() = default;

Referents PointsToAnalysis::getReferents(Value value) const {
  Referents referents;
  SetVector<Operation *> sites;
  for (Slot target : solver->getTargets(value))
    if (target == outside)
      referents.hasUnknown = true;
    else
      sites.insert(solver->getSite(target));
  llvm::append_range(referents.sites, sites);
  return referents;
}

bool PointsToAnalysis::isExposed(Operation *site) const {
  return solver->exposed.contains(site);
}

Callees PointsToAnalysis::getCallees(Operation *call) const {
  return solver->callees.lookup(call);
}

AliasResult PointsToAnalysis::alias(Value lhs, Value rhs) const {
  if (lhs == rhs)
    return AliasResult::MustAlias;
  if (!isReference(lhs.getType()) || !isReference(rhs.getType()))
    return AliasResult::MayAlias;
  InclusionGraph::Set others = solver->getTargets(rhs);
  for (Slot target : solver->getTargets(lhs))
    for (Slot other : others)
      if (solver->mayOverlap(target, other))
        return AliasResult::MayAlias;
  return AliasResult::NoAlias;
}

ModRefResult PointsToAnalysis::getModRef(Operation *op, Value location) const {
  auto interface = dyn_cast<MemoryEffectOpInterface>(op);
  if (!interface || op->getNumRegions() != 0)
    return ModRefResult::getModAndRef();
  SmallVector<MemoryEffects::EffectInstance> effects;
  interface.getEffects(effects);
  ModRefResult result = ModRefResult::getNoModRef();
  for (const MemoryEffects::EffectInstance &effect : effects) {
    if (isa<PanicResource, DebugResource>(effect.getResource()) ||
        (effect.getValue() && !alias(effect.getValue(), location)))
      continue;
    if (isa<MemoryEffects::Read>(effect.getEffect()))
      result = result.merge(ModRefResult::getRef());
    else if (isa<MemoryEffects::Write>(effect.getEffect()))
      result = result.merge(ModRefResult::getMod());
  }
  return result;
}

} // namespace gomlir::go
