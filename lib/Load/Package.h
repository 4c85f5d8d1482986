// What is known of a package before it is compiled.

#ifndef GOMLIR_LOAD_PACKAGE_H
#define GOMLIR_LOAD_PACKAGE_H

#include "lib/Load/Environment.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/MemoryBuffer.h"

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
  /// `.syso` files, which cannot be linked.
  std::vector<std::string> objectFiles;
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

#endif // GOMLIR_LOAD_PACKAGE_H
