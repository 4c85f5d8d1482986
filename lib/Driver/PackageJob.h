// Brings one package into the cache.
//
// What a compilation yields depends on its own inputs and on the parts of other
// packages that it reads, which are far fewer than all that it imports. So the
// hash of its own inputs names a manifest of those parts, and the results are
// named by that hash together with the digests that the parts have now. The
// object has a key of its own, as many compilations end in the same LLVM IR.

#ifndef GOMLIR_LIB_DRIVER_PACKAGEJOB_H
#define GOMLIR_LIB_DRIVER_PACKAGEJOB_H

#include "lib/Cache/ExportData.h"
#include "lib/Driver/Compilation.h"

#include <set>

namespace gomlir::driver {

struct BuiltPackage {
  /// Holds the text of `exports`.
  std::unique_ptr<llvm::MemoryBuffer> buffer;
  cache::ExportData exports;
  /// Names the object in the cache.
  cache::Digest key{};
  /// What compiling it had to say.
  std::string messages;
};

/// By path, all that a package imports, directly or not.
using ImportedPackages = llvm::StringMap<const BuiltPackage *>;

/// What positions call one of the package's files.
std::string getSourceName(const Session &session, const load::Package &package,
                          llvm::StringRef file);

/// The package's files, under the names that positions are to report.
llvm::Expected<SourceTexts> readSources(const Session &session,
                                        const load::Package &package);

FrontendOptions getFrontendOptions(const Session &session,
                                   const load::Package &package);

class PackageJob {
public:
  struct Observer {
    /// The package is not cached.
    llvm::function_ref<void()> onCompiling;
    /// The result has its exports, though it may yet lack its object.
    llvm::function_ref<void()> onExported;
  };

  PackageJob(const Session &session, const load::Package &package,
             ImportedPackages imports, BuiltPackage &result)
      : session(session), package(package), imports(std::move(imports)),
        result(result) {}

  llvm::Error run(const Observer &observer);
  /// Sets the result if the cache has it, but compiles nothing.
  llvm::Expected<bool> isCached();

private:
  /// The start of a line of the manifest, which a package's path follows.
  enum class Part : char { Interface = 'i', Summary = 's' };

  cache::Digest describePackage() const;
  llvm::Expected<cache::Digest> hashInputs(const SourceTexts &texts) const;
  cache::Digest getResultKey(llvm::StringRef manifest) const;
  bool findInCache();

  /// Records a use. Null if the package is not among the imports.
  const BuiltPackage *use(Part part, llvm::StringRef path);
  SourceTexts readInterfaces(const load::Package &import);
  void setExports(llvm::StringRef summary,
                  llvm::ArrayRef<std::string> interfaces);
  llvm::Error compile(SourceTexts texts, const Observer &observer);

  const Session &session;
  const load::Package &package;
  ImportedPackages imports;
  BuiltPackage &result;
  cache::Digest inputKey{};
  std::set<std::string> uses;
};

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_PACKAGEJOB_H
