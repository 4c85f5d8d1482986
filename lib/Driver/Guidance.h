// The files that say how to compile a program, beside its source: a profile,
// schedules and a tuning file.

#ifndef GOMLIR_LIB_DRIVER_GUIDANCE_H
#define GOMLIR_LIB_DRIVER_GUIDANCE_H

#include "lib/Cache/Cache.h"
#include "lib/CodeGen/CodeGen.h"
#include "lib/Driver/Flags.h"
#include "lib/Load/Package.h"
#include "lib/Profile/Profile.h"
#include "lib/Tuning/File.h"

namespace gomlir::driver {

struct GuidanceFlags {
  void addTo(FlagSet &flags, codegen::Options &codegen);

  /// The profile for a package that the command line names, or nothing.
  std::string findProfile(const load::Package &root) const;

  /// A path, `auto` or `off`.
  std::string profile = "auto";
  std::string counts;
  std::string schedule;
  std::string tuning;
};

class Guidance {
public:
  /// A function that has a schedule, and where.
  struct Scheduled {
    std::string name;
    std::string place;
  };

  /// Also has `codegen` use the counts, from a copy in the cache.
  static llvm::Expected<std::shared_ptr<const Guidance>>
  read(const GuidanceFlags &flags, llvm::StringRef profilePath,
       const cache::Cache &cache, codegen::Options &codegen);

  /// Warns of the entries whose packages are not among these.
  void warnOfOthers(llvm::ArrayRef<const load::Package *> packages) const;

  /// Changes with all that bears on the package.
  cache::Digest getIdentity(const load::Package &package) const;

  /// Null unless it has samples in the package, which otherwise stays cached.
  const profile::Profile *findProfile(const load::Package &package) const;
  const tuning::PackageEntry *findTuning(llvm::StringRef path) const;
  /// Those of its own functions, and of the generic ones that it may
  /// instantiate.
  std::vector<Scheduled> findScheduled(const load::Package &package) const;

  std::optional<profile::Profile> profile;
  std::string profilePath;
  cache::Digest profileDigest{};
  std::unique_ptr<llvm::MemoryBuffer> script;

private:
  llvm::Error readScript(llvm::StringRef path);

  std::vector<Scheduled> scheduled;
  tuning::File tuning;
};

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_GUIDANCE_H
