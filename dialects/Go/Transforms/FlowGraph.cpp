#include "dialects/Go/Transforms/FlowGraph.h"

#include <algorithm>

namespace gomlir::go {

/// Counting fewer dereferences than there are is safe, and bounds the search.
static constexpr int maxDerefs = 7;

Node FlowGraph::addNode() {
  sources.emplace_back();
  return sources.size() - 1;
}

void FlowGraph::addFlow(Node to, Node from, int derefs) {
  sources[to].push_back({from, derefs});
}

void FlowGraph::Search::from(Node root, llvm::function_ref<void(Node)> report) {
  if (distances[root] == 0)
    return;
  distances[root] = 0;
  llvm::SmallVector<Node> pending = {root};
  while (!pending.empty()) {
    Node node = pending.pop_back_val();
    for (auto [source, derefs] : graph->sources[node]) {
      int total = distances[node] + derefs;
      if (total < 0 && !addressed[source]) {
        addressed[source] = true;
        if (report)
          report(source);
      }
      // Whoever has the address has the contents too.
      auto distance = static_cast<int8_t>(std::clamp(total, 0, maxDerefs));
      if (distances[source] == unreached || distance < distances[source]) {
        distances[source] = distance;
        pending.push_back(source);
      }
    }
  }
}

} // namespace gomlir::go
