#include "lib/Conversion/GoSSAToLLVM/Lowerings.h"

using namespace mlir;

namespace gomlir::lowering::to_llvm {
namespace {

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

void Lowerings::add(StringRef name, std::function<Values(Lowerer &)> lower) {
  patterns.add<Lowering>(patterns.getContext(), name, symbols,
                         std::move(lower));
}

void Lowerings::add(TypeID interface, std::function<Values(Lowerer &)> lower) {
  patterns.add<Lowering>(patterns.getContext(), interface, symbols,
                         std::move(lower));
}

} // namespace gomlir::lowering::to_llvm
