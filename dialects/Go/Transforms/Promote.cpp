// SSA construction, after Cytron and others. Structs are first split into their
// fields. Block arguments that turn out to be unused are left to `simplify`.

#include "dialects/Go/IR/Debug.h"
#include "dialects/Go/IR/FunctionTrace.h"
#include "dialects/Go/IR/Values.h"
#include "dialects/Go/Transforms/ControlFlow.h"
#include "dialects/Go/Transforms/Passes.h"
#include "dialects/Go/Transforms/Rewrites.h"

using namespace mlir;

namespace gomlir::go {

#define GEN_PASS_DEF_PROMOTE
#include "dialects/Go/Transforms/Passes.h.inc"

namespace {

/// How a variable is used.
struct Accesses {
  /// False if the address is used for anything but loads and stores.
  bool collect(Value address, bool whole = true) {
    for (OpOperand &use : address.getUses()) {
      Operation *user = use.getOwner();
      if (auto store = dyn_cast<StoreOp>(user)) {
        if (&use != &store.getAddressMutable())
          return false;
        if (whole)
          wholeStores.push_back(store);
        storesField |= !whole;
      } else if (auto field = dyn_cast<FieldAddrOp>(user)) {
        usesField = true;
        if (!collect(field, /*whole=*/false))
          return false;
      } else if (isa<LoadOp>(user)) {
        loadsWhole |= whole;
      } else if (auto description = dyn_cast<DebugOp>(user)) {
        if (description.getPinned())
          return false;
      } else if (!isa<NilCheckOp>(user)) {
        return false;
      }
    }
    return true;
  }

  SmallVector<StoreOp> wholeStores;
  bool loadsWhole = false;
  bool usesField = false;
  bool storesField = false;
};

Value fieldOf(OpBuilder &builder, Location loc, Value record, unsigned index) {
  Type type = fieldType(record.getType(), index);
  if (record.getDefiningOp<ZeroOp>())
    return ZeroOp::create(builder, loc, type);
  if (auto literal = record.getDefiningOp<StructOp>())
    return literal.getFields()[index];
  return FieldOp::create(builder, loc, type, record, index);
}

/// Forgets the pointers that a debugger would have shown, since the variable
/// that they point to is about to go.
void forgetPointersTo(Value address) {
  for (Operation *user : llvm::make_early_inc_range(address.getUsers())) {
    if (auto field = dyn_cast<FieldAddrOp>(user))
      forgetPointersTo(field);
    else if (auto op = dyn_cast<DebugOp>(user); op && !op.getAddress())
      op.getValueMutable().clear();
  }
}

/// Replaces the reads of a variable that holds `value` all its life.
void forward(Value address, Value value) {
  for (Operation *user : llvm::make_early_inc_range(address.getUsers())) {
    if (auto field = dyn_cast<FieldAddrOp>(user)) {
      OpBuilder builder(field);
      forward(field, fieldOf(builder, field.getLoc(), value, field.getIndex()));
    } else if (auto load = dyn_cast<LoadOp>(user)) {
      load.replaceAllUsesWith(value);
    } else if (auto description = dyn_cast<DebugOp>(user)) {
      OpBuilder builder(user);
      describeValue(builder, description, value);
    }
    user->erase();
  }
}

/// The store, if there is just one and it comes before every other use.
StoreOp onlyStore(AllocOp variable, const Accesses &accesses) {
  if (accesses.storesField || accesses.wholeStores.size() != 1)
    return {};
  StoreOp store = accesses.wholeStores.front();
  Block *block = variable->getBlock();
  auto isEarlier = [&](Operation *user) {
    return user->getBlock() == block && user->isBeforeInBlock(store);
  };
  if (store->getBlock() != block ||
      llvm::any_of(variable->getUsers(), isEarlier))
    return {};
  return store;
}

/// Replaces a struct variable by one for each field that is used.
void split(AllocOp variable, const Accesses &accesses,
           SmallVectorImpl<AllocOp> &created) {
  Type type = variable.getType().getElementType();
  SmallVector<AllocOp> fields(getAs<StructType>(type).getFields().size());
  OpBuilder builder(variable);
  auto variableFor = [&](unsigned index) {
    if (!fields[index]) {
      fields[index] = createFieldVariable(builder, variable, index);
      created.push_back(fields[index]);
    }
    return fields[index];
  };
  if (accesses.loadsWhole)
    llvm::for_each(llvm::seq<unsigned>(fields.size()), variableFor);
  for (Operation *user : llvm::make_early_inc_range(variable->getUsers())) {
    if (auto field = dyn_cast<FieldAddrOp>(user)) {
      field->replaceAllUsesWith(variableFor(field.getIndex()));
      field.erase();
    }
  }

  for (Operation *user : llvm::make_early_inc_range(variable->getUsers())) {
    builder.setInsertionPoint(user);
    Location loc = user->getLoc();
    if (auto store = dyn_cast<StoreOp>(user)) {
      for (auto [index, field] : llvm::enumerate(fields))
        if (field)
          StoreOp::create(builder, loc,
                          fieldOf(builder, loc, store.getValue(), index),
                          field);
    } else if (isa<LoadOp>(user)) {
      auto values = llvm::map_to_vector(fields, [&](AllocOp field) -> Value {
        return LoadOp::create(builder, loc, field);
      });
      user->replaceAllUsesWith(StructOp::create(builder, loc, type, values));
    } else if (auto description = dyn_cast<DebugOp>(user)) {
      for (auto [index, field] : llvm::enumerate(fields))
        if (field)
          describeField(builder, description, index, field);
      if (llvm::all_of(fields, std::logical_not()))
        describeValue(builder, description, nullptr);
    }
    user->erase();
  }
  variable.erase();
}

/// Promotes variables that are only loaded and stored whole.
class Renamer {
public:
  Renamer(Region &body, ArrayRef<AllocOp> variables)
      : body(body), variables(variables), current(variables.size()) {
    for (auto [index, variable] : llvm::enumerate(variables))
      indices[AllocOp(variable)] = index;
  }

