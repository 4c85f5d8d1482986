// Functions and calls, by the convention of docs/abi.md.

#include "lib/Conversion/GoToGoSSA/Patterns.h"

#include "runtime/Base/Types.h"

using namespace mlir;

namespace gomlir::lowering::to_gossa {

static bool anyLivesInMemory(Emitter &e, TypeRange types) {
  return llvm::any_of(types,
                      [&](Type type) { return e.layout(type).livesInMemory; });
}

static bool fitRegisters(Emitter &e, TypeRange results) {
  static constexpr size_t maxFloats = 2;
  if (anyLivesInMemory(e, results))
    return false;
  SmallVector<Type, 4> scalars = e.partTypes(results);
  size_t floats = llvm::count_if(scalars, llvm::IsaPred<FloatType>);
  switch (e.data.arch) {
  case Arch::AMD64:
    return floats <= maxFloats && scalars.size() - floats <= 3;
  case Arch::ARM64:
    return floats <= maxFloats && scalars.size() - floats <= 8;
  case Arch::RISCV64:
    return scalars.size() <= 2;
  }
  llvm_unreachable("unknown architecture");
}

/// Appends arguments for the scalars of `type`.
static Parts addArguments(Emitter &e, Block &block, Type type, Location loc) {
  Parts parts;
  for (Type part : e.partTypes(type))
    parts.push_back(block.addArgument(part, loc));
  return parts;
}

/// Replaces the arguments of a block that is not the entry with their scalars.
static void flattenArguments(Emitter &e, Block &block) {
  if (llvm::all_of(block.getArgumentTypes(), gossa::isScalar))
    return;
  SmallVector<BlockArgument> old(block.getArguments());
  auto livesInMemory = [&](Value value) {
    return e.layout(value.getType()).livesInMemory;
  };
  e.rewriter.setInsertionPointToStart(&block);
  SmallVector<Parts> parts;
  for (BlockArgument argument : old)
    parts.push_back(
        addArguments(e, block, argument.getType(), argument.getLoc()));

  // The memory that an argument points to may be reused while the argument is
  // live, so it is copied. That overwrites the copy of an earlier iteration,
  // which another argument may point to: then each is copied twice.
  int64_t rounds = std::min<int64_t>(llvm::count_if(old, livesInMemory), 2);
  for (int64_t round = 0; round < rounds; ++round) {
    for (auto [argument, scalars] : llvm::zip(old, parts)) {
      if (!livesInMemory(argument))
        continue;
      const go::Layout &layout = e.layout(argument.getType());
      Value copy = e.lastingSlot(layout.size, layout.align);
      e.store(argument.getType(), scalars, copy);
      scalars = {copy};
    }
  }

  for (auto [argument, scalars] : llvm::zip(old, parts))
    argument.replaceAllUsesWith(e.join(argument.getType(), scalars).front());
  block.eraseArguments(0, old.size());
}

static void flattenSuccessorOperands(Emitter &e, BranchOpInterface branch) {
  e.rewriter.setInsertionPoint(branch);
  for (unsigned i = 0; i < branch->getNumSuccessors(); ++i) {
    SuccessorOperands operands = branch.getSuccessorOperands(i);
    OperandRange values = operands.getForwardedOperands();
    if (!llvm::all_of(values.getTypes(), gossa::isScalar))
      operands.getMutableForwardedOperands().assign(e.parts(values));
  }
}

static void flattenParameters(Emitter &e, gossa::FuncOp function,
                              bool hasResultPointer, unsigned numCaptures) {
  Block &entry = function.front();
  SmallVector<BlockArgument> old(entry.getArguments());
  ArrayRef<BlockArgument> captures = ArrayRef(old).take_back(numCaptures);
  auto replace = [&](BlockArgument argument, ValueRange parts) {
    argument.replaceAllUsesWith(e.join(argument.getType(), parts).front());
  };

  e.rewriter.setInsertionPointToStart(&entry);
  if (hasResultPointer)
    entry.addArgument(e.ptrType, e.loc);
  for (BlockArgument param : ArrayRef(old).drop_back(numCaptures))
    replace(param, addArguments(e, entry, param.getType(), param.getLoc()));
  if (!captures.empty()) {
    Value closure = entry.addArgument(e.ptrType, e.loc);
    const go::Layout &layout =
        e.layout(e.data.closure(ValueRange(captures).getTypes()));
    for (auto [capture, offset] :
         llvm::zip_equal(captures, llvm::drop_begin(layout.offsets)))
      replace(capture, e.view(capture.getType(), e.field(closure, offset)));
  }
  entry.eraseArguments(0, old.size());
}

/// Whether the function reads the bytes of a string, and has no pointer to
/// them.
static bool isReadAsText(Value param) {
  return llvm::any_of(param.getUsers(), llvm::IsaPred<go::StringIndexOp>) &&
         llvm::none_of(param.getUsers(), llvm::IsaPred<go::UnsafeDataOp>);
}

static gossa::FuncOp declare(go::FuncOp op, Emitter &e, bool hasResultPointer) {
  SmallVector<Type> params, results;
  SmallVector<std::pair<size_t, NamedAttribute>> facts;
  NamedAttribute lent(gossa::GoSSADialect::lentAttrName,
                      e.rewriter.getUnitAttr());
  if (hasResultPointer) {
    facts.emplace_back(0, lent);
    params.push_back(e.ptrType);
  } else {
    results = e.partTypes(op.getResultTypes());
  }
  for (auto [number, type] :
       llvm::enumerate(op.getArgumentTypes().drop_back(op.getCaptures()))) {
    const go::Layout &layout = e.layout(type);
    if (!op.isExternal() && go::isA<go::StringType>(type) &&
        isReadAsText(op.getArgument(number)))
      facts.emplace_back(params.size(),
                         NamedAttribute(gossa::GoSSADialect::textAttrName,
                                        e.rewriter.getUnitAttr()));
    if (layout.livesInMemory)
      facts.emplace_back(params.size(), lent);
    for (auto [index, leaf] : llvm::enumerate(layout.leaves))
      if (leaf.lengthBits != 0 && !op.isExternal())
        facts.emplace_back(
            params.size() + index,
            NamedAttribute(gossa::GoSSADialect::bitsAttrName,
                           e.rewriter.getI64IntegerAttr(leaf.lengthBits)));
    params.append(e.partTypes(type));
  }
  if (op.getCaptures() != 0)
    params.push_back(e.ptrType);

  auto function = e.create<gossa::FuncOp>(
      op.getSymName(), e.rewriter.getFunctionType(params, results),
      convertLinkage(op.getLinkage()));
  function.setSymVisibilityAttr(op.getSymVisibilityAttr());
  function.setLinkNameAttr(op.getLinkNameAttr());
  function.setDisplayNameAttr(op.getDisplayNameAttr());
  function.setClosure(op.getCaptures() != 0);
  function.setWrapper(op.getWrapper());
  function.setNoinline(op.getNoinline());
  function.setNosplit(op.getNosplit());
  for (auto [index, fact] : facts)
    function.setArgAttr(index, fact.getName(), fact.getValue());
  return function;
}

static void lowerFunc(go::FuncOp op, Emitter &e) {
  bool hasResultPointer = !fitRegisters(e, op.getResultTypes());
  gossa::FuncOp function = declare(op, e, hasResultPointer);
  if (op.isExternal())
    return;
  function.getBody().takeBody(op.getBody());

  OpBuilder::InsertionGuard guard(e.rewriter);
  flattenParameters(e, function, hasResultPointer, op.getCaptures());
  for (Block &block : llvm::drop_begin(function.getBody()))
    flattenArguments(e, block);
  for (Block &block : function.getBody())
    if (auto branch = dyn_cast<BranchOpInterface>(block.getTerminator()))
      flattenSuccessorOperands(e, branch);
}

static void lowerReturn(go::ReturnOp op, Emitter &e) {
  if (fitRegisters(e, op.getOperandTypes())) {
    e.create<gossa::ReturnOp>(e.parts(op.getValues()));
    return;
  }
  Value block = op->getParentRegion()->getArgument(0);
  for (auto [value, offset] :
       llvm::zip_equal(op.getValues(),
                       e.layout(e.data.tuple(op.getOperandTypes())).offsets))
    e.store(value, e.field(block, offset));
  e.create<gossa::ReturnOp>(ValueRange());
}

static void lowerUnreachable(go::UnreachableOp, Emitter &e) {
  e.create<gossa::UnreachableOp>();
}

/// Gives the scalars of the results of a call, which `build` makes.
static Parts call(Emitter &e, TypeRange results, Parts args,
                  function_ref<Operation *(TypeRange, ValueRange)> build) {
  if (fitRegisters(e, results))
    return Parts(build(e.partTypes(results), args)->getResults());

  Type tuple = e.data.tuple(results);
  Value block = e.slot(tuple);
  args.insert(args.begin(), block);
  build({}, args);
  Parts parts;
  for (auto [type, offset] : llvm::zip_equal(results, e.layout(tuple).offsets))
    parts.append(e.view(type, e.field(block, offset)));
  if (e.layout(tuple).hasPointers() && !anyLivesInMemory(e, results))
    e.create<gossa::ReleaseOp>(block);
  return parts;
}

static Parts lowerCall(go::CallOp op, Emitter &e) {
  return call(e, op.getResultTypes(), e.parts(op.getArgs()),
              [&](TypeRange results, ValueRange args) {
                return e.create<gossa::CallOp>(results, op.getCalleeAttr(),
                                               args);
              });
}

static Parts lowerCallIndirect(go::CallIndirectOp op, Emitter &e) {
  Value closure = e.scalar(op.getCallee());
  e.create<gossa::CheckNilOp>(closure);
  Value code = e.loadScalar(e.ptrType, closure);
  Parts operands = e.parts(op.getArgs());
  operands.push_back(closure);
  return call(e, op.getResultTypes(), operands,
              [&](TypeRange results, ValueRange args) {
                return e.create<gossa::CallIndirectOp>(results, code, args,
                                                       /*closure=*/true);
              });
}

static Parts lowerIfaceCall(go::IfaceCallOp op, Emitter &e) {
  Parts operands = e.parts(op->getOperands());
  Value itab = operands.front();
  operands.erase(operands.begin());
  e.create<gossa::CheckNilOp>(itab);
  int64_t offset = offsetof(rt::Itab, methods) + op.getIndex() * wordSize;
  Value code =
      e.loadScalar(e.ptrType, e.field(itab, offset), /*isInvariant=*/true);
  StringAttr selector =
      e.data.selector(go::getAs<go::InterfaceType>(op.getReceiver().getType())
                          .getMethods()[op.getIndex()]);
  return call(e, op.getResultTypes(), operands,
              [&](TypeRange results, ValueRange args) {
                auto call =
                    e.create<gossa::CallIndirectOp>(results, code, args);
                call->setDiscardableAttr(gossa::GoSSADialect::selectorAttrName,
                                         selector);
                return call;
              });
}

static Value lowerCodeAddress(go::CodeAddressOp op, Emitter &e) {
  return e.create<gossa::PtrToIntOp>(e.address(op.getCalleeAttr().getAttr()));
}

void addFunctionLowerings(Lowerings &lowerings) {
  lowerings.add(lowerFunc);
  lowerings.add(lowerReturn);
  lowerings.add(lowerUnreachable);
  lowerings.add(lowerCall);
  lowerings.add(lowerCallIndirect);
  lowerings.add(lowerIfaceCall);
  lowerings.add(lowerCodeAddress);
}

} // namespace gomlir::lowering::to_gossa
