#include "lib/Driver/Builder.h"

#include "lib/Driver/Crash.h"
#include "lib/Support/Error.h"
#include "lib/Support/Thread.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

using gomlir::load::Package;
using llvm::Error;
using llvm::StringRef;

namespace gomlir::driver {

std::vector<const Package *> getImports(const Package &package) {
  auto imports = llvm::make_second_range(package.imports);
  return {imports.begin(), imports.end()};
}

ImportedPackages Builder::getImported(const Package &importer) const {
  ImportedPackages imported;
  for (const Package *package : load::getClosure(getImports(importer)))
    imported[package->path] = &getResult(*package);
  return imported;
}

SummaryReader Builder::getSummariesFor(const Package &importer) const {
  return [imported = getImported(importer)](StringRef path) {
    const BuiltPackage *package = imported.lookup(path);
    return package ? package->exports.summary : StringRef();
  };
}

/// What `-n` and `-x` print for work that no other program does.
static void printCompilation(const Package &package) {
  llvm::errs() << "# compile " + package.id + ": " +
                      llvm::join(package.files, " ") + "\n";
}

/// An empty name clears the line.
void Builder::showProgress(StringRef package) {
  if (std::exchange(isProgressShown, false))
    llvm::errs() << "\r\033[K";
  if (package.empty())
    return;
  if (session.options.printPackages) {
    llvm::errs() << package << '\n';
  } else if (!session.options.printsCommands &&
             llvm::sys::Process::StandardErrHasColors()) {
    // A line that wrapped could not be cleared.
    constexpr size_t longestName = 60;
    llvm::errs() << llvm::formatv("[{0}/{1}] {2}", finished, planned,
                                  package.take_back(longestName));
    isProgressShown = true;
  }
}

void Builder::plan(Packages packages) {
  finished = planned = 0;
  std::vector<Node *> added;
  for (const Package *package : packages)
    if (auto [entry, isNew] = nodes.try_emplace(package); isNew) {
      entry->second.package = package;
      added.push_back(&entry->second);
    }

  llvm::append_range(unreported, added);

  // Importers come first, so a node's urgency is final when it is reached.
  for (Node *node : llvm::reverse(added)) {
    for (const Package *import : getImports(*node->package)) {
      Node &awaited = nodes.at(import);
      if (awaited.isExported)
        continue;
      awaited.importers.push_back(node);
      awaited.urgency = std::max(awaited.urgency, node->urgency + 1);
      ++node->awaitedImports;
    }
    if (node->awaitedImports == 0)
      ready.emplace(node->urgency, node);
    ++planned;
  }
}

void Builder::release(Node &node) {
  node.isExported = true;
  for (Node *importer : node.importers)
    if (--importer->awaitedImports == 0)
      ready.emplace(importer->urgency, importer);
  changed.notify_all();
}

/// Prints messages in the order of the plan, however the jobs have ended.
void Builder::report(bool isFinal) {
  for (; !unreported.empty() && (isFinal || unreported.front()->isDone);
       unreported.pop_front()) {
    if (const std::string &text = unreported.front()->result.messages;
        !text.empty()) {
      showProgress("");
      llvm::errs() << text;
    }
  }
}

void Builder::process(Node &node) {
  const Package &package = *node.package;
  auto onCompiling = [&] {
    std::scoped_lock lock(mutex);
    showProgress(package.id);
    if (session.options.printsCommands)
      printCompilation(package);
  };
  // Importers need not wait for machine code.
  auto onExported = [&] {
    std::scoped_lock lock(mutex);
    release(node);
  };
  auto obtain = [&]() -> Error {
    auto given = provided.find(&package);
    if (given == provided.end())
      return PackageJob(session, package, getImported(package), node.result)
          .run({onCompiling, onExported});
    node.result = std::move(given->second);
    onExported();
    return Error::success();
  };
  Error error = obtain();

  std::scoped_lock lock(mutex);
  ++finished;
  node.isDone = !error;
  report(/*isFinal=*/false);
  if (!error)
    return;
  showProgress("");
  std::string text =
      "# " + package.id + "\n" + llvm::toString(std::move(error)) + "\n";
  if (onFailure)
    onFailure(package, text);
  else
    llvm::errs() << text;
}

void Builder::work() {
  std::unique_lock lock(mutex);
  while (true) {
    changed.wait(lock, [&] { return !ready.empty() || running == 0; });
    if (ready.empty())
      return;
    Node *node = ready.extract(ready.begin()).mapped();
    ++running;
    lock.unlock();
    process(*node);
    lock.lock();
    if (--running == 0)
      changed.notify_all();
  }
}

Error Builder::rehearse(Packages packages) {
  for (const Package *package : packages) {
    Node &node = nodes[package];
    if (node.isDone)
      continue;
    // What a package that is yet to be compiled will export is not known.
    if (llvm::all_of(getImports(*package), [&](const Package *import) {
          return nodes.at(import).isExported;
        }))
      if (Error error =
              PackageJob(session, *package, getImported(*package), node.result)
                  .isCached()
                  .moveInto(node.isExported))
        return error;
    node.isDone = true;
    if (!node.isExported)
      printCompilation(*package);
  }
  return Error::success();
}

Error Builder::build(Packages roots, FailureHandler handler) {
  onFailure = handler;
  std::vector<const Package *> packages = load::getClosure(roots);
  if (Error error = load::checkLoadErrors(packages))
    return error;
  if (session.options.isDryRun)
    return rehearse(packages);
  addToReproducer(packages);
  plan(packages);

  const unsigned threads =
      std::max(std::min(session.options.codegen.threads, planned), 1U);
  forEachInParallel(threads, threads, [this](size_t) { work(); });
  report(/*isFinal=*/true);
  showProgress("");
  session.cache.trim();

  if (llvm::all_of(packages,
                   [&](const Package *package) { return isBuilt(*package); }))
    return Error::success();
  return llvm::make_error<FormattedError>("");
}

} // namespace gomlir::driver
