// The graph of escape analysis. A node is a value or a piece of storage, and an
// edge is an assignment with its number of dereferences: `to = from` has 0,
// `to = *from` has 1, and `to = &from` has -1. Fields and elements are not told
// apart, nor is the order of assignments.

#ifndef GOMLIR_DIALECTS_GO_TRANSFORMS_FLOWGRAPH_H
#define GOMLIR_DIALECTS_GO_TRANSFORMS_FLOWGRAPH_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <cstdint>
#include <vector>

namespace gomlir::go {

using Node = uint32_t;

class FlowGraph {
public:
  static constexpr int addressOf = -1;

  Node addNode();
  void addFlow(Node to, Node from, int derefs);

  /// Follows flows backwards, from one root after another. A node is passed
  /// again only with fewer dereferences, so all roots together take linear
  /// time.
  class Search {
  public:
    static constexpr int8_t unreached = -1;

    explicit Search(const FlowGraph &graph)
        : graph(&graph), distances(graph.sources.size(), unreached),
          addressed(graph.sources.size()) {}

    /// Reports the nodes whose address is newly found to be in reach.
    void from(Node root, llvm::function_ref<void(Node)> report = nullptr);

    /// The fewest dereferences with which a node's value flows to a root.
    int8_t distance(Node node) const { return distances[node]; }
    bool reachesAddressOf(Node node) const { return addressed[node]; }

  private:
    const FlowGraph *graph;
    std::vector<int8_t> distances;
    std::vector<bool> addressed;
  };

private:
  struct Edge {
    Node from;
    int derefs;
  };

  std::vector<llvm::SmallVector<Edge, 1>> sources;
};

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_TRANSFORMS_FLOWGRAPH_H
