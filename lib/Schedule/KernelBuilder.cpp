// Builds the kernel of a nest that has been analysed.

#include "dialects/Go/Transforms/ControlFlow.h"
#include "dialects/GoSSA/IR/GoSSAOps.h"
#include "lib/Schedule/Arrays.h"
#include "lib/Schedule/Kernel.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;
using namespace mlir::affine;

namespace gomlir::schedule {

static std::string nameVariable(Value variable, const Twine &otherwise) {
  auto named = dyn_cast<NameLoc>(variable.getLoc());
  return named ? named.getName().str() : otherwise.str();
}

namespace {

/// An element of a `memref`.
struct Place {
  Value memref;
  SmallVector<Polynomial> subscripts;

  bool operator==(const Place &) const = default;
};

class KernelBuilder {
public:
  KernelBuilder(const Nest &nest, const Arrays &arrays)
      : nest(nest), arrays(arrays), loc(nest.getLoops().front().getLoc()),
        builder(loc.getContext()), top(builder) {
    kernel.function =
        func::FuncOp::create(loc, "nest", builder.getFunctionType({}, {}));
    kernel.loops.resize(nest.getLoops().size());
    entry = kernel.function->addEntryBlock();
    builder.setInsertionPointToEnd(entry);
    builder.setInsertionPoint(func::ReturnOp::create(builder, loc));
    // What all loops share goes before this, which is dead in the end.
    top.setInsertionPoint(arith::ConstantIndexOp::create(builder, loc, 0));
  }

  Kernel run(ArrayRef<Value> results);

private:
  Value import(Value invariant);
  Value getSymbol(const Monomial &atoms);
  std::pair<AffineMap, SmallVector<Value>> getMap(ArrayRef<Polynomial> values);
  Value getIndex(OpBuilder &where, const Polynomial &value);
  void addView(const Array &array);

  Place getPlace(Operation *access) const {
    const Element &element = arrays.elements.at(access);
    return {views[element.array], element.subscripts};
  }
  Value load(const Place &place, Location at, Value predicate = {});
  void store(Value value, const Place &place, Location at,
             Value predicate = {});

  /// Computes a value of the nest here, unless it was loaded earlier.
  Value get(Value value);
  Value compute(BlockArgument argument);
  Value computeLoad(gossa::LoadOp op);
  /// Whether a block runs or an edge is taken; null if it always is.
  Value getPredicate(Block *block);
  Value getPredicate(BlockOperand &edge);

  bool isCarried(BlockArgument variable) const {
    return !nest.getInvariant(variable) && !nest.getInduction(variable);
  }
  std::optional<Place> findFinalPlace(const CountedLoop &loop, Type type);
  void chooseCell(const CountedLoop &loop, BlockArgument variable);
  void loadCells(const CountedLoop &loop);
  void enter(const CountedLoop &loop);
  void leave(const CountedLoop &loop);
  void emitAccess(Operation *op);

