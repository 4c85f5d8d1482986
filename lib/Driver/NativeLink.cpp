#include "lib/Driver/NativeLink.h"

#include "lib/Driver/PackageObjects.h"
#include "lib/Driver/Sanitizers.h"
#include "lib/Support/Files.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace gomlir::driver {

/// Puts the archive of a record where the linker finds it.
static Expected<const cgo::Translation &>
restore(const Session &session, const PackageRecord::CPart &c,
        cgo::Translation &translation) {
  translation = {.exports = c.exports,
                 .linkerFlags = c.linkerFlags,
                 .objects = cache::Hasher().add(c.archive).finish()};
  if (Error error = session.cache.put(translation.objects,
                                      cache::EntryKind::Object, c.archive))
    return error;
  return translation;
}

Expected<NativeLink> NativeLink::collect(const Session &session,
                                         Packages packages,
                                         const PackageObjects *objects) {
  const BuildOptions &options = session.options;
  if (link::isLibrary(options.mode) && !session.env.usesCgo())
    return llvm::createStringError("-buildmode=" + link::getName(options.mode) +
                                   " needs cgo, which is not enabled");
  NativeLink native{.flags = getCompilerFlags(options.codegen.sanitizer)};
  cache::Hasher hasher;
  bool needsCompiler = !native.flags.empty() ||
                       options.mode != link::BuildMode::Exe ||
                       options.linkerFlags.mode == "external";
  bool hasCxx = false;
  bool hasLibraries = false;
  // A library must follow those that use it.
  for (const load::Package *package : llvm::reverse(packages)) {
    for (const std::string &path : package->objectFiles) {
      if (Error error = hasher.addFile(path))
        return error;
      native.foreignInputs.push_back(path);
    }
    const PackageObject *object = objects ? objects->find(*package) : nullptr;
    if (object ? object->record.c.archive.empty() : !package->usesCgo())
      continue;
    cgo::Translation restored;
    Expected<const cgo::Translation &> made =
        object ? restore(session, object->record.c, restored)
               : session.cgo->get(session, *package);
    if (!made)
      return made.takeError();
    needsCompiler = true;
    hasCxx |= llvm::any_of(package->cgo.files, load::isCxxFile);
    hasLibraries |= !package->isStandard && !made->linkerFlags.empty();
    hasher.add(made->objects);
    native.foreignInputs.push_back(
        session.cache.getPath(made->objects, cache::EntryKind::Object));
    if (made->unit)
      hasher.add(native.units.emplace_back(*made->unit));
    llvm::append_range(native.flags, made->linkerFlags);
    // For the libraries that it loads.
    for (const std::string &name : made->exports)
      llvm::append_values(native.flags, "-Xlinker",
                          "--export-dynamic-symbol=" + name);
  }

  if (needsCompiler) {
    native.compiler = session.env.getCCompiler(hasCxx ? load::CLanguage::Cxx
                                                      : load::CLanguage::C);
    llvm::append_range(native.flags, options.linkerFlags.externalFlags);
  }
  for (StringRef word :
       llvm::concat<const std::string>(native.compiler, native.flags))
    hasher.add(word);
  native.identity = hasher.add(link::getName(options.mode)).finish();
  native.isRepeatable = !hasLibraries;
  return native;
}

Error writeHeader(const Session &session, const load::Package &main,
                  StringRef library) {
  if (!main.usesCgo())
    return Error::success();
  Expected<const cgo::Translation &> made = session.cgo->get(session, main);
  if (!made)
    return made.takeError();
  llvm::SmallString<128> path = library;
  llvm::sys::path::replace_extension(path, "h");
  return made->header.empty() ? Error::success()
                              : writeFile(path, made->header);
}

} // namespace gomlir::driver
