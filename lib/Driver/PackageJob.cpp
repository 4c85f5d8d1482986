#include "lib/Driver/PackageJob.h"

#include "lib/Support/Files.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <map>

using gomlir::cache::Digest;
using gomlir::cache::EntryKind;
using gomlir::cache::Hasher;
using llvm::Error;
using llvm::Expected;
using llvm::MemoryBuffer;
using llvm::StringRef;

namespace gomlir::driver {

std::string getSourceName(const Session &session, const load::Package &package,
                          StringRef file) {
  // The go command keeps the main file of a test in its own cache.
  if (package.isTestMain())
    return "_testmain.go";
  // Our own files are named alike wherever gomlir is installed.
  if (!session.options.trimPaths &&
      !file.starts_with(session.env.getLibraryFolder()))
    return session.getCompilerFlags(package).rewritePath(file);
  std::string folder = package.getImportPath().str();
  const load::Module &module = package.module;
  if (!module.version.empty() && StringRef(folder).starts_with(module.path))
    folder.insert(module.path.size(), "@" + module.version);
  return joinPath(folder, llvm::sys::path::filename(file));
}

Expected<SourceTexts> readSources(const Session &session,
                                  const load::Package &package) {
  Expected<SourceTexts> texts = gomlir::readSources(package);
  if (texts)
    for (auto [text, file] : llvm::zip_equal(*texts, package.files))
      if (std::string name = getSourceName(session, package, file);
          name != file)
        text = MemoryBuffer::getMemBufferCopy(text->getBuffer(), name);
  return texts;
}

FrontendOptions getFrontendOptions(const Session &session,
                                   const load::Package &package) {
  return {.stringValues =
              session.options.linkerFlags.stringValues.lookup(package.path)};
}

/// All that a compilation can learn of the package from the package graph.
Digest PackageJob::describePackage() const {
  Hasher hasher;
  auto addIdentity = [&](const load::Package &subject) {
    hasher.add(subject.path).add(subject.name).add(subject.goVersion);
  };
  addIdentity(package);
  hasher.add(package.isStandard).add(package.files.size());
  for (StringRef file : package.files)
    hasher.add(getSourceName(session, package, file));
  for (const auto &[written, import] : package.imports) {
    hasher.add(written);
    addIdentity(*import);
  }
  return hasher.finish();
}

Expected<Digest> PackageJob::hashInputs(const SourceTexts &texts) const {
  Hasher hasher = session.startKey(session.getCodeGenOptions(package));
  hasher.add(describePackage());
  hasher.add(session.options.passes.getIdentity(package));
  hasher.add(session.guidance->getIdentity(package));
  if (session.reordersFloatsIn(package))
    hasher.add("-Ofast");
  for (const std::unique_ptr<MemoryBuffer> &text : texts)
    hasher.add(text->getBuffer());

  for (const std::vector<std::string> *names :
       {&package.embedFiles, &package.assemblyFiles, &package.headerFiles}) {
    hasher.add(names->size());
    for (StringRef name : *names) {
      auto file = readFile(joinPath(package.folder, name));
      if (!file)
        return file.takeError();
      name.consume_front(package.folder);
      hasher.add(name).add((*file)->getBuffer());
    }
  }

  std::map<std::string, std::string> values;
  for (const auto &[name, value] :
       session.options.linkerFlags.stringValues.lookup(package.path))
    values.emplace(name, value);
  for (const auto &[name, value] : values)
    hasher.add(name).add(value);
  return hasher.finish();
}

Digest PackageJob::getResultKey(StringRef manifest) const {
  Hasher hasher;
  hasher.add(inputKey);
  for (StringRef line : llvm::split(manifest, '\n')) {
    hasher.add(line);
    if (const BuiltPackage *import = imports.lookup(line.substr(1)))
      hasher.add(static_cast<Part>(line.front()) == Part::Summary
                     ? import->exports.summaryDigest
                     : import->exports.interfaceDigest);
  }
  return hasher.finish();
}

bool PackageJob::findInCache() {
  if (session.options.ignoreCache || session.getCompilerFlags(package).explains)
    return false;
  auto manifest = session.cache.get(inputKey, EntryKind::Manifest);
  if (!manifest)
    return false;
  Digest key = getResultKey(manifest->getBuffer());
  auto reference = session.cache.get(key, EntryKind::Reference);
  if (!reference || reference->getBufferSize() != result.key.size())
    return false;
  llvm::copy(reference->getBuffer(), result.key.begin());
  result.buffer = session.cache.get(key, EntryKind::ExportData);
  if (!result.buffer || !session.cache.contains(result.key, EntryKind::Object))
    return false;
  auto exports = cache::ExportData::decode(result.buffer->getBuffer());
  if (exports)
    result.exports = std::move(*exports);
  return exports.has_value();
}

const BuiltPackage *PackageJob::use(Part part, StringRef path) {
  uses.insert(static_cast<char>(part) + path.str());
  return imports.lookup(path);
}

SourceTexts PackageJob::readInterfaces(const load::Package &import) {
  SourceTexts texts;
  const BuiltPackage *built = use(Part::Interface, import.path);
  for (auto [text, file] :
       llvm::zip_equal(built->exports.interfaces, import.files))
    texts.push_back(
        MemoryBuffer::getMemBuffer(text, getSourceName(session, import, file)));
  return texts;
}

void PackageJob::setExports(StringRef summary,
                            llvm::ArrayRef<std::string> interfaces) {
  Hasher hasher;
  hasher.add(describePackage());
  for (StringRef text : interfaces)
    hasher.add(text);
  cache::ExportData exports{
      .summaryDigest = Hasher().add(summary).finish(),
      .interfaceDigest = hasher.finish(),
      .summary = summary,
      .interfaces = {interfaces.begin(), interfaces.end()}};
  result.buffer = MemoryBuffer::getMemBufferCopy(exports.encode());
  result.exports = *cache::ExportData::decode(result.buffer->getBuffer());
}

Error PackageJob::compile(SourceTexts texts, const Observer &observer) {
  Compilation compilation(session, package);
  std::vector<std::string> interfaces;
  {
    Frontend frontend(
        package, getFrontendOptions(session, package),
        [&](const load::Package &import) { return readInterfaces(import); });
    if (Error error = compilation.translate(frontend, std::move(texts)))
      return error;
    interfaces = frontend.extractInterfaces();
  }
  if (Error error = compilation.optimize([&](StringRef path) {
        const BuiltPackage *import = use(Part::Summary, path);
        return import ? import->exports.summary : StringRef();
      }))
    return error;

  // Nothing imports a command.
  setExports(package.isCommand() ? "" : compilation.exportSummary(),
             interfaces);
  std::string manifest = llvm::join(uses, "\n");
  Digest key = getResultKey(manifest);
  observer.onExported();

  if (Error error = compilation.emitToCache().moveInto(result.key))
    return error;
  // A warning is to be repeated until its cause is gone.
  const bool hasWarnings = compilation.hasWarnings();
  result.messages = compilation.takeMessages();
  if (hasWarnings)
    return Error::success();
  const cache::Cache &cache = session.cache;
  if (Error error = cache.put(key, EntryKind::Reference,
                              llvm::toStringRef(llvm::ArrayRef(result.key))))
    return error;
  if (Error error =
          cache.put(key, EntryKind::ExportData, result.buffer->getBuffer()))
    return error;
  return cache.put(inputKey, EntryKind::Manifest, manifest);
}

Expected<bool> PackageJob::isCached() {
  if (package.usesCgo() &&
      llvm::errorToBool(session.cgo->get(session, package).takeError()))
    return false;
  Expected<SourceTexts> texts = readSources(session, package);
  if (!texts)
    return texts.takeError();
  if (Error error = hashInputs(*texts).moveInto(inputKey))
    return error;
  return findInCache();
}

Error PackageJob::run(const Observer &observer) {
  Expected<SourceTexts> texts = readSources(session, package);
  if (!texts)
    return texts.takeError();
  if (Error error = hashInputs(*texts).moveInto(inputKey))
    return error;

  if (!findInCache()) {
    cache::Cache::Claim claim(session.cache, inputKey);
    // Another build may have done the work while this one waited.
    if (!findInCache()) {
      observer.onCompiling();
      return compile(std::move(*texts), observer);
    }
  }
  observer.onExported();
  return Error::success();
}

} // namespace gomlir::driver
