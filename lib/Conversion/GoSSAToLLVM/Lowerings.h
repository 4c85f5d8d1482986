// Rewrite patterns from the gossa and gort dialects, written as functions.
// Pointers have LLVM's type by now, so operands are read through adaptors.

#ifndef GOMLIR_LIB_CONVERSION_GOSSATOLLVM_LOWERINGS_H
#define GOMLIR_LIB_CONVERSION_GOSSATOLLVM_LOWERINGS_H

#include "lib/Conversion/GoSSAToLLVM/Symbols.h"
#include "mlir/IR/PatternMatch.h"

#include <functional>
#include <type_traits>

namespace gomlir::lowering::to_llvm {

using Values = llvm::SmallVector<mlir::Value, 2>;

/// Builds the replacement of one op.
class Lowerer {
public:
  Lowerer(Symbols &symbols, mlir::PatternRewriter &rewriter,
          mlir::Operation *op)
      : symbols(symbols), rewriter(rewriter), op(op), ptrType(symbols.ptrType) {
  }

  template <typename Op, typename... Args>
  Op create(Args &&...args) {
    return Op::create(rewriter, op->getLoc(), std::forward<Args>(args)...);
  }

  mlir::Type resultType() { return op->getResult(0).getType(); }

  mlir::Value integer(mlir::Type type, int64_t value) {
    return create<LLVM::ConstantOp>(type, value);
  }

  mlir::Value address(mlir::Operation *symbol) {
    return symbols.address(rewriter, op->getLoc(), symbol);
  }

  /// Calls `symbol`, or if that is null the code at `code`.
  Values call(mlir::Operation *symbol, mlir::Value code, mlir::ValueRange args,
              mlir::TypeRange results, bool hasClosure = false,
              bool canPanic = true);

  Symbols &symbols;
  mlir::PatternRewriter &rewriter;
  mlir::Operation *op;
  mlir::Type ptrType;
};

/// Adds to a set of patterns. Each is a function that gives the results of one
/// op, as `Values`, `Value` or `void`.
class Lowerings {
public:
  Lowerings(mlir::RewritePatternSet &patterns, Symbols &symbols)
      : patterns(patterns), symbols(symbols) {}

  template <typename Op, typename Result>
  void add(Result (*lower)(typename Op::Adaptor, Lowerer &)) {
    add(Op::getOperationName(), [lower](Lowerer &l) -> Values {
      typename Op::Adaptor adaptor(mlir::cast<Op>(l.op));
      if constexpr (std::is_void_v<Result>) {
        lower(adaptor, l);
        return {};
      } else {
        return {lower(adaptor, l)};
      }
    });
  }

  void add(llvm::StringRef name, std::function<Values(Lowerer &)> lower);
  void add(mlir::TypeID interface, std::function<Values(Lowerer &)> lower);

private:
  mlir::RewritePatternSet &patterns;
  Symbols &symbols;
};

} // namespace gomlir::lowering::to_llvm

#endif // GOMLIR_LIB_CONVERSION_GOSSATOLLVM_LOWERINGS_H
