#include "dialects/Go/Transforms/Specialize.h"

#include "dialects/Go/Transforms/InlineCost.h"

using namespace mlir;

namespace gomlir::go {

/// Whether the copy makes the operands of a repeated op too. What a closure or
/// an interface holds is only passed on, which keeps the copies finite.
static bool repeatsOperand(Operation *op, Value operand) {
  return isa<ConvertOp>(op) || (isa<StructOp>(op) && revealsCallee(operand));
}

/// Appends the parts that a known argument is made from, and what tells its
/// making from any other.
static void takeApart(Value known, SmallVectorImpl<Value> &parts,
                      SmallVectorImpl<Attribute> &key) {
  Operation *op = known.getDefiningOp();
  key.append({op->getName().getIdentifier(), op->getAttrDictionary(),
              TypeAttr::get(known.getType())});
  for (Value operand : op->getOperands()) {
    if (repeatsOperand(op, operand)) {
      takeApart(operand, parts, key);
    } else {
      parts.push_back(operand);
      key.push_back(TypeAttr::get(operand.getType()));
    }
  }
}

/// Makes a known argument again, from the first of `parts`, and drops those.
static Value reassemble(OpBuilder &builder, Location loc, Value known,
                        ValueRange &parts) {
  Operation *op = known.getDefiningOp();
  SmallVector<Value> operands;
  for (Value operand : op->getOperands()) {
    if (repeatsOperand(op, operand)) {
      operands.push_back(reassemble(builder, loc, operand, parts));
    } else {
      operands.push_back(parts.front());
      parts = parts.drop_front();
    }
  }
  Operation *copy = builder.clone(*op);
  copy->setOperands(operands);
  copy->setLoc(loc);
  return copy->getResult(0);
}

static FuncOp makeCopy(CallOp call, FuncOp callee, ArrayRef<unsigned> known,
                       ValueRange args) {
  FuncOp copy = callee.clone();
  Block &entry = copy.front();
  unsigned oldCount = entry.getNumArguments();
  for (Value arg : args)
    entry.addArgument(arg.getType(), copy.getLoc());

  auto builder = OpBuilder::atBlockBegin(&entry);
  ValueRange parts = entry.getArguments().drop_front(oldCount);
  for (auto [index, arg] : llvm::enumerate(call.getArgs())) {
    Value value;
    if (llvm::is_contained(known, index)) {
      value = reassemble(builder, copy.getLoc(), arg, parts);
    } else {
      value = parts.front();
      parts = parts.drop_front();
    }
    entry.getArgument(index).replaceAllUsesWith(value);
  }
  entry.eraseArguments(0, oldCount);

  copy.setFunctionType(
      builder.getFunctionType(args.getTypes(), callee.getResultTypes()));
  copy.setDisplayName(callee.getTraceName());
  copy.removeLinkNameAttr();
  copy.removeLeaksAttr();
  copy.removeArgAttrsAttr();
  copy.setLinkage(Linkage::Internal);
  return copy;
}

FuncOp Specializer::specialize(CallOp call, FuncOp callee,
                               ArrayRef<unsigned> known) {
  Builder builder(call.getContext());
  SmallVector<Value> args;
  SmallVector<Attribute> key = {callee.getSymNameAttr()};
  for (auto [index, arg] : llvm::enumerate(call.getArgs())) {
    if (llvm::is_contained(known, index)) {
      takeApart(arg, args, key);
    } else {
      args.push_back(arg);
      key.push_back(builder.getUnitAttr());
    }
  }
  if (llvm::any_of(args, [&](Value arg) {
        return layouts.of(arg.getType()).livesInMemory;
      }))
    return {};

  FuncOp &copy = copies[builder.getArrayAttr(key)];
  if (!copy) {
    copy = makeCopy(call, callee, known, args);
    // A summary may export the copy, so no other package may have its name.
    auto path =
        symbols.getOp()->getAttrOfType<StringAttr>(GoDialect::packageAttrName);
    copy.setSymName(((path ? path.getValue() : "main") + ".copy" +
                     Twine(copies.size()) + "." + callee.getSymName())
                        .str());
    symbols.insert(copy);
    made.insert(copy);
  }
  call.setCallee(copy.getSymName());
  call.getArgsMutable().assign(args);
  return copy;
}

} // namespace gomlir::go
