// The raised form of a nest: a `func.func` of `affine` loops over `memref`s.
//
// Every loop counts from zero by ones, and carries no values: a variable that
// changes has a cell in memory. Each statement computes its own operands, so
// that statements can be moved apart.

#ifndef GOMLIR_LIB_SCHEDULE_KERNEL_H
#define GOMLIR_LIB_SCHEDULE_KERNEL_H

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/OwningOpRef.h"

namespace gomlir::schedule {

class Nest;
struct Arrays;

/// On a loop or a `memref`: what messages and schedules call it.
inline constexpr llvm::StringLiteral nameAttrName = "go.name";
/// On a kernel: the name of the function that it was part of.
inline constexpr llvm::StringLiteral originAttrName = "go.origin";

llvm::StringRef getName(mlir::Operation *loopOrArray);
void setName(mlir::Operation *loopOrArray, const llvm::Twine &name);

/// The `memref` of a load or a store.
mlir::Value getArray(mlir::Operation *access);
std::pair<mlir::AffineMap, mlir::ValueRange>
getSubscripts(mlir::Operation *access);

/// Makes an empty loop with the bounds and the attributes of another.
mlir::affine::AffineForOp copyHeader(mlir::OpBuilder &builder,
                                     mlir::affine::AffineForOp loop,
                                     const mlir::IRMapping &mapping = {});

/// Makes a `memref` of a pointer and the sizes of its dynamic dimensions, but
/// for the first. It is a `builtin.unrealized_conversion_cast`.
mlir::Value createView(mlir::OpBuilder &builder, mlir::Location loc,
                       mlir::MemRefType type, mlir::Value pointer,
                       mlir::ValueRange sizes = {});

struct Kernel {
  /// `results` are values of the nest that are used after it. For each, the
  /// function has a last parameter that points to room for it.
  static Kernel build(const Nest &nest, const Arrays &arrays,
                      llvm::ArrayRef<mlir::Value> results);

  mlir::OwningOpRef<mlir::func::FuncOp> function;
  /// The other arguments.
  llvm::SmallVector<mlir::Value> inputs;
  /// In the order of the source.
  llvm::SmallVector<mlir::affine::AffineForOp> loops;
};

} // namespace gomlir::schedule

#endif // GOMLIR_LIB_SCHEDULE_KERNEL_H
