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

llvm::StringMap<std::vector<std::string>>
matchEmbedPatterns(const load::Package &package,
                   llvm::ArrayRef<const syntax::File *> files) {
  llvm::StringMap<std::vector<std::string>> patterns;
  for (const syntax::File *file : files)
    for (const syntax::Decl *decl : file->decls)
      for (const syntax::Directive &directive : decl->directives)
        if (directive.verb == "embed")
          if (auto parsed = syntax::parseEmbedPatterns(directive.arguments))
            for (StringRef pattern : *parsed)
              patterns.try_emplace(pattern);

  for (auto &[pattern, matched] : patterns)
    for (const std::string &file : package.embedFiles)
      if (matches(pattern, file))
        matched.push_back(file);
  return patterns;
}

} // namespace gomlir
