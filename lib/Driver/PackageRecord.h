// What the object of a separately compiled package says about it. The record is
// the section `.gomlir`, which the linker leaves out of a program.

#ifndef GOMLIR_LIB_DRIVER_PACKAGERECORD_H
#define GOMLIR_LIB_DRIVER_PACKAGERECORD_H

#include "lib/Cache/Digest.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <optional>
#include <string>
#include <vector>

namespace llvm {
class Module;
} // namespace llvm

namespace gomlir::driver {

struct PackageRecord {
  struct Import {
    std::string path;
    /// Otherwise it is compiled from its source.
    bool isObject = false;
  };

  /// A part of another package that the compilation read.
  struct Use {
    std::string path;
    /// Otherwise it is the interface.
    bool isSummary = false;
    cache::Digest digest{};
  };

  /// What cgo has made of a package that imports "C", besides Go.
  struct CPart {
    /// Empty for any other package.
    std::string archive;
    std::vector<std::string> exports;
    std::vector<std::string> linkerFlags;
  };

  std::string compilerId;
  std::string arch;
  std::string path;
  std::string name;
  uint64_t goVersion = 0;
  /// As positions name them.
  std::vector<std::string> files;
  std::vector<Import> imports;
  std::vector<Use> uses;
  CPart c;
  /// 1 for `-g1`, and 2 for `-g`.
  uint64_t debugLevel = 0;
  /// An encoded `cache::ExportData`.
  std::string exports;
};

void embedRecord(llvm::Module &module, PackageRecord record);

/// What a record holds once it is decompressed. Fails if that is cut short.
std::optional<PackageRecord> decodeFields(llvm::StringRef fields);

/// Reads an ELF object, or the bitcode of `-flto`. Gives nothing for a sound
/// file that holds no Go package. An error does not name the file.
llvm::Expected<std::optional<PackageRecord>>
readRecord(llvm::MemoryBufferRef file);

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_PACKAGERECORD_H
