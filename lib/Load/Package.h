// What is known of a package before it is compiled.

#ifndef GOMLIR_LIB_LOAD_PACKAGE_H
#define GOMLIR_LIB_LOAD_PACKAGE_H

#include "lib/Load/Environment.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/MemoryBuffer.h"

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace gomlir::load {

struct Module {
  std::string path;
  std::string version;
  std::string sum;
  /// Set if go.mod replaces the module.
  std::shared_ptr<const Module> replacement;
};

/// What version control says of the module of a command.
struct VersionStamp {
  /// From a tag or a commit; empty if there is none.
  std::string version;
  /// As in `vcs.modified=false`.
  std::vector<std::string> settings;
};

struct Package;

/// What a package that imports "C" has besides plain Go.
struct CgoSources {
  /// Stands among the package's files for the one that cgo adds.
  static constexpr llvm::StringLiteral typesFile = "_cgo_gotypes.go";

  /// Those that import "C". Among the package's files they follow `typesFile`.
  std::vector<std::string> goFiles;
  /// C, C++ and assembly.
  std::vector<std::string> files;
  /// What its `#cgo` lines say.
  std::vector<std::string> preprocessorFlags, cFlags, cxxFlags, linkerFlags,
      pkgConfig;
  std::string goroot;

  /// Gives the plain Go of `typesFile`, at index 0, or of one of `goFiles`.
  using Reader = std::function<llvm::Expected<llvm::StringRef>(const Package &,
                                                               size_t index)>;
  Reader read;
};

bool isCxxFile(llvm::StringRef path);

struct Package {
  /// Unique in a graph: the import path, followed by ` [p.test]` if this is the
  /// variant that the tests of p use.
  std::string id;
  /// The prefix of its symbols: the import path, or `main` for a command.
  std::string path;
  std::string name;
  std::string folder;
  /// In the order in which they are compiled.
  std::vector<std::string> files;
  /// For those of them that `-overlay` replaces, the file that has the text.
  std::map<std::string, std::string, std::less<>> replacements;
  std::vector<std::string> assemblyFiles;
  /// What those may include from the package's folder.
  std::vector<std::string> headerFiles;
  /// `.syso` files.
  std::vector<std::string> objectFiles;
  CgoSources cgo;
  /// What `//go:embed` patterns match, relative to the folder.
  std::vector<std::string> embedFiles;
  /// By the path as written, without `unsafe`.
  std::map<std::string, const Package *, std::less<>> imports;
  /// N of go1.N.
  unsigned goVersion = supportedGoVersion;
  bool isStandard = false;
  /// Whether a pattern on the command line matched it.
  bool isRoot = false;
  /// Has an empty path outside modules.
  Module module;
  VersionStamp stamp;
  std::string defaultGodebug;
  /// Where `install` puts a command.
  std::string installPath;

  /// Why the package cannot be built, and the place, if any, that is at fault.
  std::string error;
  std::string errorPlace;

  llvm::StringRef getImportPath() const {
    return llvm::StringRef(id).split(" [").first;
  }
  /// Whether this is the `p.test` that the go command made for the tests of p.
  bool isTestMain() const {
    return isCommand() && llvm::StringRef(id).ends_with(".test") &&
           imports.contains("testing/internal/testdeps");
  }
  bool usesCgo() const { return !cgo.goFiles.empty(); }
  /// Adds the files that import "C" to `files`, which must lack them.
  void addCgoFiles();
  bool isRuntime() const {
    return path == "runtime" || path.starts_with("internal/runtime/");
  }
  bool isCommand() const { return name == "main" && path == "main"; }

  /// Reads one of `files`, which names the buffer.
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
  read(llvm::StringRef file) const;
};

class PackageGraph {
public:
  /// Creates the package on first use.
  Package &getOrCreate(llvm::StringRef id);
  const Package *find(llvm::StringRef id) const;

  /// The packages that were asked for.
  std::vector<const Package *> roots;
  /// Empty until a standard package has been loaded.
  std::string goroot;
  /// Such as `go1.26.3`.
  std::string goVersion;

private:
  llvm::StringMap<Package> packages;
};

/// `roots` and all that they import, each after its imports.
std::vector<const Package *> getClosure(llvm::ArrayRef<const Package *> roots);

/// The packages of a program in the order of their initialisation: the runtime
/// and its imports, then the rest as "Program initialization" in the Go
/// specification has it.
std::vector<const Package *> getInitOrder(const Package &main);

/// Fails with the error of each package in a closure that has one.
llvm::Error checkLoadErrors(llvm::ArrayRef<const Package *> packages);

} // namespace gomlir::load

#endif // GOMLIR_LIB_LOAD_PACKAGE_H
