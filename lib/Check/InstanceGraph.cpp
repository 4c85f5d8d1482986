#include "lib/Check/InstanceGraph.h"

#include "lib/Check/Structure.h"

namespace gomlir::sema {

void InstanceGraph::addParam(const TypeParam *param, Pos pos) {
  vertices[param].pos = pos;
}

void InstanceGraph::addArgument(const TypeParam *param, const Type *arg,
                                Pos pos) {
  if (!vertices.contains(param))
    return;
  forEachTypeParam(arg, [&](const TypeParam *source) {
    vertices[source].edges.push_back({param, arg, pos});
  });
}

bool InstanceGraph::findPath(
    const TypeParam *from, const TypeParam *to,
    llvm::SmallVectorImpl<Edge> &path,
    llvm::SmallPtrSetImpl<const TypeParam *> &seen) const {
  if (from == to)
    return true;
  if (!seen.insert(from).second)
    return false;
  for (const Edge &edge : vertices.find(from)->second.edges) {
    path.push_back(edge);
    if (findPath(edge.to, to, path, seen))
      return true;
    path.pop_back();
  }
  return false;
}

void InstanceGraph::reportEndless(DiagnosticEngine &diags) const {
  static constexpr Diagnostic<> endless{"instantiation cycle"};
  static constexpr Diagnostic<Name, std::string> step{
      "{0} instantiated as {1}"};
  for (const auto &[param, vertex] : vertices) {
    for (const Edge &edge : vertex.edges) {
      llvm::SmallVector<Edge> path{edge};
      llvm::SmallPtrSet<const TypeParam *, 8> seen;
      if (edge.arg == param || !findPath(edge.to, param, path, seen))
        continue;
      Report &report = diags.emit(vertex.pos, endless);
      for (const Edge &each : path)
        report.note(each.pos, step, each.to->name, each.arg->str());
      return;
    }
  }
}

} // namespace gomlir::sema
