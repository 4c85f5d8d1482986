// Addresses, and what reads or writes through them.

#include "dialects/Go/IR/Layout.h"
#include "lib/Conversion/GoSSAToLLVM/Steps.h"
#include "lib/Conversion/GoSSAToLLVM/Translation.h"

using namespace mlir;

namespace gomlir::lowering::to_llvm {

static Value lowerAddressOf(gossa::AddressOfOp::Adaptor op, Lowerer &l) {
  return l.address(l.symbols.resolve(op.getSymbolAttr().getAttr()));
}

static Value lowerZeros(gossa::ZerosOp::Adaptor op, Lowerer &l) {
  return l.address(l.symbols.zeros(static_cast<int64_t>(op.getSize())));
}

static Value lowerSlot(gossa::SlotOp::Adaptor op, Lowerer &l) {
  OpBuilder::InsertionGuard guard(l.rewriter);
  l.rewriter.setInsertionPointToStart(&l.op->getParentRegion()->front());
  Value room = l.create<LLVM::AllocaOp>(
      l.ptrType, getBytesType(l.op->getContext(), op.getSize()),
      l.integer(l.rewriter.getI32Type(), 1), op.getAlignment());
  if (!l.op->getBlock()->isEntryBlock() ||
      llvm::any_of(l.op->getUsers(), llvm::IsaPred<gossa::ReleaseOp>)) {
    l.rewriter.setInsertionPoint(l.op);
    l.create<LLVM::LifetimeStartOp>(room);
  }
  return room;
}

static void lowerRelease(gossa::ReleaseOp::Adaptor op, Lowerer &l) {
  // A pass may have put a block argument in between.
  if (op.getSlot().getDefiningOp<LLVM::AllocaOp>())
    l.create<LLVM::LifetimeEndOp>(op.getSlot());
}

static constexpr LLVM::GEPNoWrapFlags withinVariable =
    LLVM::GEPNoWrapFlags::inbounds | LLVM::GEPNoWrapFlags::nuw;

static Value lowerOffset(gossa::OffsetOp::Adaptor op, Lowerer &l) {
  return l.create<LLVM::GEPOp>(
      l.ptrType, getBytesType(l.op->getContext(), op.getStride()), op.getBase(),
      ValueRange(op.getIndex()),
      op.getUnsafe() ? LLVM::GEPNoWrapFlags::none : withinVariable);
}

static Value lowerField(gossa::FieldOp::Adaptor op, Lowerer &l) {
  auto offset = static_cast<int64_t>(op.getOffset());
  LLVM::GEPArg index =
      llvm::isIntN(LLVM::kGEPConstantBitWidth, offset)
          ? LLVM::GEPArg(static_cast<int32_t>(offset))
          : LLVM::GEPArg(l.integer(l.rewriter.getI64Type(), offset));
  return l.create<LLVM::GEPOp>(l.ptrType, l.rewriter.getI8Type(), op.getBase(),
                               ArrayRef(index), withinVariable);
}

static unsigned getAlignment(Type scalar) {
  return scalar.isIntOrFloat() ? (scalar.getIntOrFloatBitWidth() + 7) / 8
                               : go::wordSize;
}

static Value lowerLoad(gossa::LoadOp::Adaptor op, Lowerer &l) {
  Type type = l.resultType();
  auto load =
      l.create<LLVM::LoadOp>(type.isInteger(1) ? l.rewriter.getI8Type() : type,
                             op.getAddress(), getAlignment(type));
  load.setInvariant(op.getInvariant());
  if (auto range = getRange(
          type, l.op->getDiscardableAttr(gossa::GoSSADialect::bitsAttrName)))
    load->setDiscardableAttr(rangeAttrName, range);
  if (!type.isInteger(1))
    return load;
  return l.create<LLVM::ICmpOp>(LLVM::ICmpPredicate::ne, load,
                                l.integer(load.getType(), 0));
}

static void lowerStore(gossa::StoreOp::Adaptor op, Lowerer &l) {
  Value value = op.getValue();
  if (value.getType().isInteger(1))
    value = l.create<LLVM::ZExtOp>(l.rewriter.getI8Type(), value);
  l.create<LLVM::StoreOp>(value, op.getAddress(),
                          getAlignment(value.getType()));
}

/// Declares the first `count` of a memory intrinsic's three operands to be
/// aligned to words. The code generator takes it that others hold no pointers.
static ArrayAttr alignToWords(Builder &builder, size_t count) {
  SmallVector<Attribute, 3> operands(3, builder.getDictionaryAttr({}));
  std::fill_n(operands.begin(), count,
              builder.getDictionaryAttr(builder.getNamedAttr(
                  LLVM::LLVMDialect::getAlignAttrName(),
                  builder.getI64IntegerAttr(go::wordSize))));
  return builder.getArrayAttr(operands);
}

static void lowerCopy(gossa::CopyOp::Adaptor op, Lowerer &l) {
  auto copy = l.create<LLVM::MemmoveOp>(op.getTarget(), op.getSource(),
                                        op.getSize(), /*isVolatile=*/false);
  if (op.getPointers())
    copy.setArgAttrsAttr(alignToWords(l.rewriter, 2));
}

static void lowerClear(gossa::ClearOp::Adaptor op, Lowerer &l) {
  auto clear = l.create<LLVM::MemsetOp>(op.getTarget(),
                                        l.integer(l.rewriter.getI8Type(), 0),
                                        op.getSize(), /*isVolatile=*/false);
  if (op.getPointers())
    clear.setArgAttrsAttr(alignToWords(l.rewriter, 1));
}

static Value lowerBytesEqual(gossa::BytesEqualOp::Adaptor op, Lowerer &l) {
  Type type = l.rewriter.getI32Type();
  ValueRange operands = op.getOperands();
  Operation *memcmp = l.symbols.external(
      "memcmp", l.symbols.functionType(operands.getTypes(), type));
  Values order = l.call(memcmp, {}, operands, type, /*hasClosure=*/false,
                        /*canPanic=*/false);
  return l.create<LLVM::ICmpOp>(LLVM::ICmpPredicate::eq, order.front(),
                                l.integer(type, 0));
}

/// At -O0 LLVM ignores `llvm.fake.use`, but never assembly.
static void lowerKeepAlive(gossa::KeepAliveOp::Adaptor op, Lowerer &l) {
  l.create<LLVM::InlineAsmOp>(
      Type(), op.getValue(), "", "r", /*has_side_effects=*/true,
      /*is_align_stack=*/false, LLVM::TailCallKind::None,
      /*asm_dialect=*/nullptr, /*operand_attrs=*/nullptr);
}

static constexpr auto sequential = LLVM::AtomicOrdering::seq_cst;

static Value lowerAtomicLoad(gossa::AtomicLoadOp::Adaptor op, Lowerer &l) {
  auto load = l.create<LLVM::LoadOp>(l.resultType(), op.getAddress(),
                                     getAlignment(l.resultType()));
  load.setOrdering(sequential);
  return load;
}

static void lowerAtomicStore(gossa::AtomicStoreOp::Adaptor op, Lowerer &l) {
  l.create<LLVM::StoreOp>(op.getValue(), op.getAddress(),
                          getAlignment(op.getValue().getType()))
      .setOrdering(sequential);
}

static Value lowerAtomicUpdate(gossa::AtomicUpdateOp::Adaptor op, Lowerer &l) {
  // In the order of gossa::AtomicKind.
  static constexpr LLVM::AtomicBinOp kinds[] = {
      LLVM::AtomicBinOp::xchg, LLVM::AtomicBinOp::add, LLVM::AtomicBinOp::_and,
      LLVM::AtomicBinOp::_or};
  return l.create<LLVM::AtomicRMWOp>(kinds[llvm::to_underlying(op.getKind())],
                                     op.getAddress(), op.getValue(), sequential,
                                     "", getAlignment(l.resultType()));
}

static Value lowerAtomicCas(gossa::AtomicCasOp::Adaptor op, Lowerer &l) {
  Value pair = l.create<LLVM::AtomicCmpXchgOp>(
      op.getAddress(), op.getExpected(), op.getDesired(), sequential,
      sequential, "", getAlignment(op.getDesired().getType()));
  return l.create<LLVM::ExtractValueOp>(pair, 1);
}

void addMemoryLowerings(Lowerings &lowerings) {
  lowerings.add<gossa::AddressOfOp>(lowerAddressOf);
  lowerings.add<gossa::ZerosOp>(lowerZeros);
  lowerings.add<gossa::SlotOp>(lowerSlot);
  lowerings.add<gossa::ReleaseOp>(lowerRelease);
  lowerings.add<gossa::OffsetOp>(lowerOffset);
  lowerings.add<gossa::FieldOp>(lowerField);
  lowerings.add<gossa::LoadOp>(lowerLoad);
  lowerings.add<gossa::StoreOp>(lowerStore);
  lowerings.add<gossa::CopyOp>(lowerCopy);
  lowerings.add<gossa::ClearOp>(lowerClear);
  lowerings.add<gossa::BytesEqualOp>(lowerBytesEqual);
  lowerings.add<gossa::KeepAliveOp>(lowerKeepAlive);
  lowerings.add<gossa::AtomicLoadOp>(lowerAtomicLoad);
  lowerings.add<gossa::AtomicStoreOp>(lowerAtomicStore);
  lowerings.add<gossa::AtomicUpdateOp>(lowerAtomicUpdate);
  lowerings.add<gossa::AtomicCasOp>(lowerAtomicCas);
}

} // namespace gomlir::lowering::to_llvm
