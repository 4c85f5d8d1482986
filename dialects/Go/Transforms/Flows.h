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
  /// What flows to the heap passes the node of the op that sends it there.
  llvm::SmallVector<std::pair<mlir::Operation *, Node>> sinks;
  llvm::SmallVector<Node> results;
  /// Only values that hold pointers have a node.
  llvm::DenseMap<mlir::Value, Node> values;
  /// The storage that ops make.
  llvm::MapVector<mlir::Operation *, Node> storage;
};

/// Remarks on each piece of storage, once its op has been marked. `carried` is
/// what outlives an iteration of its loop.
void explainEscapes(const Flows &flows, const llvm::DenseSet<Node> &carried,
                    mlir::SymbolTable &symbols);

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_TRANSFORMS_FLOWS_H
