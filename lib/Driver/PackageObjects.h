// The packages that come from objects, for `compile` to import and `link` to
// link. Everything else, above all the standard library, is built into the
// cache as usual.

#ifndef GOMLIR_LIB_DRIVER_PACKAGEOBJECTS_H
#define GOMLIR_LIB_DRIVER_PACKAGEOBJECTS_H

#include "lib/Driver/Builder.h"
#include "lib/Driver/PackageRecord.h"

#include <map>

namespace gomlir::driver {

struct PackageObject {
  /// For messages.
  std::string fileName;
  std::unique_ptr<llvm::MemoryBuffer> contents;
  PackageRecord record;
  /// Points into the record.
  cache::ExportData exports;
  /// Otherwise it was only found, in a folder or an archive.
  bool isNamed = false;

  bool isBitcode() const;
  /// Names its code in the cache.
  cache::Digest getKey(const Session &library) const;
};

class PackageObjects {
public:
  explicit PackageObjects(const Session &session) : session(session) {}

  /// Adds an object, or the Go objects in an archive. Returns whether the file
  /// is a Go object, of which the linker need not hear otherwise.
  llvm::Expected<bool> add(std::unique_ptr<llvm::MemoryBuffer> file);

  /// The session that builds whatever is not in an object. Objects rely on the
  /// symbols and the escape analysis of what they import, so no flag that may
  /// differ among them has a say in it. Its loaders take a package from what
  /// was added, or else from `FOLDER/PATH.o` for a folder of `-I`.
  llvm::Expected<Session> createLibrarySession();
  /// Loads the program whose package main was added.
  llvm::Expected<const load::Package &> loadProgram(load::Loader &loader);

  /// Null if the package comes from source.
  const PackageObject *find(const load::Package &package) const;
  /// The objects of `roots` and of all that they import.
  std::vector<const PackageObject *> findAll(Packages roots) const;
  /// Fails if a package that the loader met has an object that cannot be used.
  llvm::Error takeErrors();

  /// Builds what `roots` need, and checks that each object was compiled against
  /// the packages that it now meets.
  llvm::Error build(const Session &library, Builder &builder,
                    Packages roots) const;

private:
  llvm::Expected<bool> addObject(std::unique_ptr<llvm::MemoryBuffer> file,
                                 bool isNamed);
  llvm::Error addArchive(const llvm::MemoryBuffer &file);
  llvm::Error addFromFolders(llvm::StringRef path);
  std::optional<std::vector<std::string>> load(load::Package &package);
  std::vector<std::string> noteImports(const PackageObject &object);
  llvm::Error checkUses(const PackageObject &object, const Builder &builder,
                        Packages packages) const;

  const Session &session;
  /// By import path.
  std::map<std::string, PackageObject, std::less<>> objects;
  std::map<const load::Package *, const PackageObject *> loaded;
  /// By import path, an object that was compiled against an object of that.
  llvm::StringMap<const PackageObject *> importers;
  std::vector<std::string> errors;
};

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_PACKAGEOBJECTS_H