  const Nest &nest;
  const Arrays &arrays;
  Location loc;
  OpBuilder builder;
  OpBuilder top;
  Kernel kernel;
  Block *entry;
  SmallVector<Value> views;
  SmallVector<const CountedLoop *> open;
  DenseMap<Value, Value> imported;
  std::map<Monomial, Value> symbols;
  /// What must be read at its own point of the program.
  DenseMap<Value, Value> loaded;
  /// The rest, since the last loop began or ended.
  DenseMap<Value, Value> computed;
  DenseMap<Block *, Value> predicates;
  DenseMap<Value, Place> cells;
  DenseSet<Operation *> borrowedStores;
};

} // namespace

Value KernelBuilder::import(Value invariant) {
  Value &known = imported[invariant];
  if (known)
    return known;
  if (matchPattern(invariant, m_Constant()))
    return known = top.clone(*invariant.getDefiningOp())->getResult(0);
  kernel.inputs.push_back(invariant);
  return known = entry->addArgument(invariant.getType(), invariant.getLoc());
}

Value KernelBuilder::getSymbol(const Monomial &atoms) {
  Value &product = symbols[atoms];
  if (product)
    return product;
  for (Variable atom : atoms) {
    Value factor = arith::IndexCastOp::create(
        top, loc, top.getIndexType(), import(nest.guard.getValue(atom)));
    product =
        product ? arith::MulIOp::create(top, loc, product, factor) : factor;
  }
  return product;
}

std::pair<AffineMap, SmallVector<Value>>
KernelBuilder::getMap(ArrayRef<Polynomial> values) {
  SmallVector<Value> dimensions;
  SmallVector<Value> operands;
  auto results = llvm::map_to_vector(values, [&](const Polynomial &value) {
    AffineExpr sum = builder.getAffineConstantExpr(0);
    for (const auto &[monomial, scale] : value.getTerms()) {
      AffineExpr term = builder.getAffineConstantExpr(int64_t(scale));
      std::optional<Variable> counter = nest.guard.getCounter(monomial);
      if (counter) {
        term = builder.getAffineDimExpr(dimensions.size()) * term;
        dimensions.push_back(kernel.loops[*counter].getInductionVar());
      }
      if (Monomial atoms(llvm::drop_begin(monomial, counter ? 1 : 0));
          !atoms.empty()) {
        term = term * builder.getAffineSymbolExpr(operands.size());
        operands.push_back(getSymbol(atoms));
      }
      sum = sum + term;
    }
    return sum;
  });
  AffineMap map = AffineMap::get(dimensions.size(), operands.size(), results,
                                 builder.getContext());
  operands.insert(operands.begin(), dimensions.begin(), dimensions.end());
  canonicalizeMapAndOperands(&map, &operands);
  return {map, operands};
}

Value KernelBuilder::getIndex(OpBuilder &where, const Polynomial &value) {
  auto [map, operands] = getMap(value);
  return where.createOrFold<AffineApplyOp>(loc, map, operands);
}

void KernelBuilder::addView(const Array &array) {
  SmallVector<int64_t> shape = {ShapedType::kDynamic};
  SmallVector<Value> sizes;
  for (const Polynomial &size : array.sizes) {
    shape.push_back(size.getConstant().value_or(ShapedType::kDynamic));
    if (!size.getConstant())
      sizes.push_back(getIndex(top, size));
  }
  views.push_back(createView(top, loc, MemRefType::get(shape, array.element),
                             import(array.base), sizes));
  setName(views.back().getDefiningOp(), array.name);
}

Value KernelBuilder::load(const Place &place, Location at, Value predicate) {
  auto [map, operands] = getMap(place.subscripts);
  if (!predicate)
    return AffineLoadOp::create(builder, at, place.memref, map, operands);
  Type type = getElementTypeOrSelf(place.memref);
  auto branch = scf::IfOp::create(builder, at, type, predicate,
                                  /*withElseRegion=*/true);
  OpBuilder taken = branch.getThenBodyBuilder();
  Value value = AffineLoadOp::create(taken, at, place.memref, map, operands);
  scf::YieldOp::create(taken, at, value);
  OpBuilder skipped = branch.getElseBodyBuilder();
  Value zero =
      arith::ConstantOp::create(skipped, at, skipped.getZeroAttr(type));
  scf::YieldOp::create(skipped, at, zero);
  return branch.getResult(0);
}

void KernelBuilder::store(Value value, const Place &place, Location at,
                          Value predicate) {
  if (Type type = getElementTypeOrSelf(place.memref); type != value.getType())
    value = arith::ExtUIOp::create(builder, at, type, value);
  auto [map, operands] = getMap(place.subscripts);
  OpBuilder where =
      predicate ? scf::IfOp::create(builder, at, predicate).getThenBodyBuilder()
                : builder;
  AffineStoreOp::create(where, at, value, place.memref, map, operands);
}

Value KernelBuilder::computeLoad(gossa::LoadOp op) {
  Value value = load(getPlace(op), op.getLoc(), getPredicate(op->getBlock()));
  if (value.getType() == op.getType())
    return value;
  return arith::TruncIOp::create(builder, op.getLoc(), op.getType(), value);
}

Value KernelBuilder::getPredicate(BlockOperand &edge) {
  Operation *branch = edge.getOwner();
  Block *block = branch->getBlock();
  const CountedLoop *loop = nest.findLoop(block);
  if (loop && loop->getHeader() == block)
    return {};
  Value reached = getPredicate(block);
  if (branch->getNumSuccessors() == 1)
    return reached;
  Location at = branch->getLoc();
  Value taken = get(branch->getOperand(0));
  if (edge.getOperandNumber() == 1)
    taken = arith::XOrIOp::create(builder, at, taken,
                                  arith::ConstantIntOp::create(top, loc, 1, 1));
  if (!reached)
    return taken;
  // Where the block is not reached, its condition may be poison.
  return arith::SelectOp::create(builder, at, reached, taken, reached);
}

Value KernelBuilder::getPredicate(Block *block) {
  if (!nest.isConditional(block))
    return {};
  if (Value known = predicates.lookup(block))
    return known;
  Value any;
  for (BlockOperand &edge : block->getUses()) {
    Value taken = getPredicate(edge);
    any = any ? arith::OrIOp::create(builder, loc, any, taken) : taken;
  }
  return predicates[block] = any;
}

Value KernelBuilder::compute(BlockArgument argument) {
  const CountedLoop *loop = nest.findLoop(argument.getOwner());
  if (!loop || loop->getHeader() != argument.getOwner()) {
    Value chosen;
    for (BlockOperand &edge : argument.getOwner()->getUses()) {
      Value input = get(go::operandsOn(edge)[argument.getArgNumber()]);
      chosen = chosen ? arith::SelectOp::create(
                            builder, loc, getPredicate(edge), input, chosen)
                      : input;
    }
    return chosen;
  }

  const Variable counter = nest.getCounter(*loop);
  Value count = arith::IndexCastOp::create(
      builder, loc, argument.getType(),
      getIndex(builder, llvm::is_contained(open, loop)
                            ? Polynomial::of(counter)
                            : nest.guard.getTrips(counter)));
  auto [step, falls] = nest.getInduction(argument).value_or(Induction());
  Value change = builder.createOrFold<arith::MulIOp>(loc, count, get(step));
  Value initial = get(loop->getInitial(argument));
  return falls ? builder.createOrFold<arith::SubIOp>(loc, initial, change)
               : builder.createOrFold<arith::AddIOp>(loc, change, initial);
}

Value KernelBuilder::get(Value value) {
  if (Value invariant = nest.getInvariant(value))
    return import(invariant);
  for (const DenseMap<Value, Value> *table : {&loaded, &computed})
    if (Value known = table->lookup(value))
      return known;

  Value result;
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    result = compute(argument);
  } else if (auto op = value.getDefiningOp<gossa::LoadOp>()) {
    result = computeLoad(op);
  } else {
    IRMapping mapping;
    for (Value operand : value.getDefiningOp()->getOperands())
      mapping.map(operand, get(operand));
    builder.clone(*value.getDefiningOp(), mapping);
    result = mapping.lookup(value);
  }
  return computed[value] = result;
}

