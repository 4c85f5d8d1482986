// The operations on scalars that upstream's dialects lack.

#include "lib/Conversion/GoSSAToLLVM/Steps.h"

#include <cmath>

using namespace mlir;

namespace gomlir::lowering::to_llvm {

static Value lowerNull(gossa::NullOp::Adaptor, Lowerer &l) {
  return l.create<LLVM::ZeroOp>(l.ptrType);
}

static Value lowerSame(gossa::SameOp::Adaptor op, Lowerer &l) {
  return l.create<LLVM::ICmpOp>(LLVM::ICmpPredicate::eq, op.getLhs(),
                                op.getRhs());
}

static Value lowerPtrToInt(gossa::PtrToIntOp::Adaptor op, Lowerer &l) {
  return l.create<LLVM::PtrToIntOp>(l.resultType(), op.getValue());
}

static Value lowerIntToPtr(gossa::IntToPtrOp::Adaptor op, Lowerer &l) {
  return l.create<LLVM::IntToPtrOp>(l.ptrType, op.getValue());
}

static Value callIntrinsic(Lowerer &l, const Twine &name, Value operand) {
  return l
      .create<LLVM::CallIntrinsicOp>(l.resultType(),
                                     l.rewriter.getStringAttr(name), operand)
      .getResult(0);
}

/// The instruction of x86-64, which gives the least integer if out of range.
static Value truncateAsSSE(Lowerer &l, Value value) {
  bool isSingle = value.getType().isF32();
  Value vector = l.create<LLVM::InsertElementOp>(
      l.create<LLVM::PoisonOp>(
          VectorType::get(isSingle ? 4 : 2, value.getType())),
      value, l.integer(l.rewriter.getI32Type(), 0));
  return callIntrinsic(
      l,
      Twine(isSingle ? "llvm.x86.sse.cvttss2si" : "llvm.x86.sse2.cvttsd2si") +
          (l.resultType().isInteger(64) ? "64" : ""),
      vector);
}

static Value lowerFloatToInt(gossa::FloatToIntOp::Adaptor op, Lowerer &l) {
  Value value = op.getValue();
  if (l.symbols.arch != Arch::AMD64)
    return callIntrinsic(
        l, op.getIsUnsigned() ? "llvm.fptoui.sat" : "llvm.fptosi.sat", value);
  Value low = truncateAsSSE(l, value);
  if (!op.getIsUnsigned())
    return low;

  unsigned width = l.resultType().getIntOrFloatBitWidth();
  Value half = l.create<LLVM::ConstantOp>(l.rewriter.getFloatAttr(
      value.getType(), std::ldexp(1.0, static_cast<int>(width) - 1)));
  Value high = truncateAsSSE(l, l.create<LLVM::FSubOp>(value, half));
  high = l.create<LLVM::OrOp>(
      high, l.create<LLVM::ConstantOp>(l.resultType(),
                                       APInt::getSignedMinValue(width)));
  return l.create<LLVM::SelectOp>(
      l.create<LLVM::FCmpOp>(LLVM::FCmpPredicate::olt, value, half), low, high);
}

void addScalarLowerings(Lowerings &lowerings) {
  lowerings.add<gossa::NullOp>(lowerNull);
  lowerings.add<gossa::SameOp>(lowerSame);
  lowerings.add<gossa::PtrToIntOp>(lowerPtrToInt);
  lowerings.add<gossa::IntToPtrOp>(lowerIntToPtr);
  lowerings.add<gossa::FloatToIntOp>(lowerFloatToInt);
}

} // namespace gomlir::lowering::to_llvm
