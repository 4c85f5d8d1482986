// Compiles a graph of packages in parallel.

#ifndef GOMLIR_LIB_DRIVER_BUILDER_H
#define GOMLIR_LIB_DRIVER_BUILDER_H

#include "lib/Driver/PackageJob.h"

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>

namespace gomlir::driver {

using Packages = llvm::ArrayRef<const load::Package *>;

std::vector<const load::Package *> getImports(const load::Package &package);

class Builder {
public:
  explicit Builder(const Session &session) : session(session) {}

  using FailureHandler =
      llvm::function_ref<void(const load::Package &, llvm::StringRef text)>;

  /// Brings `roots` and all that they import into the cache, as far as errors
  /// allow. The errors of a package are printed, or given to `handler`, as they
  /// arise and only once.
  llvm::Error build(Packages roots, FailureHandler handler = nullptr);
  /// Has `build` take a package as it is given.
  void provide(const load::Package &package, BuiltPackage result) {
    provided.emplace(&package, std::move(result));
  }
  bool isBuilt(const load::Package &package) const {
    auto node = nodes.find(&package);
    return node != nodes.end() && node->second.isDone;
  }

  /// These ask for packages that were built.
  const BuiltPackage &getResult(const load::Package &package) const {
    return nodes.at(&package).result;
  }
  SummaryReader getSummariesFor(const load::Package &importer) const;

private:
  struct Node {
    const load::Package *package = nullptr;
    BuiltPackage result;
    bool isExported = false;
    bool isDone = false;
    unsigned awaitedImports = 0;
    /// The length of the longest chain of packages that wait for this one.
    unsigned urgency = 0;
    std::vector<Node *> importers;
  };

  ImportedPackages getImported(const load::Package &importer) const;
  /// For `-n`: prints what would be compiled.
  llvm::Error rehearse(Packages packages);
  void plan(Packages packages);
  void work();
  void process(Node &node);
  /// These need the lock.
  void release(Node &node);
  void report(bool isFinal);
  void showProgress(llvm::StringRef package);

  const Session &session;
  std::map<const load::Package *, Node> nodes;
  std::map<const load::Package *, BuiltPackage> provided;
  FailureHandler onFailure;

  std::mutex mutex;
  std::condition_variable changed;
  std::multimap<unsigned, Node *, std::greater<>> ready;
  std::deque<Node *> unreported;
  unsigned running = 0;
  unsigned finished = 0;
  unsigned planned = 0;
  bool isProgressShown = false;
};

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_BUILDER_H
