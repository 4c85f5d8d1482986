#include "lib/Schedule/Lower.h"

#include "dialects/GoSSA/IR/GoSSAOps.h"
#include "lib/Schedule/Kernel.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::affine;

namespace gomlir::schedule {

constexpr int64_t cacheLineSize = 64;
/// A larger buffer cannot end up in registers, so its alignment matters.
constexpr int64_t maxRegisterBytes = 2048;

static int64_t getSize(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return (vector ? vector.getNumElements() : 1) *
         llvm::divideCeil(getElementTypeOrSelf(type).getIntOrFloatBitWidth(),
                          8);
}

Value emitTrips(OpBuilder &builder, Loop loop) {
  return AffineMinOp::create(builder, loop.getLoc(), loop.getUpperBoundMap(),
                             loop.getUpperBoundOperands());
}

Value emitAddress(OpBuilder &builder, Operation *access, ValueRange operands) {
  Location loc = access->getLoc();
  auto type = cast<MemRefType>(getArray(access).getType());
  ValueRange view = getArray(access).getDefiningOp()->getOperands();
  if (type.getRank() == 0)
    return view.front();

  // The guard has shown that the element lies within a variable.
  constexpr auto exact = arith::IntegerOverflowFlags::nsw;
  SmallVector<Value, 8> subscripts =
      *expandAffineMap(builder, loc, getSubscripts(access).first, operands);
  Value position = subscripts.front();
  auto dynamicSize = std::next(view.begin());
  for (auto [size, subscript] :
       llvm::drop_begin(llvm::zip(type.getShape(), subscripts))) {
    Value factor = ShapedType::isDynamic(size)
                       ? *dynamicSize++
                       : arith::ConstantIndexOp::create(builder, loc, size);
    position = arith::AddIOp::create(
        builder, loc,
        arith::MulIOp::create(builder, loc, position, factor, exact), subscript,
        exact);
  }
  return gossa::OffsetOp::create(builder, loc, view.front().getType(),
                                 view.front(), position,
                                 getSize(type.getElementType()));
}

Value castToLLVM(OpBuilder &builder, Value pointer) {
  return UnrealizedConversionCastOp::create(
             builder, pointer.getLoc(),
             builder.getType<LLVM::LLVMPointerType>(), pointer)
      .getResult(0);
}

static void lowerBuffer(memref::AllocaOp buffer) {
  IRRewriter rewriter(buffer);
  Location loc = buffer.getLoc();
  Type ptrType = rewriter.getType<gossa::PtrType>();
  MemRefType type = buffer.getType();
  const int64_t size = type.getNumElements() * getSize(type.getElementType());
  const bool isAligned = size > maxRegisterBytes;
  Value room = gossa::SlotOp::create(rewriter, loc, ptrType,
                                     size + (isAligned ? cacheLineSize : 0), 8);
  if (isAligned) {
    auto word = [&](int64_t value) -> Value {
      return arith::ConstantIntOp::create(rewriter, loc, value, 64);
    };
    Value address =
        gossa::PtrToIntOp::create(rewriter, loc, rewriter.getI64Type(), room);
    Value negated = arith::SubIOp::create(rewriter, loc, word(0), address);
    Value gap =
        arith::AndIOp::create(rewriter, loc, negated, word(cacheLineSize - 1));
    room = gossa::OffsetOp::create(rewriter, loc, ptrType, room, gap, 1);
  }
  rewriter.replaceOp(buffer, createView(rewriter, loc, type, room));
}

static void lowerAccess(Operation *access) {
  IRRewriter rewriter(access);
  Value address = emitAddress(rewriter, access, getSubscripts(access).second);
  Type type = cast<MemRefType>(getArray(access).getType()).getElementType();
  auto store = dyn_cast<AffineStoreOp>(access);
  if (!isa<VectorType>(type) && store)
    rewriter.replaceOpWithNewOp<gossa::StoreOp>(store, store.getValue(),
                                                address);
  else if (!isa<VectorType>(type))
    rewriter.replaceOpWithNewOp<gossa::LoadOp>(access, type, address);
  else if (store)
    rewriter.replaceOpWithNewOp<LLVM::StoreOp>(store, store.getValue(),
                                               castToLLVM(rewriter, address),
                                               /*alignment=*/1);
  else
    rewriter.replaceOpWithNewOp<LLVM::LoadOp>(
        access, type, castToLLVM(rewriter, address), /*alignment=*/1);
}

/// Gives the first in preorder.
static Loop findFirstMarked(func::FuncOp kernel, StringRef mark) {
  Loop found;
  kernel.walk<WalkOrder::PreOrder>([&](Loop loop) {
    found = loop->hasAttr(mark) ? loop : nullptr;
    return found ? WalkResult::interrupt() : WalkResult::advance();
  });
  return found;
}

static void expandMarks(func::FuncOp kernel) {
  separateFullTiles(kernel);
  while (Loop loop = findFirstMarked(kernel, unrollAttrName))
    widen(loop);
  // Vectors need addresses, except for the buffers that each lane has.
  kernel.walk([](memref::AllocaOp buffer) {
    if (!findWidened(buffer))
      lowerBuffer(buffer);
  });
  while (Loop loop = findFirstMarked(kernel, vectorizeAttrName))
    widen(loop);
  kernel.walk(lowerBuffer);
  for (Operation *access : findAccesses(kernel.getOperation()))
    lowerAccess(access);
  kernel.walk([](UnrealizedConversionCastOp view) {
    if (view.use_empty())
      view.erase();
  });
}

static LogicalResult lowerLoops(func::FuncOp kernel) {
  RewritePatternSet patterns(kernel.getContext());
  populateAffineToStdConversionPatterns(patterns);
  populateSCFToControlFlowConversionPatterns(patterns);
  ConversionTarget target(*kernel.getContext());
  target.addIllegalDialect<AffineDialect, memref::MemRefDialect,
                           scf::SCFDialect>();
  target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
  return applyPartialConversion(kernel, target, std::move(patterns));
}

/// An index has 64 bits on every target.
static void replaceIndices(Region &body) {
  IRRewriter rewriter(body.getContext());
  auto retype = [&](ValueRange values) {
    for (Value value : values)
      if (value.getType().isIndex())
        value.setType(rewriter.getI64Type());
  };
  for (Block &block : body) {
    retype(block.getArguments());
    for (Operation &op : block)
      retype(op.getResults());
  }
  for (Operation &op : llvm::make_early_inc_range(body.getOps())) {
    if (auto constant = dyn_cast<arith::ConstantOp>(op);
        constant && constant.getValue().getType().isIndex())
      constant.setValueAttr(rewriter.getI64IntegerAttr(
          cast<IntegerAttr>(constant.getValue()).getInt()));
    auto cast = dyn_cast<arith::IndexCastOp>(op);
    if (!cast)
      continue;
    rewriter.setInsertionPoint(cast);
    if (cast.getType() == cast.getIn().getType())
      rewriter.replaceOp(cast, cast.getIn());
    else if (cast.getType().isInteger(64))
      rewriter.replaceOpWithNewOp<arith::ExtSIOp>(cast, cast.getType(),
                                                  cast.getIn());
    else
      rewriter.replaceOpWithNewOp<arith::TruncIOp>(cast, cast.getType(),
                                                   cast.getIn());
  }
}

/// `sharesArrays` is whether other goroutines get the kernel's pointers.
static void replaceFunction(func::FuncOp kernel, bool sharesArrays) {
  IRRewriter rewriter(kernel);
  replaceIndices(kernel.getBody());
  auto function = gossa::FuncOp::create(
      rewriter, kernel.getLoc(), kernel.getName(),
      rewriter.getFunctionType(kernel.front().getArgumentTypes(), {}),
      gossa::Linkage::Internal);
  function.setDisplayNameAttr(
      kernel->getAttrOfType<StringAttr>(originAttrName));
  // Its buffers are not to burden the frame of the loop's own function.
  function.setNoinline(true);
  function.getBody().takeBody(kernel.getBody());
  for (BlockArgument param : function.getArguments())
    if (isa<gossa::PtrType>(param.getType()) && !sharesArrays)
      function.setArgAttr(param.getArgNumber(),
                          gossa::GoSSADialect::lentAttrName,
                          rewriter.getUnitAttr());
  function.walk([&](func::ReturnOp end) {
    rewriter.setInsertionPoint(end);
    rewriter.replaceOpWithNewOp<gossa::ReturnOp>(end, ValueRange());
  });
  kernel.erase();
}

/// IR from a file need not be what `raise` and the steps make.
static LogicalResult checkForm(func::FuncOp kernel) {
  if (kernel.isExternal() || kernel.getNumResults() != 0)
    return kernel.emitError("a kernel must have a body and no results");
  WalkResult result = kernel.walk([](Operation *op) -> WalkResult {
    if (auto loop = dyn_cast<Loop>(op)) {
      for (StringRef mark : {unrollAttrName, vectorizeAttrName})
        if (auto count = dyn_cast_if_present<IntegerAttr>(op->getAttr(mark));
            op->hasAttr(mark) &&
            (!count || !count.getValue().isStrictlyPositive()))
          return op->emitError() << mark << " must be a positive integer";
      if (isMarked(op) &&
          (loop.getStepAsInt() != 1 || !loop.hasConstantLowerBound() ||
           loop.getConstantLowerBound() != 0 || loop.getNumResults() != 0))
        return op->emitError("a marked loop must count from zero by ones");
    }
    if (isa<AffineLoadOp, AffineStoreOp>(op) &&
        !isa_and_present<UnrealizedConversionCastOp, memref::AllocaOp>(
            getArray(op).getDefiningOp()))
      return op->emitError(
          "the memref must be a view of a pointer, or a buffer");
    if (auto buffer = dyn_cast<memref::AllocaOp>(op);
        buffer && !buffer.getType().hasStaticShape())
      return op->emitError("a buffer must have a static shape");
    return WalkResult::advance();
  });
  return failure(result.wasInterrupted());
}

LogicalResult lowerKernels(ModuleOp module) {
  auto kernels = llvm::to_vector(module.getOps<func::FuncOp>());
  if (kernels.empty())
    return success();
  SymbolTable symbols(module);
  DenseSet<Operation *> sharing;
  for (func::FuncOp kernel : SmallVector<func::FuncOp>(kernels)) {
    if (failed(checkForm(kernel)))
      return failure();
    expandMarks(kernel);
    while (Loop loop = findFirstMarked(kernel, parallelAttrName)) {
      kernels.push_back(outlineParallel(loop, symbols));
      sharing.insert(kernel);
    }
  }
  for (func::FuncOp kernel : kernels) {
    if (failed(lowerLoops(kernel)))
      return failure();
    replaceFunction(kernel, sharing.contains(kernel));
  }
  module.walk([](func::CallOp call) {
    IRRewriter(call).replaceOpWithNewOp<gossa::CallOp>(
        call, call.getResultTypes(), call.getCalleeAttr(), call.getOperands());
  });
  return success();
}

} // namespace gomlir::schedule
