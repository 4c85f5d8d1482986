#include "lib/Load/Load.h"

#include "lib/Load/TestVariants.h"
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

Package &Loader::addUnlistedRoot() {
  Package &package = graph.getOrCreate("command-line-arguments");
  package.isRoot = true;
  graph.roots.push_back(&package);
  return package;
}

void Loader::addImport(Package &package, StringRef path, StringRef id) {
  if (path == "unsafe")
    return;
  if (path == "C" && env.usesCgo()) {
    package.cgo.read = options.readCgoFile;
    for (StringRef implied : {"runtime/cgo", "syscall"})
      if (!package.imports.contains(implied))
        addImport(package, implied, implied);
    return;
  }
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
    auto text = package.read(path);
    if (!text)
      return text.takeError();
    const syntax::File *file =
        syntax::parseFile(sources.addBuffer(path, std::move(*text)), context,
                          ignored, syntax::ParseMode::ImportsOnly);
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

Error Loader::add(const Listing &listing, StringRef id, bool mayBeRoot) {
  Expected<ListedPackage> listed = listing.decode(id);
  if (!listed)
    return listed.takeError();
  Package &package = graph.getOrCreate(listed->package.id);
  if (mayBeRoot && listed->isRoot && id != "unsafe") {
    graph.roots.push_back(&package);
    package.isRoot = true;
  }
  listed->package.isRoot = package.isRoot;
  if (isLoaded(package))
    return Error::success();
  package = std::move(listed->package);
  options.overlay.apply(package);
  if (package.isCommand())
    addImport(package, "runtime", "runtime");

  if (package.isStandard && package.error.empty() && !listed->root.empty()) {
    if (!selection)
      if (Error error = readGoVersion(listed->root))
        return error;
    if (selection && selection->apply(package))
      return scanFiles(package, listed->importIds);
  }
  package.cgo.goroot = graph.goroot;
  for (const auto &[path, importId] : listed->importIds)
    addImport(package, path, importId);
  return Error::success();
}

std::vector<std::string> Loader::getGoFlags() const {
  std::vector<std::string> flags = options.goFlags;
  if (!options.overlay.path.empty())
    flags.push_back("-overlay=" + options.overlay.path);
  std::string &tags = flags.emplace_back("-tags=gomlir");
  for (const std::string &tag : options.tags)
    tags += "," + tag;
  return flags;
}

Error Loader::list(ArrayRef<std::string> patterns, bool areRoots,
                   bool withTests) {
  std::vector<std::string> arguments = getGoFlags();
  if (withTests)
    arguments.emplace_back("-test");
  arguments.emplace_back("--");
  llvm::append_range(arguments, patterns);

  Expected<Listing> listing = Listing::query(env, arguments);
  if (!listing)
    return listing.takeError();
  for (StringRef id : listing->getIds())
    if (Error error = add(*listing, id, areRoots))
      return error;
  return Error::success();
}

Expected<const Listing *> Loader::getStandardListing() {
  if (standard)
    return &*standard;
  bool mayBeOtherRelease = env.isInModule();
  if (!options.cache || !options.overlay.path.empty() ||
      (mayBeOtherRelease && graph.goroot.empty()))
    return nullptr;
  Expected<Listing> listing = Listing::queryStandard(
      env, *options.cache, getGoFlags(), mayBeOtherRelease ? graph.goroot : "");
  if (!listing)
    return listing.takeError();
  return &standard.emplace(std::move(*listing));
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

Expected<bool> Loader::tryLoadCompiled(Package &package) {
  if (!options.loadCompiled)
    return false;
  // Within a module, only the go command knows which release is in use.
  if (graph.goroot.empty() && env.isInModule())
    if (Error error = list({"unsafe"}, /*areRoots=*/false))
      return error;
  Expected<const Listing *> listing = getStandardListing();
  if (!listing)
    return listing.takeError();
  if (*listing && (*listing)->contains(package.id))
    return false;
  std::optional<std::vector<std::string>> imports =
      options.loadCompiled(package);
  for (StringRef path : imports.value_or(std::vector<std::string>()))
    addImport(package, path, path);
  return imports.has_value();
}

Error Loader::loadMissing() {
  while (!wanted.empty()) {
    llvm::SetVector<Package *> unlisted;
    for (; !wanted.empty(); wanted.pop_front()) {
      Package &package = *wanted.front();
      if (isLoaded(package))
        continue;
      if (package.id == "C") {
        package.error = "import \"C\" needs cgo, which is not enabled";
        continue;
      }
      Expected<bool> isCompiled = tryLoadCompiled(package);
      if (!isCompiled)
        return isCompiled.takeError();
      if (*isCompiled)
        continue;
      package.files = findIncludedFiles(package.id);
      if (!package.files.empty()) {
        package.path = package.id;
        if (Error error = scanFiles(package, {}))
          return error;
        continue;
      }
      Expected<const Listing *> listing = getStandardListing();
      if (!listing)
        return listing.takeError();
      if (*listing && (*listing)->contains(package.id)) {
        if (Error error = add(**listing, package.id, /*mayBeRoot=*/false))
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
        !options.overlay.contains(pattern) &&
        !pattern.split('/').first.drop_back(3).contains('.'))
      return readFile(pattern).takeError();
  Expected<bool> isScript = withTests ? false : tryLoadScript(patterns);
  if (!isScript)
    return isScript.takeError();
  if (!*isScript)
    if (Error error = list(patterns, /*areRoots=*/true, withTests))
      return error;
  if (Error error = loadMissing())
    return error;
  if (withTests)
    completeTestVariants(graph);
  return Error::success();
}

Expected<const Package &> Loader::loadCommand(ArrayRef<std::string> importIds) {
  Package &package = addUnlistedRoot();
  package.path = package.name = "main";
  for (StringRef id : importIds)
    addImport(package, id, id);
  if (Error error = addRuntime(package))
    return error;
  return package;
}

Error Loader::addRuntime(const Package &main) {
  addImport(graph.getOrCreate(main.id), "runtime", "runtime");
  return loadMissing();
}

} // namespace gomlir::load
