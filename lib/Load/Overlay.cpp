#include "lib/Load/Overlay.h"

#include "lib/Support/Files.h"

#include "llvm/Support/JSON.h"

using llvm::StringRef;
namespace json = llvm::json;

namespace gomlir::load {

llvm::Expected<Overlay> Overlay::read(StringRef path) {
  auto file = readFile(path);
  if (!file)
    return file.takeError();
  llvm::Expected<json::Value> value = json::parse((*file)->getBuffer());
  if (!value)
    return value.takeError();

  Overlay overlay;
  overlay.path = getAbsolutePath(path);
  // The go command reads the file too, and reports what else is wrong with it.
  if (const json::Object *fields = value->getAsObject())
    for (const auto &[name, field] : *fields)
      if (StringRef(name).equals_insensitive("Replace") && field.getAsObject())
        for (const auto &[from, to] : *field.getAsObject())
          if (StringRef other = to.getAsString().value_or(""); !other.empty())
            overlay.replacements[getAbsolutePath(from)] =
                getAbsolutePath(other);
  return overlay;
}

bool Overlay::contains(StringRef file) const {
  return replacements.contains(getAbsolutePath(file));
}

void Overlay::apply(Package &package) const {
  if (replacements.empty())
    return;
  for (const std::string &file : package.files)
    if (auto other = replacements.find(file); other != replacements.end())
      package.replacements[file] = other->second;
  auto refuse = [&](llvm::ArrayRef<std::string> names, const char *reason) {
    for (StringRef name : names)
      if (std::string file = joinPath(package.folder, name); contains(file))
        package.error = file + reason;
  };
  for (const std::vector<std::string> *names :
       {&package.assemblyFiles, &package.headerFiles, &package.embedFiles,
        &package.objectFiles, &package.cgo.files})
    refuse(*names, ": -overlay can replace only Go files");
  // cgo reads them itself.
  refuse(package.cgo.goFiles,
         ": -overlay cannot replace a file that imports \"C\"");
}

} // namespace gomlir::load
