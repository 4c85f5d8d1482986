// Packages that are given as files, which the go command has not listed.

#include "lib/Load/Load.h"
#include "lib/Syntax/Parse.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace gomlir::load {

Expected<bool> Loader::tryLoadScript(ArrayRef<std::string> files) {
  if (files.size() != 1 || !StringRef(files[0]).ends_with(".go") ||
      StringRef(files[0]).ends_with("_test.go") ||
      !llvm::isAlnum(llvm::sys::path::filename(files[0]).front()) ||
      !llvm::sys::fs::is_regular_file(files[0]) || env.isInModule() ||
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

  Package &package = addUnlistedRoot();
  package.path = package.name = "main";
  package.files = {getAbsolutePath(files[0])};
  package.folder = llvm::sys::path::parent_path(package.files[0]);
  addImport(package, "runtime", "runtime");
  for (const syntax::ImportDecl *import : file->imports)
    addImport(package, import->path, import->path);
  return true;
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
  Package &package = addUnlistedRoot();
  package.path = package.id;
  package.files = files;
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

} // namespace gomlir::load
