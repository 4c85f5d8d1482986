#include "dialects/Go/IR/FunctionTrace.h"
#include "lib/Conversion/GoSSAToLLVM/Scopes.h"
#include "lib/Conversion/GoSSAToLLVM/Steps.h"
#include "lib/Conversion/Passes.h"

#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace gomlir {

#define GEN_PASS_DEF_CONVERTGOSSATOLLVM
#include "lib/Conversion/Passes.h.inc"

/// Pointers are the only values whose type changes, and only in name. Changing
/// it in place spares the conversion a cast for each of them.
static void retypePointers(Region &body, Type ptrType) {
  auto retype = [&](ValueRange values) {
    for (Value value : values)
      if (isa<gossa::PtrType>(value.getType()))
        value.setType(ptrType);
  };
  for (Block &block : body) {
    retype(block.getArguments());
    for (Operation &op : block)
      retype(op.getResults());
  }
  // Through these, ops of the LLVM dialect have used our pointers.
  for (auto cast :
       llvm::make_early_inc_range(body.getOps<UnrealizedConversionCastOp>()))
    if (cast.getInputs().getTypes() == cast.getResultTypes())
      IRRewriter(cast).replaceOp(cast, cast.getInputs());
}

static void eraseUnreachable(Region &body) {
  IRRewriter rewriter(body.getContext());
  (void)eraseUnreachableBlocks(rewriter, body);
}

static LogicalResult convertBodies(ModuleOp module,
                                   lowering::to_llvm::Symbols &symbols) {
  MLIRContext *context = module.getContext();
  for (auto function : module.getOps<LLVM::LLVMFuncOp>())
    retypePointers(function.getBody(), symbols.ptrType);

  LLVMTypeConverter types(context);
  RewritePatternSet patterns(context);
  SmallVector<LLVM::CondBrOp> catches;
  lowering::to_llvm::Lowerings lowerings(patterns, symbols);
  lowering::to_llvm::addCallLowerings(lowerings);
  lowering::to_llvm::addMemoryLowerings(lowerings);
  lowering::to_llvm::addScalarLowerings(lowerings);
  lowering::to_llvm::addCatchLowering(lowerings, catches);
  arith::populateArithToLLVMConversionPatterns(types, patterns);
  cf::populateControlFlowToLLVMConversionPatterns(types, patterns);
  populateMathToLLVMConversionPatterns(types, patterns);

  ConversionTarget target(*context);
  target.addLegalDialect<LLVM::LLVMDialect>();
  target.addLegalOp<ModuleOp>();
  go::FunctionTrace trace;
  ConversionConfig config;
  config.listener = &trace;
  config.allowPatternRollback = false;
  config.foldingMode = DialectConversionFoldingMode::Never;
  if (failed(applyFullConversion(module, target, std::move(patterns), config)))
    return failure();

  for (LLVM::CondBrOp branch : catches) {
    Region &body = *branch->getParentRegion();
    lowering::to_llvm::connectLandingPad(branch, symbols);
    eraseUnreachable(body);
  }
  return success();
}

namespace {

struct ConvertGoSSAToLLVM : impl::ConvertGoSSAToLLVMBase<ConvertGoSSAToLLVM> {
  void runOnOperation() override {
    using namespace lowering::to_llvm;
    ModuleOp module = getOperation();
    if (llvm::all_of(module.getOps(), [](Operation &op) {
          return isa_and_nonnull<mlir::LLVM::LLVMDialect>(op.getDialect());
        }))
      return;
    FailureOr<lowering::Arch> arch = lowering::getArch(module);
    if (failed(arch))
      return signalPassFailure();

    for (auto function : module.getOps<gossa::FuncOp>()) {
      eraseUnreachable(function.getBody());
      expandChecks(function);
    }
    Scopes scopes(module);
    Symbols symbols(module, *arch);
    if (failed(scopes.attach()) || failed(symbols.convert()) ||
        failed(convertBodies(module, symbols)))
      return signalPassFailure();
    scopes.finish(symbols);
  }
};

} // namespace
} // namespace gomlir
