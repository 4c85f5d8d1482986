#include "lib/Driver/Variants.h"

namespace gomlir::driver {

llvm::Error Variants::plan(Packages roots) {
  const GuidanceFlags &flags = session.options.guidance;
  for (const load::Package *root : roots) {
    const std::string profile = flags.findProfile(*root);
    auto [entry, isNew] = variants.try_emplace(profile, session);
    entry->second.roots.push_back(root);
    if (Session &own = entry->second.session; isNew)
      if (llvm::Error error =
              Guidance::read(flags, profile, own.cache, own.options.codegen)
                  .moveInto(own.guidance))
        return error;
  }
  return llvm::Error::success();
}

} // namespace gomlir::driver
