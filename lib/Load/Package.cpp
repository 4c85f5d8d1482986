#include "lib/Load/Package.h"

#include "lib/Support/Error.h"
#include "lib/Support/Files.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

#include <set>

using llvm::ArrayRef;
using llvm::StringRef;

namespace gomlir::load {

bool isCxxFile(llvm::StringRef path) {
  return path.ends_with(".cc") || path.ends_with(".cpp") ||
         path.ends_with(".cxx");
}

void Package::addCgoFiles() {
  files.push_back(joinPath(folder, CgoSources::typesFile));
  llvm::append_range(files, cgo.goFiles);
}

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
Package::read(StringRef file) const {
  if (usesCgo()) {
    auto types = llvm::find(files, joinPath(folder, CgoSources::typesFile));
    if (auto found = std::find(types, files.end(), file);
        found != files.end() && found - types <= std::ssize(cgo.goFiles)) {
      llvm::Expected<llvm::StringRef> text = cgo.read(*this, found - types);
      if (!text)
        return text.takeError();
      return llvm::MemoryBuffer::getMemBufferCopy(*text, file);
    }
  }
  auto replacement = replacements.find(file);
  if (replacement == replacements.end())
    return readFile(file);
  auto text = readFile(replacement->second);
  if (!text)
    return text.takeError();
  return llvm::MemoryBuffer::getMemBufferCopy((*text)->getBuffer(), file);
}

Package &PackageGraph::getOrCreate(StringRef id) {
  auto [entry, isNew] = packages.try_emplace(id);
  if (isNew)
    entry->second.id = id;
  return entry->second;
}

const Package *PackageGraph::find(StringRef id) const {
  auto entry = packages.find(id);
  return entry == packages.end() ? nullptr : &entry->second;
}

static void visit(const Package *package, llvm::DenseSet<const Package *> &seen,
                  std::vector<const Package *> &order) {
  if (!seen.insert(package).second)
    return;
  for (const Package *import : llvm::make_second_range(package->imports))
    visit(import, seen, order);
  order.push_back(package);
}

std::vector<const Package *> getClosure(ArrayRef<const Package *> roots) {
  llvm::DenseSet<const Package *> seen;
  std::vector<const Package *> order;
  for (const Package *root : roots)
    visit(root, seen, order);
  return order;
}

std::vector<const Package *> getInitOrder(const Package &main) {
  llvm::SetVector<const Package *, std::vector<const Package *>> order;
  auto isReady = [&](const Package *package) {
    return llvm::all_of(
        llvm::make_second_range(package->imports),
        [&](const Package *import) { return order.contains(import); });
  };

  for (const Package *root : {main.imports.at("runtime"), &main}) {
    std::vector<const Package *> waiting = getClosure(root);
    llvm::sort(waiting, [](const Package *a, const Package *b) {
      return a->path < b->path;
    });
    while (!waiting.empty()) {
      auto next = llvm::find_if(waiting, isReady);
      order.insert(*next);
      waiting.erase(next);
    }
  }
  return order.takeVector();
}

llvm::Error checkLoadErrors(ArrayRef<const Package *> packages) {
  llvm::Error errors = llvm::Error::success();
  std::set<std::pair<StringRef, StringRef>> seen;
  for (const Package *package : packages) {
    if (package->error.empty() ||
        !seen.emplace(package->errorPlace, package->error).second)
      continue;
    errors = llvm::joinErrors(
        std::move(errors),
        package->errorPlace.empty()
            ? llvm::createStringError(package->error)
            : llvm::make_error<FormattedError>(package->errorPlace + ": " +
                                               package->error));
  }
  if (errors)
    return errors;

  // `go list` knows nothing of the packages that are not its own.
  llvm::DenseSet<const Package *> earlier;
  for (const Package *package : packages) {
    for (const Package *import : llvm::make_second_range(package->imports))
      if (!earlier.contains(import))
        return llvm::createStringError("import cycle not allowed: " +
                                       package->id + " imports " + import->id);
    earlier.insert(package);
  }
  return llvm::Error::success();
}

} // namespace gomlir::load
