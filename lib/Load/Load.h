// From the packages or files on a command line to a graph of packages.

#ifndef GOMLIR_LIB_LOAD_LOAD_H
#define GOMLIR_LIB_LOAD_LOAD_H

#include "lib/Load/Environment.h"
#include "lib/Load/GoList.h"
#include "lib/Load/Overlay.h"
#include "lib/Load/Package.h"
#include "lib/Load/Selection.h"
#include "lib/Support/Files.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace gomlir::load {

struct LoadOptions {
  /// Build tags, besides our own.
  std::vector<std::string> tags;
  /// Passed on to `go list`, such as `-mod=vendor`.
  std::vector<std::string> goFlags;
  Overlay overlay;
  /// For loadFiles: `import "a/b"` means `FOLDER/a/b/*.go`, if there are any.
  std::vector<std::string> includeFolders;
  /// Needed if the environment uses cgo.
  CgoSources::Reader readCgoFile;
  /// Optional. It is asked first for each package that is not standard. If it
  /// fills the package in, it gives the paths that the package imports.
  std::function<std::optional<std::vector<std::string>>(Package &)>
      loadCompiled;
  /// Optional. It keeps the listing of the standard library.
  const cache::Cache *cache = nullptr;
};

/// Fills one graph, with one run of `go list` where that is enough. A package
/// that cannot be loaded is in the graph with its error. A command imports
/// package runtime.
class Loader {
public:
  Loader(Environment env, LoadOptions options)
      : env(std::move(env)), options(std::move(options)) {}

  /// Adds as roots what the go command's `patterns` match. With `withTests`,
  /// the main package `p.test` and the variants that it needs are roots too.
  llvm::Error loadPatterns(llvm::ArrayRef<std::string> patterns,
                           bool withTests = false);

  /// The same for patterns that end in `@VERSION`, as the go command's `verb`,
  /// `install` or `run`, takes them. The current module has no say.
  llvm::Error loadVersion(llvm::StringRef verb,
                          llvm::ArrayRef<std::string> patterns);

  /// Gives the commands and test programs that `patterns` were loaded for their
  /// stamps. `mode` is the value of `-buildvcs`.
  llvm::Error stampPrograms(llvm::ArrayRef<std::string> patterns,
                            llvm::StringRef mode, bool withTests = false);

  /// Adds as a root a package of exactly these files, whatever their build
  /// constraints. Its path is `path` or, if that is empty, its name.
  llvm::Expected<const Package &> loadFiles(llvm::ArrayRef<std::string> files,
                                            llvm::StringRef path = {});

  /// Adds a package that has no Go files, as the root `main`.
  llvm::Expected<const Package &>
  loadCommand(llvm::ArrayRef<std::string> importIds);

  /// Makes a package from loadFiles import package runtime, so that it links.
  llvm::Error addRuntime(const Package &main);

  const PackageGraph &getGraph() const { return graph; }

private:
  llvm::Error list(llvm::ArrayRef<std::string> patterns, bool areRoots,
                   bool withTests = false);
  std::vector<std::string> getGoFlags() const;
  /// The listing of the standard library, or null if it is not to be had
  /// cheaply.
  llvm::Expected<const Listing *> getStandardListing();
  /// Loads a script without running the go command. Returns false, having done
  /// nothing, if the command might see more in `files` than their imports.
  llvm::Expected<bool> tryLoadScript(llvm::ArrayRef<std::string> files);
  llvm::Error add(const Listing &listing, llvm::StringRef id, bool mayBeRoot);
  llvm::Error readGoVersion(llvm::StringRef goroot);
  /// Reads the package's name and imports from its files.
  llvm::Error scanFiles(Package &package,
                        const std::map<std::string, std::string> &importIds);
  /// For files that `go list` has not seen: reads their `#cgo` lines.
  llvm::Error listCgoFiles(Package &package);
  /// Adds the package that no pattern names.
  Package &addUnlistedRoot();
  void addImport(Package &package, llvm::StringRef path, llvm::StringRef id);
  /// Loads the packages that are imported but were not listed.
  llvm::Error loadMissing();
  llvm::Expected<bool> tryLoadCompiled(Package &package);
  std::vector<std::string> findIncludedFiles(llvm::StringRef path) const;

  Environment env;
  LoadOptions options;
  /// For loadVersion.
  TemporaryFolder moduleFolder;
  PackageGraph graph;
  std::optional<Selection> selection;
  std::optional<Listing> standard;
  /// Packages that were met as imports; some have been loaded since.
  std::deque<Package *> wanted;
};

} // namespace gomlir::load

#endif // GOMLIR_LIB_LOAD_LOAD_H
