#include "lib/Inspect/Names.h"

#include "lib/Support/Quote.h"

using llvm::StringRef;

namespace gomlir::inspect {

static std::string dropTypeArguments(StringRef name) {
  std::string result;
  int depth = 0;
  for (char c : name) {
    depth += c == '[';
    if (depth == 0)
      result += c;
    depth -= c == ']';
  }
  return result;
}

FunctionName::FunctionName(StringRef text) {
  text = text.split(':').first;
  for (StringRef abi : {",0", ",1", "<0>", "<1>"})
    text.consume_back(abi);
  name = text.contains("[...]") ? dropTypeArguments(text) : text.str();
}

bool FunctionName::matches(StringRef symbol) const {
  std::string spelled =
      StringRef(name).contains('[') ? symbol.str() : dropTypeArguments(symbol);
  size_t slash = StringRef(spelled).split('[').first.rfind('/');
  size_t dot = spelled.find('.', slash == StringRef::npos ? 0 : slash);
  if (dot != std::string::npos && spelled.substr(dot + 1) == name)
    return true;
  return StringRef("/" + unescapePath(spelled))
      .ends_with("/" + unescapePath(name));
}

bool FunctionName::isQualifiedBy(StringRef path) const {
  for (; !path.empty(); path = path.split('/').second)
    if (StringRef(name).starts_with((path + ".").str()))
      return true;
  return false;
}

/// Whether the compiler made up this element of a name.
static bool isGenerated(StringRef element) {
  StringRef stem = element.rtrim("0123456789");
  return stem.empty() ||
         (stem != element &&
          llvm::is_contained({"func", "gowrap", "deferwrap"}, stem));
}

std::string FunctionName::getIdentifier() const {
  std::string plain = dropTypeArguments(name);
  llvm::SmallVector<StringRef> elements(llvm::split(plain, '.'));
  for (StringRef element : llvm::reverse(elements)) {
    // What follows a hyphen marks a method value or the body of a loop.
    element = element.split('-').first;
    if (element == "init")
      break;
    if (!isGenerated(element))
      return element.str();
  }
  return "";
}

} // namespace gomlir::inspect
