#include "lib/Driver/PassFlags.h"

#include "lib/Cache/Digest.h"
#include "lib/Support/Files.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace gomlir::driver {

/// Removes `STAGE:` from the front of the text, if it is there.
static Stage consumeStage(StringRef &text) {
  auto [name, rest] = text.split(':');
  std::optional<Stage> stage = parseStage(name);
  if (!stage || rest.empty())
    return Stage::Go;
  text = rest;
  return *stage;
}

void PassFlags::identify(StringRef kind, StringRef contents) {
  identity = cache::toHex(
      cache::Hasher().add(identity).add(kind).add(contents).finish());
}

Error PassFlags::loadPlugin(StringRef path) {
  auto library = readFile(path);
  if (!library)
    return library.takeError();
  identify("plugin", (*library)->getBuffer());
  return loadPassPlugin(path);
}

Error PassFlags::add(Stage stage, StringRef pipeline) {
  Expected<std::string> description = custom.add(stage, pipeline);
  if (!description)
    return description.takeError();
  identify(llvm::utostr(llvm::to_underlying(stage)), *description);
  return Error::success();
}

Error PassFlags::disable(StringRef list) {
  identify("disable", list);
  for (StringRef pass : llvm::split(list, ','))
    if (Error error = custom.disable(pass))
      return error;
  return Error::success();
}

void PassFlags::addTo(FlagSet &flags) {
  flags.add("load-pass-plugin FILE", "load passes, for the flags that follow",
            [this](StringRef path) { return loadPlugin(path); });
  flags.add("pass [STAGE:]PASSES", "run passes at a stage; the default is go",
            [this](StringRef text) {
              Stage stage = consumeStage(text);
              return add(stage, text);
            });
  flags.add("pdll [STAGE:]FILE", "apply a file of rewrites at a stage",
            [this](StringRef text) {
              Stage stage = consumeStage(text);
              return add(stage, "go-apply-pdll{file=\"" +
                                    getAbsolutePath(text) + "\"}");
            });
  flags.add("disable-pass LIST", "switch optional passes off",
            [this](StringRef list) { return disable(list); });
  flags.add("pass-packages LIST", "the packages that those flags are for",
            [this](StringRef list) {
              patterns.clear();
              for (StringRef pattern : llvm::split(list, ','))
                patterns.push_back(pattern.str());
              return Error::success();
            });
  flags.add("mlir-timing", "print the time of each step and pass",
            printsTiming);
  flags.add("crash-reproducer DIR", "if a pass fails, write its input here",
            [this](StringRef folder) {
              reproducerFolder = getAbsolutePath(folder);
              return llvm::errorCodeToError(
                  llvm::sys::fs::create_directories(folder));
            });
}

bool matchesPattern(StringRef pattern, const load::Package &package) {
  if (pattern == "all" || pattern == package.path)
    return true;
  if (pattern == "std")
    return package.isStandard;
  StringRef path = package.getImportPath();
  const bool hasChildren = pattern.consume_back("/...");
  llvm::SmallString<128> folder;
  if (pattern.starts_with(".") && !llvm::sys::fs::real_path(pattern, folder)) {
    pattern = folder;
    path = package.folder;
  }
  if (!hasChildren)
    return path == pattern;
  return path.consume_front(pattern) && (path.empty() || path.front() == '/');
}

bool PassFlags::selects(const load::Package &package) const {
  if (patterns.empty())
    return package.isRoot || !package.isStandard;
  return llvm::any_of(patterns, [&](StringRef pattern) {
    return matchesPattern(pattern, package);
  });
}

} // namespace gomlir::driver
