#include "lib/Frontend/Embed.h"

#include "lib/Syntax/Directives.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <fnmatch.h>

using llvm::StringRef;

namespace gomlir {

/// A pattern names the file or a folder above it. Below such a folder, hidden
/// files count only after `all:`.
static bool matches(StringRef pattern, StringRef file) {
  bool takesHidden = pattern.consume_front("all:");
  std::string glob = pattern.str();
  while (fnmatch(glob.c_str(), file.str().c_str(), FNM_PATHNAME) != 0) {
    auto [folder, name] = file.rsplit('/');
    if (name.empty() ||
        (!takesHidden && (name.starts_with(".") || name.starts_with("_"))))
      return false;
    file = folder;
  }
  return true;
}

std::vector<StringRef> matchEmbedFiles(const load::Package &package,
                                       const syntax::VarDecl &var) {
  std::vector<std::string> patterns;
  for (const syntax::Directive &directive : var.directives)
    if (directive.verb == "embed")
      if (auto parsed = syntax::parseEmbedPatterns(directive.arguments))
        llvm::append_range(patterns, *parsed);

  std::vector<StringRef> files;
  for (StringRef file : package.embedFiles)
    if (llvm::any_of(patterns,
                     [&](StringRef pattern) { return matches(pattern, file); }))
      files.push_back(file);
  return files;
}

} // namespace gomlir
