// Builds gossa ops for Go values. Both conversions from the go dialect use it.

#ifndef GOMLIR_LIB_CONVERSION_SUPPORT_EMITTER_H
#define GOMLIR_LIB_CONVERSION_SUPPORT_EMITTER_H

#include "dialects/GoRT/IR/GoRTOps.h"
#include "lib/Conversion/Support/StaticData.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/PatternMatch.h"

namespace gomlir::lowering {

/// The scalars of Go values, as `gossa.split` gives them.
using Parts = llvm::SmallVector<mlir::Value, 4>;

using Predicate = mlir::arith::CmpIPredicate;

enum class Likelihood : uint8_t { Unknown, Rare };

class Emitter {
public:
  Emitter(StaticData &data, mlir::RewriterBase &rewriter, mlir::Location loc)
      : data(data), rewriter(rewriter), loc(loc),
        ptrType(gossa::PtrType::get(loc.getContext())),
        wordType(rewriter.getI64Type()) {}

  template <typename Op, typename... Args>
  Op create(Args &&...args) {
    return Op::create(rewriter, loc, std::forward<Args>(args)...);
  }

  // Between Go values and their scalars.

  const go::Layout &layout(mlir::Type type) { return data.layout(type); }
  int64_t elementSize(mlir::Type type) {
    return layout(go::elementType(type)).size;
  }
  size_t countParts(mlir::Type type);
  llvm::SmallVector<mlir::Type, 4> partTypes(mlir::TypeRange types);
  Parts parts(mlir::ValueRange values);
  /// The one scalar of a value.
  mlir::Value scalar(mlir::Value value) { return parts(value).front(); }
  /// An integer of any type, extended to 64 bits.
  mlir::Value widen(mlir::Value integer);
  /// Makes a value of each type from the next of `parts`.
  Parts join(mlir::TypeRange types, mlir::ValueRange parts);
  Parts zero(mlir::Type type);

  // Scalars.

  mlir::Value integer(mlir::Type type, int64_t value);
  mlir::Value word(int64_t value) { return integer(wordType, value); }
  mlir::Value flag(bool value) {
    return integer(rewriter.getI1Type(), value ? -1 : 0);
  }
  mlir::Value null() { return create<gossa::NullOp>(); }
  mlir::Value address(mlir::StringAttr symbol);
  mlir::Value descriptor(mlir::Type type) {
    return address(data.descriptor(type));
  }
  mlir::Value zeroBase() { return address(data.zeroBase()); }
  Parts string(llvm::StringRef text);
  mlir::Value resize(mlir::Value integer, mlir::Type type, bool isSigned);
  /// Converts those floats that are not of `type` yet.
  Parts resizeFloats(mlir::ValueRange floats, mlir::Type type);
  mlir::Value scale(mlir::Value count, int64_t size);
  mlir::Value compare(Predicate predicate, mlir::Value lhs, mlir::Value rhs) {
    return create<mlir::arith::CmpIOp>(predicate, lhs, rhs);
  }
  mlir::Value same(mlir::Value lhs, mlir::Value rhs) {
    return create<gossa::SameOp>(lhs, rhs);
  }
  mlir::Value isNull(mlir::Value pointer) { return same(pointer, null()); }
  mlir::Value notNull(mlir::Value pointer) { return invert(isNull(pointer)); }
  mlir::Value invert(mlir::Value bits);
  mlir::Value select(mlir::Value condition, mlir::Value ifTrue,
                     mlir::Value ifFalse) {
    return create<mlir::arith::SelectOp>(condition, ifTrue, ifFalse);
  }

  // Memory.

  mlir::Value slot(int64_t size, int64_t alignment = wordSize);
  mlir::Value slot(mlir::Type type);
  mlir::Value zeroedSlot(int64_t size, int64_t alignment = wordSize,
                         bool hasPointers = true);
  /// A slot that keeps its contents from one iteration of a loop to the next.
  mlir::Value lastingSlot(int64_t size, int64_t alignment);
  /// Zeroed heap memory of `size` bytes, for values of `type`.
  mlir::Value allocate(mlir::Type type, mlir::Value size);
  /// Room for one value, which is uninitialised if it is on the stack.
  mlir::Value storage(mlir::Type type, bool onStack);
  mlir::Value field(mlir::Value base, int64_t offset);
  mlir::Value element(mlir::Value base, mlir::Value index, int64_t stride);
  mlir::Value loadScalar(mlir::Type type, mlir::Value address,
                         bool isInvariant = false);
  void storeScalar(mlir::Value value, mlir::Value base, int64_t offset = 0);
  /// The value at an address that will not change while the value is in use.
  Parts view(mlir::Type type, mlir::Value address);
  Parts load(mlir::Type type, mlir::Value address);
  void store(mlir::Type type, mlir::ValueRange parts, mlir::Value address);
  void store(mlir::Value value, mlir::Value address) {
    store(value.getType(), parts(value), address);
  }
  /// The address of a copy of a value, for reading only.
  mlir::Value spill(mlir::Value value);

  // Control flow. These split the block at the insertion point.

  /// Gives what `then` builds if `condition` holds, and else `otherwise`.
  Parts when(mlir::Value condition, llvm::function_ref<Parts()> then,
             mlir::ValueRange otherwise = {},
             Likelihood likelihood = Likelihood::Unknown);
  /// Gives `condition && then()`.
  mlir::Value andThen(mlir::Value condition,
                      llvm::function_ref<mlir::Value()> then);
  /// Runs what `panic` builds, which does not return, if `condition` holds.
  void panicIf(mlir::Value condition, llvm::function_ref<void()> panic);
  /// A loop. `test` gives its condition from the state, and `step` the next
  /// state. The result is the state that failed the test.
  Parts loop(mlir::ValueRange state,
             llvm::function_ref<mlir::Value(mlir::ValueRange)> test,
             llvm::function_ref<Parts(mlir::ValueRange)> step);

  // Comparison.

  /// The descriptor of an interface's dynamic type; nil for a nil interface.
  mlir::Value dynamicType(mlir::Type interface, mlir::Value table);
  /// Likewise, for an interface that is not nil.
  mlir::Value dynamicTypeOfNonNil(mlir::Type interface, mlir::Value table);
  mlir::Value equal(mlir::Type type, mlir::ValueRange lhs,
                    mlir::ValueRange rhs);
  mlir::Value compare(go::Predicate predicate, mlir::Type type,
                      mlir::ValueRange lhs, mlir::ValueRange rhs);

  StaticData &data;
  mlir::RewriterBase &rewriter;
  const mlir::Location loc;
  const mlir::Type ptrType;
  const mlir::Type wordType;

private:
  /// Splits the block, and leaves the insertion point at the end of its first
  /// half. The second half gets arguments of `types`.
  mlir::Block *split(mlir::TypeRange types);
  /// Adds a block and moves the insertion point there.
  mlir::Block *addBlock(mlir::Block *before, mlir::TypeRange types = {});
};

} // namespace gomlir::lowering

#endif // GOMLIR_LIB_CONVERSION_SUPPORT_EMITTER_H