/// A variable needs no cell of its own if an element is going to be stored
/// right after the loop, and nothing looks at its array until then. The loops
/// around are then as free to move as if the source had summed in place.
std::optional<Place> KernelBuilder::findFinalPlace(const CountedLoop &loop,
                                                   Type type) {
  llvm::SmallDenseSet<size_t> touched;
  for (Block *block : nest.getBlocks())
    if (loop.blocks->contains(block))
      for (Operation &op : *block)
        if (arrays.elements.contains(&op))
          touched.insert(arrays.elements.at(&op).array);

  const CountedLoop *parent = open.empty() ? nullptr : open.back();
  ArrayRef<Block *> after = nest.getBlocks().drop_until(
      [&](Block *block) { return block == loop.exit->get(); });
  for (Block *block : after) {
    if (nest.findLoop(block) != parent ||
        (parent && block == parent->getHeader()))
      break;
    for (Operation &op : *block) {
      if (!arrays.elements.contains(&op) ||
          !touched.insert(arrays.elements.at(&op).array).second)
        continue;
      if (isa<gossa::StoreOp>(op) && !nest.isConditional(block) &&
          getElementTypeOrSelf(getPlace(&op).memref) == type &&
          borrowedStores.insert(&op).second)
        return getPlace(&op);
    }
  }
  return std::nullopt;
}

