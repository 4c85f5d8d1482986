#include "lib/Conversion/Support/TypeNames.h"

#include "lib/Support/Quote.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace gomlir::lowering {

std::string digest(StringRef text) {
  llvm::XXH128_hash_t hash =
      llvm::xxh3_128bits(llvm::arrayRefFromStringRef(text));
  return llvm::formatv("{0:x-16}{1:x-16}", hash.high64, hash.low64);
}

static std::string braces(StringRef keyword, ArrayRef<std::string> members) {
  if (members.empty())
    return (keyword + " {}").str();
  return (keyword + " { " + llvm::join(members, "; ") + " }").str();
}

void TypeNames::add(go::TypeOp declaration) {
  StringRef name = declaration.getDisplayName();
  declarations[declaration.getSymNameAttr()] = {name, declaration.getPackage()};
  if (!declaration.getPackage().empty())
    packageNames[declaration.getPackage()] = name.split('.').first;
}

std::string TypeNames::unique(Type type) {
  static constexpr size_t maxLength = 256;
  if (auto found = uniqueNames.find(type); found != uniqueNames.end())
    return found->second;
  std::string name = escapeSymbol(spell(type, /*isUnique=*/true));
  if (name.size() > maxLength)
    name = name.substr(0, maxLength / 2) + '#' + digest(name);
  return uniqueNames[type] = name;
}

std::string TypeNames::display(Type type) {
  return spell(type, /*isUnique=*/false);
}

StringRef TypeNames::package(Type type) const {
  if (auto named = dyn_cast<go::NamedType>(type))
    return declarations.lookup(named.getName()).package;
  return isa<go::UnsafePointerType>(type) ? "unsafe" : "";
}

std::string TypeNames::spellPart(Type type, bool isUnique) {
  return isUnique ? unique(type) : display(type);
}

std::string TypeNames::spellSignature(go::FuncType type, bool isUnique) {
  auto spellAll = [&](ArrayRef<Type> types) {
    return llvm::map_to_vector(
        types, [&](Type part) { return spellPart(part, isUnique); });
  };
  SmallVector<std::string> params = spellAll(type.getParams());
  if (type.getVariadic())
    params.back() =
        "..." + spellPart(go::elementType(type.getParams().back()), isUnique);
  std::string text = '(' + llvm::join(params, ", ") + ')';
  std::string results = llvm::join(spellAll(type.getResults()), ", ");
  if (type.getResults().size() > 1)
    return text + " (" + results + ')';
  return results.empty() ? text : text + ' ' + results;
}

std::string TypeNames::spellField(go::FieldAttr field, bool isUnique) {
  std::string name = field.getName().str();
  std::string text = spellPart(field.getType(), isUnique);
  if (isUnique && !field.getPackage().empty())
    name = field.getPackage().str() + '.' + name;

  // An embedded field shows its name only where an alias gave it.
  StringRef typeName = StringRef(text).ltrim('*');
  bool isImplied =
      !isUnique && (typeName == name || typeName.split('.').second == name);
  if (!field.getEmbedded())
    text = name + ' ' + text;
  else if (!isImplied)
    text = name + " = " + text;
  return field.getTag().empty() ? text
                                : text + ' ' + quoteForGo(field.getTag());
}

std::string TypeNames::spellMethod(go::MethodAttr method, bool isUnique) {
  StringRef package = method.getPackage();
  if (!isUnique && packageNames.contains(package))
    package = packageNames.lookup(package);
  else if (!isUnique)
    package = package.substr(package.rfind('/') + 1);
  return (package + (package.empty() ? "" : ".") + method.getName() +
          spellSignature(cast<go::FuncType>(method.getType()), isUnique))
      .str();
}

std::string TypeNames::spell(Type type, bool isUnique) {
  if (std::string name = go::predeclaredName(type); !name.empty())
    return name;
  auto part = [&](Type inner) { return spellPart(inner, isUnique); };
  return TypeSwitch<Type, std::string>(type)
      .Case([&](go::NamedType named) {
        StringAttr name = named.getName();
        return (isUnique ? name.getValue()
                         : declarations.lookup(name).displayName)
            .str();
      })
      .Case([&](go::PointerType t) { return '*' + part(t.getElementType()); })
      .Case([&](go::SliceType t) { return "[]" + part(t.getElementType()); })
      .Case([&](go::ArrayType t) {
        return '[' + llvm::itostr(t.getLength()) + ']' +
               part(t.getElementType());
      })
      .Case([&](go::MapType t) {
        return "map[" + part(t.getKeyType()) + ']' + part(t.getElementType());
      })
      .Case([&](go::ChanType t) {
        std::string element = part(t.getElementType());
        if (t.getDirection() == go::ChanDirection::Send)
          return "chan<- " + element;
        if (t.getDirection() == go::ChanDirection::Recv)
          return "<-chan " + element;
        return element.starts_with("<-") ? "chan (" + element + ')'
                                         : "chan " + element;
      })
      .Case(
          [&](go::FuncType t) { return "func" + spellSignature(t, isUnique); })
      .Case([&](go::StructType t) {
        return braces("struct", llvm::map_to_vector(t.getFields(), [&](auto f) {
                        return spellField(f, isUnique);
                      }));
      })
      .Case([&](go::InterfaceType t) {
        return braces("interface",
                      llvm::map_to_vector(t.getMethods(), [&](auto method) {
                        return spellMethod(method, isUnique);
                      }));
      })
      .DefaultUnreachable("not a Go type");
}

} // namespace gomlir::lowering
