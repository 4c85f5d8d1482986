// Where the pointers of one function flow.

#ifndef GOMLIR_DIALECTS_GO_TRANSFORMS_FLOWS_H
#define GOMLIR_DIALECTS_GO_TRANSFORMS_FLOWS_H

#include "dialects/Go/IR/GoOps.h"
#include "dialects/Go/IR/Layout.h"
#include "dialects/Go/Transforms/ControlFlow.h"
#include "dialects/Go/Transforms/FlowGraph.h"
#include "llvm/ADT/MapVector.h"

namespace gomlir::go {

/// The positions in a parameter's entry of `leaks`.
enum LeakIndex : uint8_t { LeakToHeap, LeakToWrite, LeakToFirstResult };

/// Gives the `leaks` of a function, or null if it may do anything.
using LeakOracle = llvm::function_ref<mlir::ArrayAttr(mlir::FlatSymbolRefAttr)>;

struct Flows {
  Flows(FuncOp function, const Loops &loops, Layouts &layouts,
        LeakOracle leaksOf);

  FlowGraph graph;
  /// Receives what may be kept for ever.
  Node heap = graph.addNode();
  /// Receives the pointers that are written through.
  Node written = graph.addNode();
  /// Receives what is needed until the function returns.
  Node frame = graph.addNode();
  llvm::SmallVector<Node> results;
  /// Only values that hold pointers have a node.
  llvm::DenseMap<mlir::Value, Node> values;
  /// The storage that ops make.
  llvm::MapVector<mlir::Operation *, Node> storage;
};

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_TRANSFORMS_FLOWS_H
