// Calls and returns. An op of the gort dialect is a call too.

#include "lib/Conversion/GoSSAToLLVM/Steps.h"

using namespace mlir;

namespace gomlir::lowering::to_llvm {

static Values lowerEntryPoint(Lowerer &l) {
  auto op = cast<gort::EntryPointInterface>(l.op);
  return l.call(l.symbols.entryPoint(op), {}, op->getOperands(),
                op->getResultTypes(), /*hasClosure=*/false,
                op.getExits() != gort::Exits::Returns);
}

static Values lowerCall(gossa::CallOp::Adaptor op, Lowerer &l) {
  return l.call(l.symbols.resolve(op.getCalleeAttr().getAttr()), {},
                op.getArgs(), l.op->getResultTypes());
}

static Values lowerCallIndirect(gossa::CallIndirectOp::Adaptor op, Lowerer &l) {
  return l.call(nullptr, op.getCode(), op.getArgs(), l.op->getResultTypes(),
                op.getClosure());
}

static void lowerReturn(gossa::ReturnOp::Adaptor op, Lowerer &l) {
  Values values(op.getValues());
  if (values.size() > 1) {
    Value packed = l.create<LLVM::PoisonOp>(
        l.symbols.functionType({}, op.getValues().getTypes()).getReturnType());
    for (auto [index, value] : llvm::enumerate(values))
      packed = l.create<LLVM::InsertValueOp>(packed, value,
                                             static_cast<int64_t>(index));
    values = {packed};
  }
  l.create<LLVM::ReturnOp>(values);
}

static void lowerUnreachable(gossa::UnreachableOp::Adaptor, Lowerer &l) {
  l.create<LLVM::UnreachableOp>();
}

void addCallLowerings(Lowerings &lowerings) {
  lowerings.add(gort::EntryPointInterface::getInterfaceID(), lowerEntryPoint);
  lowerings.add<gossa::CallOp>(lowerCall);
  lowerings.add<gossa::CallIndirectOp>(lowerCallIndirect);
  lowerings.add<gossa::ReturnOp>(lowerReturn);
  lowerings.add<gossa::UnreachableOp>(lowerUnreachable);
}

} // namespace gomlir::lowering::to_llvm
