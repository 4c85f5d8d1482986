#include "lib/Load/Load.h"

#include "lib/Support/Files.h"
#include "lib/Syntax/Parse.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace gomlir::load {

/// The first two select portable Go in place of assembly.
static constexpr StringRef ownTags = "purego,math_big_pure_go,gomlir";

static bool isLoaded(const Package &package) {
  return !package.path.empty() || !package.error.empty();
}

/// Whether `go list` would take `path` for the name of one package.
static bool isPlainImportPath(StringRef path) {
  auto isPlain = [](char c) {
    return llvm::isAlnum(c) || StringRef("-._~+/").contains(c);
  };
  return !path.empty() && !StringRef("-./").contains(path.front()) &&
         llvm::all_of(path, isPlain) && !path.contains("...") &&
         !llvm::is_contained({"all", "cmd", "std", "tool", "work", "main"},
                             path);
}

Error Loader::readGoVersion(StringRef goroot) {
  auto file = readFile(joinPath(goroot, "VERSION"));
  if (!file)
    return file.takeError();
  graph.goroot = goroot;
  graph.goVersion = (*file)->getBuffer().split('\n').first;
  if (Error error = checkGoVersion(graph.goVersion))
    return error;
  return Selection::read(env).moveInto(selection);
}

void Loader::addImport(Package &package, StringRef path, StringRef id) {
  if (path == "unsafe")
    return;
  Package &import = graph.getOrCreate(id);
  package.imports[path.str()] = &import;
  if (!isLoaded(import))
    wanted.push_back(&import);
}

Error Loader::scanFiles(Package &package,
                        const std::map<std::string, std::string> &importIds) {
  SourceManager sources;
  syntax::AstContext context;
  // Compiling the package reports these.
  DiagnosticEngine ignored(sources);
  for (StringRef path : package.files) {
    Expected<SourceFile &> source = sources.addFile(path);
    if (!source)
      return source.takeError();
    const syntax::File *file = syntax::parseFile(
        *source, context, ignored, syntax::ParseMode::ImportsOnly);
    if (!file)
      continue;
    if (package.name.empty())
      package.name = file->packageName->name.str();
    for (const syntax::ImportDecl *import : file->imports) {
      auto known = importIds.find(import->path.str());
      addImport(package, import->path,
                known == importIds.end() ? import->path : known->second);
    }
  }
  return Error::success();
}

Error Loader::add(ListedPackage listed) {
  Package &package = graph.getOrCreate(listed.package.id);
  if (isLoaded(package))
    return Error::success();
  package = std::move(listed.package);

  if (package.isStandard && package.error.empty() && !listed.root.empty()) {
    if (!selection)
      if (Error error = readGoVersion(listed.root))
        return error;
    if (selection && selection->apply(package))
      return scanFiles(package, listed.importIds);
  }
  for (const auto &[path, id] : listed.importIds)
    addImport(package, path, id);
  return Error::success();
}

Error Loader::list(ArrayRef<std::string> patterns, bool areRoots,
                   bool withTests) {
  std::string tags = "-tags=" + ownTags.str();
  for (const std::string &tag : options.tags)
    tags += "," + tag;
  std::vector<std::string> arguments = options.goFlags;
  arguments.push_back(tags);
  if (withTests)
    arguments.emplace_back("-test");
  arguments.emplace_back("--");
  llvm::append_range(arguments, patterns);

  Expected<std::vector<ListedPackage>> listing = runGoList(env, arguments);
  if (!listing)
    return listing.takeError();
  for (ListedPackage &listed : *listing) {
    if (areRoots && listed.isRoot && listed.package.id != "unsafe")
      graph.roots.push_back(&graph.getOrCreate(listed.package.id));
    if (Error error = add(std::move(listed)))
      return error;
  }
  return Error::success();
}

std::vector<std::string> Loader::findIncludedFiles(StringRef path) const {
  std::vector<std::string> files;
  for (StringRef include : options.includeFolders) {
    std::string folder = joinPath(include, path);
    for (StringRef name : listFolder(folder))
      if (name.ends_with(".go") && !name.ends_with("_test.go"))
        files.push_back(joinPath(folder, name));
    if (!files.empty())
      break;
  }
  return files;
}

Error Loader::loadMissing() {
  while (!wanted.empty()) {
    llvm::SetVector<Package *> unlisted;
    for (; !wanted.empty(); wanted.pop_front()) {
      Package &package = *wanted.front();
      if (isLoaded(package))
        continue;
      package.files = findIncludedFiles(package.id);
      if (!package.files.empty()) {
        package.path = package.id;
        if (Error error = scanFiles(package, {}))
          return error;
      } else if (isPlainImportPath(package.id)) {
        unlisted.insert(&package);
      } else {
        package.error = "invalid import path";
      }
    }
    if (unlisted.empty())
      break;

    std::vector<std::string> paths;
    for (const Package *package : unlisted)
      paths.push_back(package->id);
    if (Error error = list(paths, /*areRoots=*/false))
      return error;
    for (Package *package : unlisted)
      if (!isLoaded(*package))
        package->error = "cannot find package " + package->id;
  }
  return Error::success();
}

Error Loader::loadPatterns(ArrayRef<std::string> patterns, bool withTests) {
  for (StringRef pattern : patterns)
    if (pattern.ends_with(".go") && !llvm::sys::fs::exists(pattern) &&
        !pattern.split('/').first.drop_back(3).contains('.'))
      return readFile(pattern).takeError();
  if (Error error = list(patterns, /*areRoots=*/true, withTests))
    return error;
  return loadMissing();
}

Expected<const Package &> Loader::loadFiles(ArrayRef<std::string> files,
                                            StringRef path) {
  Package &package = graph.getOrCreate("command-line-arguments");
  package.path = package.id;
  package.files = files;
  graph.roots.push_back(&package);
  if (Error error = scanFiles(package, {}))
    return error;
  if (Error error = loadMissing())
    return error;

  // The name will not do for a package that uses its own namesake.
  if (!path.empty())
    package.path = path;
  else if (!package.name.empty() && package.name != "unsafe" &&
           !graph.find(package.name))
    package.path = package.name;
  return package;
}

Expected<const Package &> Loader::loadCommand(ArrayRef<std::string> importIds) {
  Package &package = graph.getOrCreate("command-line-arguments");
  package.path = package.name = "main";
  graph.roots.push_back(&package);
  for (StringRef id : importIds)
    addImport(package, id, id);
  wanted.push_back(&graph.getOrCreate("runtime"));
  if (Error error = loadMissing())
    return error;
  return package;
}

Expected<const Package &> Loader::loadRuntime() {
  Package &runtime = graph.getOrCreate("runtime");
  wanted.push_back(&runtime);
  if (Error error = loadMissing())
    return error;
  return runtime;
}

} // namespace gomlir::load
