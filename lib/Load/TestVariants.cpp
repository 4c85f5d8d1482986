#include "lib/Load/TestVariants.h"

#include "llvm/ADT/StringMap.h"

namespace gomlir::load {

namespace {
/// Finds the packages of one test program.
class VariantFinder {
public:
  VariantFinder(PackageGraph &graph, const Package &main)
      : graph(graph), suffix(" [" + main.id + "]") {}

  /// Has `package` import variants wherever there are any.
  void redirectImports(Package &package) {
    for (auto &[path, import] : package.imports)
      import = getVariant(*import);
  }

private:
  const Package *getVariant(const Package &package) {
    std::string id = package.getImportPath().str() + suffix;
    auto [entry, isNew] = found.try_emplace(id, &package);
    if (!isNew)
      return entry->second;

    const Package *listed = graph.find(id);
    Package variant = listed ? *listed : package;
    redirectImports(variant);
    if (!listed && variant.imports == package.imports)
      return &package;
    variant.id = id;
    return found[id] = &(graph.getOrCreate(id) = std::move(variant));
  }

  PackageGraph &graph;
  std::string suffix;
  llvm::StringMap<const Package *> found;
};
} // namespace

void completeTestVariants(PackageGraph &graph) {
  for (const Package *root : graph.roots)
    if (root->isTestMain())
      VariantFinder(graph, *root).redirectImports(graph.getOrCreate(root->id));
}

} // namespace gomlir::load