  void run() {
    if (!body.hasOneBlock()) {
      findFrontiers();
      for (unsigned index = 0; index < variables.size(); ++index)
        addArguments(index);
    }
    walkDominatorTree(
        body, dominance, [&](Block &block) { enter(block); }, [&] { leave(); });
    for (AllocOp variable : variables) {
      for (Operation *description :
           llvm::make_early_inc_range(variable->getUsers()))
        description->erase();
      variable.erase();
    }
  }

private:
  void findFrontiers() {
    for (Block &block : llvm::drop_begin(body)) {
      DominanceInfoNode *dominator = dominance.getNode(&block)->getIDom();
      for (Block *before : block.getPredecessors()) {
        for (DominanceInfoNode *node = dominance.getNode(before);
             node != dominator; node = node->getIDom()) {
          SmallVector<Block *, 2> &frontier = frontiers[node->getBlock()];
          if (!frontier.empty() && frontier.back() == &block)
            break;
          frontier.push_back(&block);
        }
      }
    }
  }

  void addArguments(unsigned index) {
    AllocOp variable = variables[index];
    SmallVector<Block *> pending;
    for (Operation *user : variable->getUsers())
      if (isa<StoreOp>(user))
        pending.push_back(user->getBlock());
    while (!pending.empty()) {
      for (Block *join : frontiers[pending.pop_back_val()]) {
        if (!dominance.properlyDominates(variable->getBlock(), join))
          continue;
        SmallVector<unsigned> &merged = arguments[join];
        if (!merged.empty() && merged.back() == index)
          continue;
        merged.push_back(index);
        join->addArgument(variable.getType().getElementType(),
                          namedLocation(variable));
        pending.push_back(join);
      }
    }
  }

  void enter(Block &block) {
    scopes.push_back({overwritten.size(), described.size()});
    Operation *first = &block.front();
    ArrayRef<unsigned> merged = arguments[&block];
    for (auto [index, argument] :
         llvm::zip(merged, block.getArguments().take_back(merged.size()))) {
      assign(index, argument);
      announce(index, first);
    }
    for (Operation &op : llvm::make_early_inc_range(block)) {
      if (isa<LoadOp, StoreOp, NilCheckOp>(op))
        rename(&op);
      else if (auto description = dyn_cast<DebugOp>(op))
        follow(description);
    }
    Operation *branch = block.getTerminator();
    for (BlockOperand &edge : branch->getBlockOperands()) {
      auto values =
          llvm::map_to_vector(arguments[edge.get()], [&](unsigned index) {
            return valueAt(index, branch);
          });
      if (!values.empty())
        operandsOn(edge).append(values);
    }
  }

  void leave() {
    Scope scope = scopes.pop_back_val();
    while (overwritten.size() > scope.overwritten) {
      auto [index, value] = overwritten.pop_back_val();
      current[index] = value;
    }
    while (described.size() > scope.described)
      descriptions[described.pop_back_val()].pop_back();
  }

