// Finds generic code that would need infinitely many instances.

#ifndef GOMLIR_LIB_CHECK_INSTANCEGRAPH_H
#define GOMLIR_LIB_CHECK_INSTANCEGRAPH_H

#include "lib/Check/Types.h"
#include "lib/Support/Diagnostics.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace gomlir::sema {

/// Has an edge from P to Q where Q's type argument mentions P. The argument
/// grows unless it is P itself, so no cycle may have a growing edge. Imports
/// form no cycles, so one package's type parameters are enough.
class InstanceGraph {
public:
  void addParam(const TypeParam *param, Pos pos);
  void addArgument(const TypeParam *param, const Type *arg, Pos pos);
  void reportEndless(DiagnosticEngine &diags) const;

private:
  struct Edge {
    const TypeParam *to;
    const Type *arg;
    Pos pos;
  };
  struct Vertex {
    Pos pos;
    llvm::SmallVector<Edge, 0> edges;
  };

  bool findPath(const TypeParam *from, const TypeParam *to,
                llvm::SmallVectorImpl<Edge> &path,
                llvm::SmallPtrSetImpl<const TypeParam *> &seen) const;

  llvm::MapVector<const TypeParam *, Vertex> vertices;
};

} // namespace gomlir::sema

#endif // GOMLIR_LIB_CHECK_INSTANCEGRAPH_H
