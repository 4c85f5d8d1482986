#include "lib/Load/Load.h"

#include "lib/Load/Rehearsal.h"
#include "lib/Load/TestVariants.h"
#include "lib/Support/Files.h"
#include "lib/Syntax/Parse.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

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

/// Whether a go.mod or go.work has a say in what the go command does here.
static bool isInModule(const Environment &env) {
  if (std::string work = env.get("GOWORK"); !work.empty() && work != "off")
    return true;
  std::string here = getWorkingDirectory();
  for (StringRef folder = here; !folder.empty();
       folder = llvm::sys::path::parent_path(folder))
    for (StringRef name : {"go.mod", "go.work"})
      if (llvm::sys::fs::exists(joinPath(folder, name)))
        return true;
  return false;
}

Expected<const Listing *> Loader::getStandardListing() {
  if (standard)
    return &*standard;
  bool mayBeOtherRelease = isInModule(env);
  if (!options.cache || !options.overlay.path.empty() ||
      (mayBeOtherRelease && graph.goroot.empty()))
    return nullptr;
  Expected<Listing> listing = Listing::queryStandard(
      env, *options.cache, getGoFlags(), mayBeOtherRelease ? graph.goroot : "");
  if (!listing)
    return listing.takeError();
  return &standard.emplace(std::move(*listing));
}

Expected<bool> Loader::tryLoadScript(ArrayRef<std::string> files) {
  if (files.size() != 1 || !StringRef(files[0]).ends_with(".go") ||
      StringRef(files[0]).ends_with("_test.go") ||
      !llvm::isAlnum(llvm::sys::path::filename(files[0]).front()) ||
      !llvm::sys::fs::is_regular_file(files[0]) || isInModule(env) ||
      env.get("GO111MODULE") == "off" || !options.goFlags.empty())
    return false;
  Expected<const Listing *> listing = getStandardListing();
  if (!listing)
    return listing.takeError();
  if (!*listing)
    return false;

  SourceManager sources;
  syntax::AstContext context;
  DiagnosticEngine diags(sources);
  Expected<SourceFile &> source = sources.addFile(files[0]);
  if (!source)
    return source.takeError();
  const syntax::File *file = syntax::parseFile(*source, context, diags,
                                               syntax::ParseMode::ImportsOnly);
  auto isPublic = [&](const syntax::ImportDecl *import) {
    return (*listing)->contains(import->path) && import->path != "embed" &&
           !import->path.contains("internal") &&
           !import->path.starts_with("vendor/");
  };
  if (diags.hasErrors() || file->packageName->name != "main" ||
      source->getText().contains("//go:debug") ||
      !llvm::all_of(file->imports, isPublic))
    return false;

  Package &package = graph.getOrCreate("command-line-arguments");
  package.path = package.name = "main";
  package.files = {getAbsolutePath(files[0])};
  package.folder = llvm::sys::path::parent_path(package.files[0]);
  package.isRoot = true;
  graph.roots.push_back(&package);
  addImport(package, "runtime", "runtime");
  for (const syntax::ImportDecl *import : file->imports)
    addImport(package, import->path, import->path);
  return true;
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
  if (graph.goroot.empty() && isInModule(env))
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

Error Loader::loadVersion(StringRef verb, ArrayRef<std::string> patterns) {
  std::vector<std::string> arguments = getGoFlags();
  llvm::append_range(arguments, patterns);
  auto programs = rehearse(env, verb, arguments);
  if (!programs)
    return programs.takeError();
  if (programs->empty())
    return Error::success();

  Expected<std::string> path = moduleFolder.getPathFor("go.mod");
  if (!path)
    return path.takeError();
  env.useModule(llvm::sys::path::parent_path(*path));
  if (Error error = writeModuleFor(env, programs->front(), *path))
    return error;
  options.goFlags.emplace_back("-mod=mod");
  std::vector<std::string> paths;
  for (const RehearsedProgram &program : *programs)
    paths.push_back(program.importPath);
  return loadPatterns(paths);
}

Error Loader::stampPrograms(ArrayRef<std::string> patterns, StringRef mode,
                            bool withTests) {
  auto isLocalProgram = [](const Package *root) {
    return root->isCommand() && !root->module.path.empty() &&
           root->module.version.empty();
  };
  if (mode == "false" || llvm::none_of(graph.roots, isLocalProgram) ||
      !isUnderVersionControl(getWorkingDirectory()))
    return Error::success();

  std::vector<std::string> arguments = getGoFlags();
  llvm::append_values(arguments, "-buildvcs=" + mode.str(), "-o=/dev/null");
  if (withTests)
    llvm::append_values(arguments, "-c", "-vet=off");
  llvm::append_range(arguments, patterns);
  auto programs = rehearse(env, withTests ? "test" : "build", arguments);
  if (!programs)
    return programs.takeError();
  for (RehearsedProgram &program : *programs) {
    // The tests of a command have its build information.
    std::string id = program.importPath;
    if (withTests && !StringRef(id).ends_with(".test"))
      id += ".test";
    if (graph.find(id))
      graph.getOrCreate(id).stamp = std::move(program.stamp);
  }
  return Error::success();
}

static std::vector<std::string> listFilesBelow(StringRef folder) {
  std::vector<std::string> files;
  std::error_code code;
  for (llvm::sys::fs::recursive_directory_iterator
           entry(folder, code, /*follow_symlinks=*/false),
       end;
       !code && entry != end; entry.increment(code))
    if (entry->type() == llvm::sys::fs::file_type::regular_file)
      files.push_back(
          StringRef(entry->path()).drop_front(folder.size()).ltrim('/').str());
  llvm::sort(files);
  return files;
}

Error Loader::listCgoFiles(Package &package) {
  std::vector<std::string> arguments = getGoFlags();
  for (std::string &file : package.files)
    arguments.push_back(file = getAbsolutePath(file));
  Expected<Listing> listing = Listing::query(env, arguments);
  if (!listing)
    return listing.takeError();
  Expected<ListedPackage> listed = listing->decode(package.id);
  if (!listed)
    return listed.takeError();
  if (!listed->package.usesCgo())
    return llvm::createStringError(listed->package.error);
  package.cgo = std::move(listed->package.cgo);
  package.cgo.goroot = graph.goroot;
  package.cgo.read = options.readCgoFile;
  llvm::erase_if(package.files, [&](StringRef file) {
    return llvm::is_contained(package.cgo.goFiles, file);
  });
  package.addCgoFiles();
  return Error::success();
}

Expected<const Package &> Loader::loadFiles(ArrayRef<std::string> files,
                                            StringRef path) {
  Package &package = graph.getOrCreate("command-line-arguments");
  package.path = package.id;
  package.files = files;
  package.isRoot = true;
  graph.roots.push_back(&package);
  if (Error error = scanFiles(package, {}))
    return error;
  if (Error error = loadMissing())
    return error;
  package.folder = llvm::sys::path::parent_path(getAbsolutePath(files.front()));
  if (package.cgo.read)
    if (Error error = listCgoFiles(package))
      return error;
  if (package.imports.contains("embed"))
    package.embedFiles = listFilesBelow(package.folder);

  // The name will not do for a package that uses its own namesake.
  if (!path.empty() && package.name != "main")
    package.path = path;
  else if (!package.name.empty() && package.name != "unsafe" &&
           !graph.find(package.name))
    package.path = package.name;
  return package;
}

Expected<const Package &> Loader::loadCommand(ArrayRef<std::string> importIds) {
  Package &package = graph.getOrCreate("command-line-arguments");
  package.path = package.name = "main";
  package.isRoot = true;
  graph.roots.push_back(&package);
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
