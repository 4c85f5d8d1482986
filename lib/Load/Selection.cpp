#include "lib/Load/Selection.h"

#include "lib/Support/Files.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/Path.h"

#include <optional>

using llvm::StringRef;

namespace gomlir::load {

llvm::Expected<Selection> Selection::read(const Environment &env) {
  Selection selection;
  selection.arch = env.getArch();
  selection.folder = joinPath(env.getLibraryFolder(), "go");
  std::string path = joinPath(selection.folder, "selection.txt");
  if (llvm::Error error = readFile(path).moveInto(selection.text))
    return error;
  for (llvm::line_iterator line(*selection.text, /*SkipBlanks=*/true, '#');
       !line.is_at_end(); ++line)
    if (llvm::Error error = selection.parseLine(*line))
      return llvm::createFileError(path, line.line_number(), std::move(error));
  return selection;
}

// [ARCH,...] IMPORTPATH keep|drop|only FILE...
llvm::Error Selection::parseLine(StringRef line) {
  if (line.consume_front("[")) {
    auto [arches, rest] = line.split(']');
    if (!llvm::is_contained(llvm::split(arches, ','), arch))
      return llvm::Error::success();
    line = rest;
  }

  llvm::SmallVector<StringRef> words;
  llvm::SplitString(line, words);
  auto verb =
      llvm::StringSwitch<std::optional<Verb>>(words.size() < 2 ? "" : words[1])
          .Case("keep", Verb::Keep)
          .Case("drop", Verb::Drop)
          .Case("only", Verb::Only)
          .Default(std::nullopt);
  if (!verb)
    return llvm::createStringError("expected keep, drop or only");

  Rule &rule = rules[words[0]].emplace_back(Rule{*verb});
  for (StringRef word : llvm::drop_begin(words, 2)) {
    llvm::Expected<llvm::GlobPattern> pattern = llvm::GlobPattern::create(word);
    if (!pattern)
      return pattern.takeError();
    rule.patterns.push_back(std::move(*pattern));
  }
  return llvm::Error::success();
}

bool Selection::Rule::matches(StringRef path) const {
  return llvm::any_of(patterns, [&](const llvm::GlobPattern &pattern) {
    return pattern.match(llvm::sys::path::filename(path));
  });
}

bool Selection::suitsArch(StringRef fileName) const {
  if (!fileName.consume_back(".go"))
    return false;
  StringRef suffix = fileName.rsplit('_').second;
  return suffix == arch ||
         !llvm::is_contained({"amd64", "arm64", "riscv64", "test"}, suffix);
}

void Selection::Rule::apply(Package &package) const {
  auto isRemoved = [&](StringRef file) {
    // A package's own tests outlive the replacement of its other files.
    return matches(file) || (verb == Verb::Only && !file.ends_with("_test.go"));
  };
  llvm::erase_if(package.files, isRemoved);
  llvm::erase_if(package.assemblyFiles, isRemoved);
  if (verb == Verb::Only)
    package.cgo = {};
  if (verb != Verb::Drop)
    for (StringRef name : listFolder(package.folder))
      if (matches(name))
        package.files.push_back(joinPath(package.folder, name));
}

bool Selection::apply(Package &package) const {
  std::vector<std::string> &files = package.files;
  const std::vector<std::string> listed = files;
  if (auto entry = rules.find(package.path); entry != rules.end()) {
    for (const Rule &rule : entry->second)
      rule.apply(package);
    llvm::sort(files, [](StringRef a, StringRef b) {
      return std::pair(a.ends_with("_test.go"), a) <
             std::pair(b.ends_with("_test.go"), b);
    });
  }

  std::string ours = joinPath(folder, package.path);
  for (StringRef name : listFolder(ours))
    if (suitsArch(name))
      files.push_back(joinPath(ours, name));
  return files != listed;
}

} // namespace gomlir::load
