// The ops of the gossa and gort dialects in the LLVM dialect. Their pointers
// have LLVM's type by now, so operands are read through adaptors.

#include "dialects/Go/IR/Layout.h"
#include "lib/Conversion/GoSSAToLLVM/Steps.h"
#include "lib/Conversion/GoSSAToLLVM/Translation.h"

#include "mlir/IR/PatternMatch.h"

#include <functional>

using namespace mlir;

namespace gomlir::lowering::to_llvm {
namespace {

using Values = SmallVector<Value, 2>;

class Lowerer {
public:
  Lowerer(Symbols &symbols, PatternRewriter &rewriter, Operation *op)
      : symbols(symbols), rewriter(rewriter), op(op), ptrType(symbols.ptrType) {
  }

  template <typename Op, typename... Args>
  Op create(Args &&...args) {
    return Op::create(rewriter, op->getLoc(), std::forward<Args>(args)...);
  }

  Type resultType() { return op->getResult(0).getType(); }

  Value integer(Type type, int64_t value) {
    return create<LLVM::ConstantOp>(type, value);
  }

  Value address(Operation *symbol) {
    return symbols.address(rewriter, op->getLoc(), symbol);
  }

  /// Calls `symbol`, or if that is null the code at `code`.
  Values call(Operation *symbol, Value code, ValueRange args, TypeRange results,
              bool hasClosure = false, bool canPanic = true);

  Symbols &symbols;
  PatternRewriter &rewriter;
  Operation *op;
  Type ptrType;
};

class Lowering : public RewritePattern {
public:
  Lowering(MLIRContext *context, StringRef name, Symbols &symbols,
           std::function<Values(Lowerer &)> lower)
      : RewritePattern(name, /*benefit=*/1, context), symbols(symbols),
        lower(std::move(lower)) {}
  Lowering(MLIRContext *context, TypeID interface, Symbols &symbols,
           std::function<Values(Lowerer &)> lower)
      : RewritePattern(MatchInterfaceOpTypeTag(), interface, /*benefit=*/1,
                       context),
        symbols(symbols), lower(std::move(lower)) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    Lowerer lowerer(symbols, rewriter, op);
    rewriter.replaceOp(op, lower(lowerer));
    return success();
  }

private:
  Symbols &symbols;
  std::function<Values(Lowerer &)> lower;
};

} // namespace

Values Lowerer::call(Operation *symbol, Value code, ValueRange args,
                     TypeRange results, bool hasClosure, bool canPanic) {
  LLVM::LLVMFunctionType type = symbols.functionType(args.getTypes(), results);
  auto function = dyn_cast_or_null<LLVM::LLVMFuncOp>(symbol);
  LLVM::CallOp call;
  if (function && function.getFunctionType() == type) {
    call = create<LLVM::CallOp>(function, args);
  } else {
    SmallVector<Value> operands{symbol ? address(symbol) : code};
    llvm::append_range(operands, args);
    call = create<LLVM::CallOp>(type, operands);
  }
  symbols.setConvention(call, type, hasClosure);
  call.setNoUnwind(!canPanic);
  if (Attribute selector =
          op->getDiscardableAttr(gossa::GoSSADialect::selectorAttrName))
    call->setDiscardableAttr(gossa::GoSSADialect::selectorAttrName, selector);

  if (results.size() <= 1)
    return Values(call->getResults());
  Values values;
  for (size_t i = 0; i < results.size(); ++i)
    values.push_back(create<LLVM::ExtractValueOp>(call.getResult(),
                                                  static_cast<int64_t>(i)));
  return values;
}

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

static LLVM::CondBrOp lowerCatch(Lowerer &l) {
  auto op = cast<gossa::CatchOp>(l.op);
  Value frame = op->getOperand(0);
  Type flag = l.rewriter.getI1Type();
  Block *resume = l.rewriter.createBlock(op.getRecovered());
  Block *pad = l.rewriter.createBlock(resume);
  Value exception = l.create<LLVM::LandingpadOp>(
      LLVM::LLVMStructType::getLiteral(op.getContext(),
                                       {l.ptrType, l.rewriter.getI32Type()}),
      /*cleanup=*/true, ValueRange());
  Operation *frameCatch =
      l.symbols.external(gort::FrameCatchOp::getEntrySymbol(),
                         l.symbols.functionType(l.ptrType, flag));
  Values caught = l.call(frameCatch, {}, frame, flag, /*hasClosure=*/false,
                         /*canPanic=*/false);
  l.create<LLVM::CondBrOp>(caught.front(), op.getRecovered(),
                           op.getRecoveredArgs(), resume, ValueRange());
  l.rewriter.setInsertionPointToEnd(resume);
  l.create<LLVM::ResumeOp>(exception);

  l.rewriter.setInsertionPoint(op);
  return l.create<LLVM::CondBrOp>(l.integer(flag, 1), op.getBody(),
                                  op.getBodyArgs(), pad, ValueRange());
}

