#include "lib/Driver/PackageObjects.h"

#include "lib/Support/Files.h"

#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/Archive.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using gomlir::load::Package;
using llvm::Error;
using llvm::Expected;
using llvm::file_magic;
using llvm::MemoryBuffer;
using llvm::StringRef;

namespace gomlir::driver {

template <typename... Args>
static Error fail(const char *format, Args &&...args) {
  return llvm::createStringError(
      llvm::formatv(format, std::forward<Args>(args)...).str());
}

bool PackageObject::isBitcode() const {
  return llvm::identify_magic(contents->getBuffer()) == file_magic::bitcode;
}

cache::Digest PackageObject::getKey(const Session &library) const {
  return library.startObjectKey({})
      .add(library.options.usesLTO)
      .add(contents->getBuffer())
      .finish();
}

Expected<Session> PackageObjects::createLibrarySession() {
  Session library = session;
  BuildOptions &options = library.options;
  options.codegen.optLevel = codegen::Options().optLevel;
  options.codegen.debugInfo = options.describesVariables = false;
  options.favorsSize = options.reordersFloats = false;
  options.passes = {};
  options.compilerFlags.clear();
  if (!objects.empty() || !options.load.includeFolders.empty())
    options.load.loadCompiled = [this](Package &package) {
      return load(package);
    };
  if (Error error = codegen::Target::get(session.env.getArch(),
                                         session.env.getArchLevel())
                        .moveInto(library.target))
    return error;
  return library;
}

Expected<bool> PackageObjects::addObject(std::unique_ptr<MemoryBuffer> file,
                                         bool isNamed) {
  std::string name = file->getBufferIdentifier().str();
  Expected<std::optional<PackageRecord>> read = readRecord(*file);
  if (!read)
    return fail("{0}: {1}", name, llvm::toString(read.takeError()));
  if (!*read)
    return false;
  PackageRecord &record = **read;
  if (record.arch != session.env.getArch())
    return fail("{0}: package {1} was compiled for {2}, but the target is {3}",
                name, record.path, record.arch, session.env.getArch());
  if (record.compilerId != session.compilerId)
    return fail("{0}: package {1} was compiled by another version of gomlir; "
                "compile it again",
                name, record.path);

  PackageObject &known = objects[record.path];
  if (known.isNamed && isNamed &&
      known.contents->getBuffer() != file->getBuffer())
    return fail("package {0} is in both {1} and {2}", record.path,
                known.fileName, name);
  if (known.contents && (known.isNamed || !isNamed))
    return true;
  known = {name, std::move(file), std::move(record), {}, isNamed};
  auto exports = cache::ExportData::decode(known.record.exports);
  if (!exports || exports->interfaces.size() != known.record.files.size())
    return fail("{0}: the object is damaged", name);
  known.exports = std::move(*exports);
  return true;
}

Error PackageObjects::addArchive(const MemoryBuffer &file) {
  StringRef path = file.getBufferIdentifier();
  auto archive = llvm::object::Archive::create(file);
  if (!archive)
    return llvm::createFileError(path, archive.takeError());
  auto addMember = [&](const llvm::object::Archive::Child &member) -> Error {
    Expected<llvm::MemoryBufferRef> bytes = member.getMemoryBufferRef();
    if (!bytes)
      return llvm::createFileError(path, bytes.takeError());
    if (!llvm::is_contained({file_magic::bitcode, file_magic::elf_relocatable},
                            llvm::identify_magic(bytes->getBuffer())))
      return Error::success();
    return addObject(MemoryBuffer::getMemBufferCopy(
                         bytes->getBuffer(),
                         path + "(" + bytes->getBufferIdentifier() + ")"),
                     /*isNamed=*/false)
        .takeError();
  };
  Error error = Error::success();
  for (const llvm::object::Archive::Child &member : (*archive)->children(error))
    if (Error problem = addMember(member))
      return problem;
  return error ? llvm::createFileError(path, std::move(error))
               : Error::success();
}

Expected<bool> PackageObjects::add(std::unique_ptr<MemoryBuffer> file) {
  switch (llvm::identify_magic(file->getBuffer())) {
  case file_magic::archive:
    if (Error error = addArchive(*file))
      return error;
    return false;
  case file_magic::elf_shared_object:
    return false;
  default:
    return addObject(std::move(file), /*isNamed=*/true);
  }
}

Error PackageObjects::addFromFolders(StringRef path) {
  for (StringRef folder : session.options.load.includeFolders) {
    std::string name = joinPath(folder, path.str() + ".o");
    if (!llvm::sys::fs::exists(name))
      continue;
    Expected<std::unique_ptr<MemoryBuffer>> file = readFile(name);
    if (!file)
      return file.takeError();
    Expected<std::optional<PackageRecord>> record = readRecord(**file);
    if (!record)
      return fail("{0}: {1}", name, llvm::toString(record.takeError()));
    if (!*record)
      return fail("{0} is not the object of a Go package", name);
    if ((*record)->path != path)
      return fail("{0} holds package {1}, not {2}; compile it with "
                  "-importpath {2}",
                  name, (*record)->path, path);
    return addObject(std::move(*file), /*isNamed=*/false).takeError();
  }
  if (const PackageObject *importer = importers.lookup(path))
    return fail("{0}: package {1} imports \"{2}\", whose object is missing",
                importer->fileName, importer->record.path, path);
  return Error::success();
}

/// Gives the paths that the package imports.
std::vector<std::string>
PackageObjects::noteImports(const PackageObject &object) {
  std::vector<std::string> paths;
  for (const PackageRecord::Import &import : object.record.imports) {
    paths.push_back(import.path);
    if (import.isObject)
      importers.try_emplace(import.path, &object);
  }
  return paths;
}

std::optional<std::vector<std::string>> PackageObjects::load(Package &package) {
  if (!objects.contains(package.id)) {
    if (Error error = addFromFolders(package.id)) {
      package.error = errors.emplace_back(llvm::toString(std::move(error)));
      return std::vector<std::string>();
    }
  }
  auto found = objects.find(package.id);
  if (found == objects.end())
    return std::nullopt;
  const PackageRecord &record = found->second.record;
  package.path = record.path;
  package.name = record.name;
  package.goVersion = record.goVersion;
  package.files = record.files;
  loaded[&package] = &found->second;
  return noteImports(found->second);
}

Error PackageObjects::takeErrors() {
  Error all = Error::success();
  for (const std::string &text : std::exchange(errors, {}))
    all = llvm::joinErrors(std::move(all), llvm::createStringError(text));
  return all;
}

Expected<const Package &> PackageObjects::loadProgram(load::Loader &loader) {
  auto main = objects.find("main");
  if (main == objects.end())
    return fail("no object holds package main");
  Expected<const Package &> package =
      loader.loadCommand(noteImports(main->second));
  if (!package)
    return package.takeError();
  loaded[&*package] = &main->second;
  if (Error error = takeErrors())
    return error;
  for (const auto &[path, object] : objects)
    if (const Package *namesake = loader.getGraph().find(path);
        object.isNamed && namesake && namesake->isStandard)
      return fail("{0}: {1} is a standard package; compile it with another "
                  "-importpath",
                  object.fileName, path);
  return package;
}

const PackageObject *PackageObjects::find(const Package &package) const {
  auto found = loaded.find(&package);
  return found == loaded.end() ? nullptr : found->second;
}

std::vector<const PackageObject *>
PackageObjects::findAll(Packages roots) const {
  std::vector<const PackageObject *> found;
  for (const Package *package : load::getClosure(roots))
    if (const PackageObject *object = find(*package))
      found.push_back(object);
  return found;
}

Error PackageObjects::checkUses(const PackageObject &object,
                                const Builder &builder,
                                Packages packages) const {
  for (const PackageRecord::Use &use : object.record.uses) {
    const auto *import = llvm::find_if(packages, [&](const Package *package) {
      return package->path == use.path;
    });
    std::string where;
    if (import != packages.end()) {
      const cache::ExportData &now = builder.getResult(**import).exports;
      if (use.digest ==
          (use.isSummary ? now.summaryDigest : now.interfaceDigest))
        continue;
      if (const PackageObject *other = find(**import))
        where = " than " + other->fileName;
    }
    return fail("{0} is stale: package {1} was compiled against another "
                "version of package {2}{3}; compile it again",
                object.fileName, object.record.path, use.path, where);
  }
  return Error::success();
}

Error PackageObjects::build(const Session &library, Builder &builder,
                            Packages roots) const {
  std::vector<const Package *> packages = load::getClosure(roots);
  for (const Package *package : packages)
    if (const PackageObject *object = find(*package))
      builder.provide(*package, {.exports = object->exports,
                                 .key = object->getKey(library)});
  if (Error error = builder.build(roots))
    return error;

  Error stale = Error::success();
  for (const PackageObject *object : findAll(roots))
    stale = llvm::joinErrors(std::move(stale),
                             checkUses(*object, builder, packages));
  return stale;
}

} // namespace gomlir::driver
