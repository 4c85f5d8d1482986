#include "lib/Driver/SeparateCompilation.h"

#include "lib/Support/Files.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"

using gomlir::codegen::OutputKind;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace gomlir::driver {

/// What has no object is read from its source, so a wrong package compiles no
/// other.
Expected<SourceTexts> SeparateCompilation::read(const load::Package &import) {
  uses.emplace(import.path, false);
  const PackageObject *object = objects.find(import);
  if (!object)
    return readSources(library, import);
  SourceTexts texts;
  for (auto [text, name] :
       llvm::zip_equal(object->exports.interfaces, import.files))
    texts.push_back(llvm::MemoryBuffer::getMemBuffer(text, name));
  return texts;
}

Error SeparateCompilation::check() {
  Expected<SourceTexts> texts = readSources(session, package);
  if (!texts)
    return texts.takeError();
  return checkOnly(session, frontend, std::move(*texts));
}

PackageRecord SeparateCompilation::makeRecord(StringRef summary,
                                              PackageRecord::CPart c) {
  const BuildOptions &options = session.options;
  PackageRecord record{.compilerId = session.compilerId,
                       .arch = session.env.getArch().str(),
                       .path = package.path,
                       .name = package.name,
                       .goVersion = package.goVersion,
                       .c = std::move(c),
                       .debugLevel = options.describesVariables  ? 2U
                                     : options.codegen.debugInfo ? 1U
                                                                 : 0U};
  for (const auto &[path, import] : package.imports)
    record.imports.push_back({path, objects.find(*import) != nullptr});
  for (const load::Package *import : load::getClosure(getImports(package))) {
    const cache::ExportData &exports = builder.getResult(*import).exports;
    if (uses.contains({import->path, false}))
      record.uses.push_back({import->path, false, exports.interfaceDigest});
    if (uses.contains({import->path, true}))
      record.uses.push_back({import->path, true, exports.summaryDigest});
  }

  std::vector<std::string> interfaces;
  if (!package.isCommand())
    interfaces = frontend.extractInterfaces();
  cache::Hasher hasher;
  for (auto [text, file] : llvm::zip_first(interfaces, frontend.getFiles())) {
    record.files.push_back(file->source->getPath().str());
    hasher.add(text);
  }
  record.exports =
      cache::ExportData{.summaryDigest = cache::Hasher().add(summary).finish(),
                        .interfaceDigest = hasher.finish(),
                        .summary = summary,
                        .interfaces = {interfaces.begin(), interfaces.end()}}
          .encode();
  return record;
}

Expected<PackageRecord::CPart> SeparateCompilation::compileC() {
  // An object has no room for the unit that -flto makes of direct calls.
  Session plain = session;
  plain.options.usesLTO = false;
  Expected<const cgo::Translation &> made = plain.cgo->get(plain, package);
  if (!made)
    return made.takeError();
  auto archive = session.cache.get(made->objects, cache::EntryKind::Object);
  if (!archive)
    return llvm::createStringError(
        "cannot read " +
        session.cache.getPath(made->objects, cache::EntryKind::Object));
  return PackageRecord::CPart{.archive = archive->getBuffer().str(),
                              .exports = made->exports,
                              .linkerFlags = made->linkerFlags};
}

/// Files are named as on the command line, so a debugger must know from where.
static void setWorkingDirectory(llvm::Module &module) {
  for (llvm::DICompileUnit *unit : module.debug_compile_units())
    unit->replaceOperandWith(0, llvm::DIFile::get(module.getContext(),
                                                  unit->getFilename(),
                                                  getWorkingDirectory()));
}

Expected<std::string> SeparateCompilation::emit(OutputKind kind) {
  // First, or reading the sources would run cgo with the library's flags.
  PackageRecord::CPart c;
  if (package.usesCgo())
    if (Error error = compileC().moveInto(c))
      return error;
  Expected<SourceTexts> texts = readSources(session, package);
  if (!texts)
    return texts.takeError();
  Compilation compilation(session, package.path);
  if (Error error = compilation.translate(frontend, std::move(*texts)))
    return error;
  if (Error error = objects.build(library, builder, getImports(package)))
    return error;
  if (Error error = compilation.optimize(
          [this,
           readSummary = builder.getSummariesFor(package)](StringRef path) {
            uses.emplace(path, true);
            return readSummary(path);
          }))
    return error;

  std::optional<PackageRecord> record;
  if (kind == OutputKind::Object || kind == OutputKind::Assembly)
    record = makeRecord(package.isCommand() ? "" : compilation.exportSummary(),
                        std::move(c));
  return compilation.emit(kind, [&](llvm::Module &module) {
    if (session.options.codegen.debugInfo)
      setWorkingDirectory(module);
    if (record)
      embedRecord(module, std::move(*record));
  });
}

} // namespace gomlir::driver
