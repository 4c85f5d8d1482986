#include "lib/Check/InitOrder.h"

#include "lib/Check/Cycles.h"

#include "llvm/ADT/DenseSet.h"

#include <set>

using llvm::isa;

namespace gomlir::sema {

/// The variables of `var a, b = f()` share what the first one depends on.
static llvm::ArrayRef<PendingDecl *> dependenciesOf(const PendingDecl *decl) {
  return (decl->lhs.empty() ? decl : decl->lhs.front()->pending)->dependencies;
}

/// The constants and variables that `root` mentions, itself or through
/// functions.
static llvm::SmallVector<PendingDecl *>
findNeededValues(const PendingDecl *root) {
  llvm::SmallVector<PendingDecl *> values, work(dependenciesOf(root));
  llvm::SmallPtrSet<const PendingDecl *, 16> seen;
  while (!work.empty()) {
    PendingDecl *decl = work.pop_back_val();
    if (!seen.insert(decl).second)
      continue;
    if (isa<Func>(decl->object))
      llvm::append_range(work, decl->dependencies);
    else
      values.push_back(decl);
  }
  return values;
}

/// Extends `path` until it comes back to its first member, if it can.
static bool closeCycle(llvm::SmallVectorImpl<PendingDecl *> &path,
                       llvm::DenseSet<const PendingDecl *> &seen) {
  for (PendingDecl *next : dependenciesOf(path.back())) {
    if (next == path.front())
      return true;
    if (!seen.insert(next).second)
      continue;
    path.push_back(next);
    if (closeCycle(path, seen))
      return true;
    path.pop_back();
  }
  return false;
}

static void reportCycleThrough(PendingDecl *decl, DiagnosticEngine &diags) {
  static constexpr Diagnostic<Name> initCycle{"initialization cycle for {0}"};
  Cycle cycle{{decl}};
  llvm::DenseSet<const PendingDecl *> seen;
  if (closeCycle(cycle.members, seen))
    explainCycle(diags.emit(decl->object->pos, initCycle, decl->object->name),
                 cycle);
}

std::vector<Initializer> orderInitializers(const Package &package,
                                           Context &context,
                                           DiagnosticEngine &diags) {
  struct Node {
    size_t numAwaited = 0;
    llvm::SmallVector<size_t, 0> dependents;
  };
  llvm::ArrayRef<Object *> objects = package.objects;
  llvm::DenseMap<const PendingDecl *, size_t> indices;
  for (auto [index, object] : llvm::enumerate(objects))
    indices[object->pending] = index;

  // Constants go first, since they only matter for finding cycles. Then comes
  // the earliest variable that awaits nothing; if all await something, there
  // is a cycle.
  std::vector<Node> nodes(objects.size());
  auto priority = [&](size_t index) {
    return std::tuple(isa<Var>(objects[index]), nodes[index].numAwaited, index);
  };
  std::set<std::tuple<bool, size_t, size_t>> queue;
  for (auto [index, object] : llvm::enumerate(objects)) {
    if (!isa<Const, Var>(object))
      continue;
    for (const PendingDecl *needed : findNeededValues(object->pending)) {
      nodes[indices.at(needed)].dependents.push_back(index);
      ++nodes[index].numAwaited;
    }
    queue.insert(priority(index));
  }

  std::vector<Initializer> order;
  while (!queue.empty()) {
    auto [isVar, numAwaited, index] = queue.extract(queue.begin()).value();
    PendingDecl *decl = objects[index]->pending;
    if (numAwaited > 0)
      reportCycleThrough(decl, diags);
    for (size_t dependent : nodes[index].dependents) {
      if (!queue.erase(priority(dependent)))
        continue;
      --nodes[dependent].numAwaited;
      queue.insert(priority(dependent));
    }
    if (!isVar || !decl->init)
      continue;
    Var *var = llvm::cast<Var>(decl->object);
    if (decl->lhs.empty())
      order.push_back({context.copy(var), decl->init});
    else if (var == decl->lhs.front())
      order.push_back({decl->lhs, decl->init});
  }
  return order;
}

} // namespace gomlir::sema