  /// From here on, a debugger hears of each value that the variable takes.
  void follow(DebugOp op) {
    auto found = op.getAddress() ? indices.find(op.getValue()) : indices.end();
    if (found == indices.end())
      return;
    described.push_back(found->second);
    descriptions[found->second].push_back(op);
    OpBuilder builder(op);
    describeValue(builder, op, current[found->second]);
  }

  void announce(unsigned index, Operation *before) {
    auto found = descriptions.find(index);
    if (found == descriptions.end())
      return;
    OpBuilder builder(before);
    for (DebugOp op : found->second)
      describeValue(builder, op, current[index]);
  }

  /// The address is the last operand of each kind of access.
  void rename(Operation *access) {
    auto found = indices.find(access->getOperands().back());
    if (found == indices.end())
      return;
    if (auto store = dyn_cast<StoreOp>(access)) {
      assign(found->second, store.getValue());
      announce(found->second, store);
    } else if (auto load = dyn_cast<LoadOp>(access)) {
      load.replaceAllUsesWith(valueAt(found->second, load));
    }
    access->erase();
  }

  void assign(unsigned index, Value value) {
    overwritten.emplace_back(index, std::exchange(current[index], value));
  }

  Value valueAt(unsigned index, Operation *user) {
    if (!current[index]) {
      AllocOp variable = variables[index];
      OpBuilder builder(user);
      assign(index, ZeroOp::create(builder, variable.getLoc(),
                                   variable.getType().getElementType()));
    }
    return current[index];
  }

  Region &body;
  ArrayRef<AllocOp> variables;
  DenseMap<Value, unsigned> indices;
  DominanceInfo dominance;
  DenseMap<Block *, SmallVector<Block *, 2>> frontiers;
  /// The variables that the last arguments of a block stand for.
  DenseMap<Block *, SmallVector<unsigned>> arguments;

  SmallVector<Value> current;
  SmallVector<std::pair<unsigned, Value>> overwritten;
  /// By variable, the ops that give its address and dominate the current op.
  DenseMap<unsigned, SmallVector<DebugOp, 1>> descriptions;
  /// The variables whose lists those were added to.
  SmallVector<unsigned> described;

  /// The sizes of the lists of those names when a block was entered.
  struct Scope {
    size_t overwritten;
    size_t described;
  };
  SmallVector<Scope> scopes;
};

struct PromotePass : impl::PromoteBase<PromotePass> {
  void runOnOperation() override {
    Layouts layouts;
    for (FuncOp function : getOperation().getOps<FuncOp>())
      if (isFlat(function))
        promote(function, layouts);
  }
};

/// Whether splitting a large struct would spread out no copy of it.
bool isNeverCopied(const Accesses &accesses) {
  return !accesses.loadsWhole &&
         llvm::all_of(accesses.wholeStores, [](StoreOp store) {
           return isa_and_present<ZeroOp, StructOp>(
               store.getValue().getDefiningOp());
         });
}

bool promoteOnce(FuncOp function, Layouts &layouts, bool &freedAddress) {
  SmallVector<AllocOp> pending(function.getOps<AllocOp>());
  SmallVector<AllocOp> scalars;
  bool changed = false;
  while (!pending.empty()) {
    AllocOp variable = pending.pop_back_val();
    Accesses accesses;
    if (!accesses.collect(variable))
      continue;
    bool isLarge =
        layouts.of(variable.getType().getElementType()).livesInMemory;
    StoreOp store = onlyStore(variable, accesses);
    if (!store && isLarge && !(accesses.usesField && isNeverCopied(accesses)))
      continue;
    changed = true;
    for (StoreOp each : accesses.wholeStores)
      freedAddress |= isa_and_present<AllocOp, FieldAddrOp>(
          each.getValue().getDefiningOp());
    forgetPointersTo(variable);
    if (store) {
      forward(variable, store.getValue());
      variable.erase();
    } else if (accesses.usesField) {
      split(variable, accesses, pending);
    } else {
      scalars.push_back(variable);
    }
  }
  if (!scalars.empty()) {
    std::reverse(scalars.begin(), scalars.end());
    Renamer(function.getBody(), scalars).run();
  }
  return changed;
}

} // namespace

bool promote(FuncOp function, Layouts &layouts) {
  FunctionTrace trace(function);
  bool changed = eraseUnreachableBlocks(function.getBody());
  // Promoting `p` in `p := &x` lets `x` follow.
  for (bool again = true; std::exchange(again, false);)
    changed |= promoteOnce(function, layouts, again);
  return changed;
}

} // namespace gomlir::go
