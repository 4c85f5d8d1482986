// Rewrite patterns from the go dialect, written as functions.

#ifndef GOMLIR_LIB_CONVERSION_SUPPORT_LOWERINGS_H
#define GOMLIR_LIB_CONVERSION_SUPPORT_LOWERINGS_H

#include "lib/Conversion/Support/Emitter.h"
#include "mlir/Transforms/DialectConversion.h"

#include <functional>
#include <type_traits>

namespace gomlir::lowering {

/// Whether `later` comes soon after `op` in its block, and finds all variables
/// as `op` left them.
bool followsWithoutWrites(mlir::Operation *op, mlir::Operation *later);

/// Whether the op's first operand is of this kind.
template <typename Kind, typename Op>
bool isOn(Op op) {
  return go::isA<Kind>(op->getOperand(0).getType());
}

/// Both conversions have it, since only some operands need the runtime.
mlir::Value lowerCmp(go::CmpOp op, Emitter &e);

/// A set of patterns. Each is a function that builds the replacement of one op
/// and gives the scalars of all its results, as `Parts`, `Value` or `void`.
class Lowerings {
public:
  explicit Lowerings(StaticData &data);

  /// Lowers each `Op` for which `applies` holds, and leaves the others.
  template <typename Op, typename Result>
  void add(Result (*lower)(Op, Emitter &),
           bool (*applies)(std::type_identity_t<Op>) = nullptr) {
    addPattern(
        Op::getOperationName(),
        [lower](Operation *op, Emitter &e) -> Parts {
          if constexpr (std::is_void_v<Result>) {
            lower(mlir::cast<Op>(op), e);
            return {};
          } else {
            return {lower(mlir::cast<Op>(op), e)};
          }
        },
        [applies](Operation *op) {
          return !applies || applies(mlir::cast<Op>(op));
        });
  }

  /// Makes it an error for an op of the go dialect to remain.
  void requireAll();

  llvm::LogicalResult apply(mlir::ModuleOp module);

private:
  using Operation = mlir::Operation;

  void addPattern(llvm::StringRef name,
                  std::function<Parts(Operation *, Emitter &)> lower,
                  std::function<bool(Operation *)> applies);

  StaticData &data;
  mlir::RewritePatternSet patterns;
  mlir::ConversionTarget target;
};

} // namespace gomlir::lowering

#endif // GOMLIR_LIB_CONVERSION_SUPPORT_LOWERINGS_H
