// The variables that a debugger shows.

#include "lib/Conversion/GoSSAToLLVM/Scopes.h"
#include "lib/Conversion/GoSSAToLLVM/Translation.h"

#include "llvm/BinaryFormat/Dwarf.h"

using namespace mlir;
namespace dwarf = llvm::dwarf;

namespace gomlir::lowering::to_llvm {

LogicalResult Scopes::findBlocks() {
  for (auto function : module.getOps<gossa::FuncOp>()) {
    DenseSet<Attribute> seen;
    for (auto op : function.getOps<gossa::DebugOp>()) {
      if (!isa<LLVM::DITypeAttr>(op.getType()))
        return op.emitOpError("needs a debug type of the LLVM dialect");
      go::VariableAttr variable = op.getVariable();
      FileLineColRange position = getOwnPosition(op.getLoc());
      if (position && !variable.getScope().empty() &&
          seen.insert(variable).second)
        blocks[{variable.getFunction(), position.getFilename()}].add(
            variable.getScope());
    }
  }
  for (LexicalBlocks &each : llvm::make_second_range(blocks))
    each.nest();
  return success();
}

void Scopes::findOwners(gossa::FuncOp function) {
  owners.clear();
  for (auto op : function.getOps<gossa::DebugOp>())
    owners.try_emplace(getCall(op.getLoc()), op.getVariable().getFunction());
}

static LLVM::DIExpressionAttr makeExpression(gossa::DebugOp op,
                                             unsigned derefs) {
  MLIRContext *context = op.getContext();
  SmallVector<LLVM::DIExpressionElemAttr> steps;
  auto add = [&](unsigned opcode, ArrayRef<uint64_t> arguments = {}) {
    steps.push_back(
        LLVM::DIExpressionElemAttr::get(context, opcode, arguments));
  };
  for (unsigned i = 0; i < derefs; ++i)
    add(dwarf::DW_OP_deref);
  // The other bits of the register are undefined.
  if (op.getValue() && op.getValue().getType().isInteger(1)) {
    add(dwarf::DW_OP_constu, 1);
    add(dwarf::DW_OP_and);
    add(dwarf::DW_OP_stack_value);
  }
  if (std::optional<uint64_t> size = op.getSize())
    add(dwarf::DW_OP_LLVM_fragment, {op.getOffset() * 8, *size * 8});
  return LLVM::DIExpressionAttr::get(context, steps);
}

void Scopes::describe(gossa::DebugOp op, Frame outermost) {
  go::VariableAttr variable = op.getVariable();
  Frame frame = getFrame(op.getLoc(), outermost);
  FileLineColRange position = getOwnPosition(op.getLoc());
  // A pass may have dropped the position, or inlined two functions at one.
  if (!position || frame.owner != variable.getFunction())
    return;

  StringAttr path = position.getFilename();
  LLVM::DILocalScopeAttr inner = frame.subprogram;
  if (ArrayRef<unsigned> extent = variable.getScope(); !extent.empty())
    inner = getScope(frame, path, Position{extent[0], extent[1]});
  auto local = LLVM::DILocalVariableAttr::get(
      context, inner, variable.getName(), getFile(path),
      position.getStartLine(), variable.getParameter(), /*alignInBits=*/0,
      cast<LLVM::DITypeAttr>(op.getType()), LLVM::DIFlags::Zero);
  variables.insert(local);

  OpBuilder builder(op);
  Location loc = scope(op.getLoc(), outermost, inner);
  Value operand = op.getValue();
  if (!operand)
    operand = LLVM::PoisonOp::create(builder, loc, builder.getI64Type());
  unsigned derefs = op.getIndirect() ? 1 : 0;
  if (op.getAddress() && operand.getDefiningOp<gossa::SlotOp>())
    LLVM::DbgDeclareOp::create(builder, loc, operand, local,
                               makeExpression(op, derefs));
  else
    LLVM::DbgValueOp::create(
        builder, loc, operand, local,
        makeExpression(op, derefs + (op.getAddress() ? 1 : 0)));
}

void Scopes::describe(gossa::GlobalOp global) {
  auto type = global->getAttrOfType<LLVM::DITypeAttr>(
      gossa::GoSSADialect::debugTypeAttrName);
  FileLineColRange position = getOwnPosition(global.getLoc());
  if (!type || !position)
    return;
  auto variable = LLVM::DIGlobalVariableAttr::get(
      context, unit, global.getSymNameAttr(), /*linkageName=*/nullptr,
      getFile(position.getFilename()), position.getStartLine(), type,
      /*isLocalToUnit=*/false, /*isDefined=*/true, /*alignInBits=*/0);
  globals.emplace_back(
      global.getSymNameAttr(),
      LLVM::DIGlobalVariableExpressionAttr::get(
          context, variable, LLVM::DIExpressionAttr::get(context)));
}

void Scopes::finish(const Symbols &symbols) {
  if (!types)
    return;
  for (auto [symbol, variable] : globals)
    if (auto global = dyn_cast<LLVM::GlobalOp>(symbols.resolve(symbol)))
      global.setDbgExprsAttr(ArrayAttr::get(context, variable));

  SmallVector<Attribute> nodes{unit};
  llvm::append_range(nodes, types);
  llvm::append_range(nodes, variables);
  module->removeAttr(gossa::GoSSADialect::debugTypesAttrName);
  module->setAttr(retainedAttrName, ArrayAttr::get(context, nodes));
}

} // namespace gomlir::lowering::to_llvm
