#include "lib/IRGen/Embed.h"

#include "lib/Support/Files.h"
#include "lib/Syntax/Directives.h"

#include <set>

using llvm::StringRef;
using mlir::Attribute;

namespace gomlir::irgen {
namespace {

/// The order in which package embed searches: by folder, then by name. A
/// folder's own entry ends in a slash.
struct ByFolderAndName {
  static std::pair<StringRef, StringRef> split(StringRef path) {
    path.consume_back("/");
    return path.contains('/') ? path.rsplit('/')
                              : std::pair(StringRef("."), path);
  }
  bool operator()(StringRef a, StringRef b) const {
    return split(a) < split(b);
  }
};

using Paths = std::set<StringRef, ByFolderAndName>;

class Embedder {
public:
  Embedder(FunctionGen &init, const sema::Var *var)
      : init(init), module(init.module), var(var) {}

  /// Null after an error.
  Attribute build();

private:
  bool findFiles();
  mlir::StringAttr read(StringRef path);
  Attribute addVariable(GoType type, Attribute value);
  Attribute buildFileSystem();

  FunctionGen &init;
  ModuleGen &module;
  const sema::Var *var;
  Paths files;
};

} // namespace

bool Embedder::findFiles() {
  static constexpr Diagnostic<std::string> noMatch{
      "pattern {0}: no matching files found"};
  for (const syntax::Directive &directive : var->decl->directives) {
    if (directive.verb != "embed")
      continue;
    for (const std::string &pattern :
         syntax::parseEmbedPatterns(directive.arguments)
             .value_or(std::vector<std::string>())) {
      auto matched = module.options.embedPatterns.find(pattern);
      if (matched == module.options.embedPatterns.end() ||
          matched->second.empty()) {
        module.diags.emit(directive.pos, noMatch, pattern);
        return false;
      }
      files.insert(matched->second.begin(), matched->second.end());
    }
  }
  return true;
}

mlir::StringAttr Embedder::read(StringRef path) {
  static constexpr Diagnostic<std::string> unreadable{"cannot embed: {0}"};
  auto file = readFile(module.options.directory + "/" + path.str());
  if (file)
    return init.builder.getStringAttr((*file)->getBuffer());
  module.diags.emit(var->pos, unreadable, toString(file.takeError()));
  return init.builder.getStringAttr("");
}

Attribute Embedder::addVariable(GoType type, Attribute value) {
  go::GlobalOp global = init.addData(type);
  global.setInitAttr(value);
  return symbolOf(global);
}

/// An `embed.FS` is `struct{ files *[]struct{ name, data string; ... } }`.
Attribute Embedder::buildFileSystem() {
  Paths paths = files;
  for (StringRef file : files)
    for (size_t end = 0; (end = file.find('/', end) + 1) != 0;)
      paths.insert(file.take_front(end));

  mlir::Builder &builder = init.builder;
  llvm::SmallVector<Attribute> entries;
  for (StringRef path : paths)
    entries.push_back(builder.getArrayAttr(
        {builder.getStringAttr(path),
         path.ends_with("/") ? builder.getStringAttr("") : read(path)}));

  GoType list = elementOf(var->type->as<sema::StructType>()->fields[0].type);
  Attribute array =
      addVariable(init.context.arrayOf(elementOf(list), std::ssize(entries)),
                  builder.getArrayAttr(entries));
  return builder.getArrayAttr(addVariable(list, array));
}

Attribute Embedder::build() {
  static constexpr Diagnostic<std::string> notOneFile{
      "invalid go:embed: multiple files for type {0}"};

  if (!findFiles())
    return nullptr;
  // The checker allows a string, a slice of bytes and an `embed.FS`.
  if (var->type->as<sema::StructType>())
    return buildFileSystem();
  if (files.size() != 1) {
    module.diags.emit(var->pos, notOneFile, var->type->str());
    return nullptr;
  }
  mlir::StringAttr text = read(*files.begin());
  if (isString(var->type))
    return text;
  return addVariable(
      init.context.arrayOf(elementOf(var->type), std::ssize(text.getValue())),
      text);
}

void embedFiles(FunctionGen &init, const sema::Var *var) {
  if (Attribute value = Embedder(init, var).build())
    init.module.globalFor(var).setInitAttr(value);
}

} // namespace gomlir::irgen