void KernelBuilder::chooseCell(const CountedLoop &loop,
                               BlockArgument variable) {
  // One variable of the source may go through several loops.
  auto outer = dyn_cast<BlockArgument>(loop.getInitial(variable));
  if (outer && !open.empty() && outer.getOwner() == open.back()->getHeader() &&
      cells.contains(outer) && open.back()->getNext(outer) == variable) {
    cells.try_emplace(variable, Place(cells.at(outer)));
    return;
  }

  std::optional<Place> place = findFinalPlace(loop, variable.getType());
  if (!place) {
    auto cell = memref::AllocaOp::create(
        builder, loop.getLoc(), MemRefType::get({}, variable.getType()));
    setName(cell, nameVariable(variable, "a variable"));
    place = {cell};
  }
  store(get(loop.getInitial(variable)), *place, loop.getLoc());
  cells[variable] = *place;
}

void KernelBuilder::loadCells(const CountedLoop &loop) {
  computed.clear();
  predicates.clear();
  for (BlockArgument variable : loop.getHeader()->getArguments())
    if (isCarried(variable))
      loaded[variable] = load(cells.at(variable), loop.getLoc());
}

void KernelBuilder::enter(const CountedLoop &loop) {
  for (BlockArgument variable : loop.getHeader()->getArguments())
    if (isCarried(variable))
      chooseCell(loop, variable);

  const Variable counter = nest.getCounter(loop);
  auto [map, operands] = getMap(nest.guard.getTrips(counter));
  auto op = AffineForOp::create(builder, loop.getLoc(), ValueRange(),
                                builder.getConstantAffineMap(0), operands, map);
  setName(op, nameVariable(loop.tested, "loop" + Twine(counter + 1)));
  kernel.loops[counter] = op;
  builder.setInsertionPoint(op.getBody()->getTerminator());
  open.push_back(&loop);
  loadCells(loop);
}

void KernelBuilder::leave(const CountedLoop &loop) {
  for (BlockArgument variable : loop.getHeader()->getArguments()) {
    if (!isCarried(variable))
      continue;
    Value next = loop.getNext(variable);
    if (!cells.contains(next) || cells.at(next) != cells.at(variable))
      store(get(next), cells.at(variable), next.getLoc());
  }
  open.pop_back();
  builder.setInsertionPointAfter(kernel.loops[nest.getCounter(loop)]);
  loadCells(loop);
}

void KernelBuilder::emitAccess(Operation *op) {
  if (auto load = dyn_cast<gossa::LoadOp>(op)) {
    if (arrays.all[arrays.elements.at(op).array].isWritten) {
      Value value = computeLoad(load);
      loaded[load] = value;
    }
    return;
  }
  Value value = cast<gossa::StoreOp>(op).getValue();
  if (borrowedStores.contains(op) && cells.contains(value) &&
      cells.at(value) == getPlace(op))
    return;
  Value stored = get(value);
  store(stored, getPlace(op), op->getLoc(), getPredicate(op->getBlock()));
}

Kernel KernelBuilder::run(ArrayRef<Value> results) {
  for (const Array &array : arrays.all)
    addView(array);
  for (Block *block : nest.getBlocks()) {
    while (!open.empty() && !open.back()->blocks->contains(block))
      leave(*open.back());
    if (const CountedLoop *loop = nest.findLoop(block);
        loop && loop->getHeader() == block)
      enter(*loop);
    for (Operation &op : *block)
      if (arrays.elements.contains(&op))
        emitAccess(&op);
  }
  while (!open.empty())
    leave(*open.back());

  for (Value value :
       llvm::map_to_vector(results, [&](Value each) { return get(each); })) {
    Value room = entry->addArgument(builder.getType<gossa::PtrType>(), loc);
    Type type =
        value.getType().isInteger(1) ? builder.getI8Type() : value.getType();
    store(value, {createView(top, loc, MemRefType::get({}, type), room)}, loc);
  }
  kernel.function->setFunctionType(
      builder.getFunctionType(entry->getArgumentTypes(), {}));
  // A loop must stay, even if it is empty: the schedule has a handle to it.
  kernel.function->walk<WalkOrder::PostOrder, ReverseIterator>(
      [](Operation *op) {
        if (op->getNumResults() != 0 && isOpTriviallyDead(op))
          op->erase();
      });
  return std::move(kernel);
}

Kernel Kernel::build(const Nest &nest, const Arrays &arrays,
                     ArrayRef<Value> results) {
  return KernelBuilder(nest, arrays).run(results);
}

} // namespace gomlir::schedule
