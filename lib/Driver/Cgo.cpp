#include "lib/Driver/Cgo.h"

#include "lib/Driver/PackageJob.h"
#include "lib/Driver/Sanitizers.h"
#include "lib/Support/Files.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;

namespace gomlir::driver {

/// Whether it writes the bitcode of our own LLVM.
static bool isOwnClang(const Session &session, load::CLanguage language) {
  const std::string path = session.env.getCCompiler(language).front();
  StringRef name = llvm::sys::path::filename(path);
  return name.starts_with("clang") &&
         name.ends_with("-" + std::to_string(LLVM_VERSION_MAJOR));
}

static cgo::Options getOptions(const Session &session,
                               const load::Package &package) {
  const codegen::Options codegen = session.getCodeGenOptions(package);
  const bool isClang = isOwnClang(session, load::CLanguage::C) &&
                       isOwnClang(session, load::CLanguage::Cxx);
  cgo::Options options{
      .env = session.env,
      .cache = session.cache,
      .target = session.target,
      .compilerId = session.compilerId,
      .defaultFlags = {codegen.optLevel ? "-O2" : "-O0"},
      .requiredFlags = getCompilerFlags(codegen.sanitizer),
      .folderName =
          llvm::sys::path::parent_path(
              getSourceName(session, package, package.cgo.goFiles.front()))
              .str(),
      .findsDirectCalls = session.options.usesLTO && isClang &&
                          codegen.sanitizer == codegen::Sanitizer::None,
      .ignoresCache = session.options.ignoreCache,
      .needsCache = session.options.isDryRun,
      .threads = codegen.threads};
  if (codegen.debugInfo)
    options.requiredFlags.emplace_back("-g");
  // Packages are written for gcc, to which these are only warnings.
  if (isClang)
    llvm::append_values(options.requiredFlags, "-Qunused-arguments",
                        "-Wno-unknown-warning-option",
                        "-Wno-error=implicit-function-declaration",
                        "-Wno-error=implicit-int", "-Wno-error=int-conversion",
                        "-Wno-error=incompatible-pointer-types");
  return options;
}

llvm::Expected<const cgo::Translation &>
CgoTranslations::get(const Session &session, const load::Package &package) {
  std::unique_lock lock(mutex);
  Entry &entry = entries[package.cgo.goFiles];
  lock.unlock();
  lock = std::unique_lock(entry.mutex);
  if (!entry.translation) {
    llvm::Expected<cgo::Translation> made =
        cgo::translate(package, getOptions(session, package));
    if (!made)
      return made.takeError();
    if (!made->warnings.empty())
      llvm::errs() << "# " + package.id + "\n" + made->warnings;
    return entry.translation.emplace(std::move(*made));
  }
  return *entry.translation;
}

} // namespace gomlir::driver