static Value lowerAddressOf(gossa::AddressOfOp::Adaptor op, Lowerer &l) {
  return l.address(l.symbols.resolve(op.getSymbolAttr().getAttr()));
}

static Value lowerZeros(gossa::ZerosOp::Adaptor op, Lowerer &l) {
  return l.address(l.symbols.zeros(static_cast<int64_t>(op.getSize())));
}

static Type getBytesType(Lowerer &l, uint64_t size) {
  return LLVM::LLVMArrayType::get(l.rewriter.getI8Type(), size);
}

static Value lowerSlot(gossa::SlotOp::Adaptor op, Lowerer &l) {
  OpBuilder::InsertionGuard guard(l.rewriter);
  l.rewriter.setInsertionPointToStart(&l.op->getParentRegion()->front());
  Value room = l.create<LLVM::AllocaOp>(
      l.ptrType, getBytesType(l, op.getSize()),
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
  return l.create<LLVM::GEPOp>(l.ptrType, getBytesType(l, op.getStride()),
                               op.getBase(), ValueRange(op.getIndex()),
                               op.getUnsafe() ? LLVM::GEPNoWrapFlags::none
                                              : withinVariable);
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

template <typename Op, typename Result>
static void add(RewritePatternSet &patterns, Symbols &symbols,
                Result (*lower)(typename Op::Adaptor, Lowerer &)) {
  auto apply = [lower](Lowerer &l) -> Values {
    typename Op::Adaptor adaptor(cast<Op>(l.op));
    if constexpr (std::is_void_v<Result>) {
      lower(adaptor, l);
      return {};
    } else {
      return {lower(adaptor, l)};
    }
  };
  patterns.add<Lowering>(patterns.getContext(), Op::getOperationName(), symbols,
                         apply);
}

void populatePatterns(RewritePatternSet &patterns, Symbols &symbols,
                      SmallVectorImpl<LLVM::CondBrOp> &catches) {
  MLIRContext *context = patterns.getContext();
  patterns.add<Lowering>(context, gort::EntryPointInterface::getInterfaceID(),
                         symbols, lowerEntryPoint);
  patterns.add<Lowering>(context, gossa::CatchOp::getOperationName(), symbols,
                         [&catches](Lowerer &l) {
                           catches.push_back(lowerCatch(l));
                           return Values();
                         });

  add<gossa::CallOp>(patterns, symbols, lowerCall);
  add<gossa::CallIndirectOp>(patterns, symbols, lowerCallIndirect);
  add<gossa::ReturnOp>(patterns, symbols, lowerReturn);
  add<gossa::UnreachableOp>(patterns, symbols, lowerUnreachable);
  add<gossa::AddressOfOp>(patterns, symbols, lowerAddressOf);
  add<gossa::ZerosOp>(patterns, symbols, lowerZeros);
  add<gossa::SlotOp>(patterns, symbols, lowerSlot);
  add<gossa::ReleaseOp>(patterns, symbols, lowerRelease);
  add<gossa::OffsetOp>(patterns, symbols, lowerOffset);
  add<gossa::FieldOp>(patterns, symbols, lowerField);
  add<gossa::LoadOp>(patterns, symbols, lowerLoad);
  add<gossa::StoreOp>(patterns, symbols, lowerStore);
  add<gossa::CopyOp>(patterns, symbols, lowerCopy);
  add<gossa::ClearOp>(patterns, symbols, lowerClear);
  add<gossa::BytesEqualOp>(patterns, symbols, lowerBytesEqual);
  add<gossa::KeepAliveOp>(patterns, symbols, lowerKeepAlive);
  add<gossa::AtomicLoadOp>(patterns, symbols, lowerAtomicLoad);
  add<gossa::AtomicStoreOp>(patterns, symbols, lowerAtomicStore);
  add<gossa::AtomicUpdateOp>(patterns, symbols, lowerAtomicUpdate);
  add<gossa::AtomicCasOp>(patterns, symbols, lowerAtomicCas);
  add<gossa::NullOp>(patterns, symbols, lowerNull);
  add<gossa::SameOp>(patterns, symbols, lowerSame);
  add<gossa::PtrToIntOp>(patterns, symbols, lowerPtrToInt);
  add<gossa::IntToPtrOp>(patterns, symbols, lowerIntToPtr);
  add<gossa::FloatToIntOp>(patterns, symbols, lowerFloatToInt);
}

} // namespace gomlir::lowering::to_llvm
