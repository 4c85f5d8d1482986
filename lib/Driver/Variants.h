// Each program of a build may have a profile of its own, and then needs its own
// compilation of all packages.

#ifndef GOMLIR_LIB_DRIVER_VARIANTS_H
#define GOMLIR_LIB_DRIVER_VARIANTS_H

#include "lib/Driver/Builder.h"

namespace gomlir::driver {

struct Variant {
  explicit Variant(Session base) : session(std::move(base)) {}

  /// It has its guidance.
  Session session;
  Builder builder{session};
  std::vector<const load::Package *> roots;
};

class Variants {
public:
  explicit Variants(const Session &session) : session(session) {}

  /// Reads the guidance for the packages that the command line names.
  llvm::Error plan(Packages roots);

  /// `root` was among those.
  Variant &get(const load::Package &root) {
    return variants.at(session.options.guidance.findProfile(root));
  }
  auto getAll() { return llvm::make_second_range(variants); }

private:
  const Session &session;
  /// By the path of the profile.
  std::map<std::string, Variant> variants;
};

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_VARIANTS_H
