// The build cache: files named by the hash of all that went into them. Entries
// appear atomically, so any number of builds can share it. Each has a checksum,
// and one that fails it counts as missing.

#ifndef GOMLIR_LIB_CACHE_CACHE_H
#define GOMLIR_LIB_CACHE_CACHE_H

#include "lib/Cache/Digest.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <string>

namespace gomlir::cache {

enum class EntryKind : uint8_t {
  /// Other programs read this kind, so its file holds nothing else.
  Object,
  ExportData,
  /// What a compilation read of other packages, the last time that it ran.
  Manifest,
  /// An answer of `go list`.
  Listing,
  /// The key of an object.
  Reference,
  /// What a test that passed has looked at, or has printed.
  TestResult,
  /// What cgo makes of a package.
  Cgo,
};

class Cache {
public:
  /// GOMLIRCACHE, or else a folder in the user's cache folder.
  static llvm::Expected<std::string> getDefaultFolder();
  /// Creates the folder if need be.
  static llvm::Expected<Cache> open(llvm::StringRef folder);

  llvm::StringRef getFolder() const { return folder; }
  std::string getPath(const Digest &key, EntryKind kind) const;
  bool contains(const Digest &key, EntryKind kind) const {
    return get(key, kind) != nullptr;
  }
  /// The entry, which then counts as used, or null.
  std::unique_ptr<llvm::MemoryBuffer> get(const Digest &key,
                                          EntryKind kind) const;
  llvm::Error put(const Digest &key, EntryKind kind,
                  llvm::StringRef contents) const;

  /// Once a day, removes the entries that have not been used for five.
  void trim() const;
  /// Removes every entry, and nothing else that the folder may hold.
  void clear() const;
  void clear(EntryKind kind) const;

  /// Waits until no other process works on `key`, and keeps them waiting while
  /// it lives. It only saves repeated work, so failure to lock is no error.
  class Claim {
  public:
    Claim(const Cache &cache, const Digest &key);
    Claim(const Claim &) = delete;
    Claim &operator=(const Claim &) = delete;
    ~Claim();

  private:
    int descriptor;
  };

private:
  explicit Cache(std::string folder) : folder(std::move(folder)) {}
  void removeIf(llvm::function_ref<bool(llvm::StringRef path)> isDue) const;

  std::string folder;
};

} // namespace gomlir::cache

#endif // GOMLIR_LIB_CACHE_CACHE_H
