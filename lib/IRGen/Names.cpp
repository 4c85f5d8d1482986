#include "lib/IRGen/Names.h"

#include "lib/Support/Quote.h"

#include "llvm/ADT/STLExtras.h"

using llvm::cast;
using llvm::dyn_cast;
using llvm::StringRef;

namespace gomlir::irgen {
namespace {

/// Spells types with whole import paths, so that no two are spelled alike.
class TypeSpeller {
public:
  explicit TypeSpeller(std::string &text) : os(text) {}

  void spell(const sema::Type *type);
  /// The name and the type arguments, without the package.
  void spellBare(const sema::NamedType *type);
  void spellOrdinal(const sema::NamedType *type);
  void spellName(sema::MemberName name);
  void spellList(sema::TypeList types, StringRef separator);

  llvm::raw_string_ostream os;

private:
  void spellChan(const sema::ChanType *type);
  void spellSignature(const sema::Signature *type);
  void spellField(const sema::Field &field);
};

} // namespace

void TypeSpeller::spellList(sema::TypeList types, StringRef separator) {
  llvm::interleave(
      types, os, [&](const sema::Type *type) { spell(type); }, separator);
}

void TypeSpeller::spellName(sema::MemberName name) {
  if (name.package)
    os << symbolPrefix(*name.package) << '.';
  os << name.text;
}

void TypeSpeller::spellBare(const sema::NamedType *type) {
  os << type->decl->name;
  if (type->typeArgs.empty())
    return;
  unsigned implicit = type->decl->numImplicitTypeParams;
  os << '[';
  spellList(type->typeArgs.take_front(implicit), ",");
  if (implicit != 0 && implicit != type->typeArgs.size())
    os << ';';
  spellList(type->typeArgs.drop_front(implicit), ",");
  os << ']';
}

void TypeSpeller::spellOrdinal(const sema::NamedType *type) {
  if (type->decl->ordinal)
    os << "·" << type->decl->ordinal;
}

void TypeSpeller::spellChan(const sema::ChanType *type) {
  os << (type->dir == sema::ChanDir::Recv   ? "<-chan "
         : type->dir == sema::ChanDir::Send ? "chan<- "
                                            : "chan ");
  const auto *inner = dyn_cast<sema::ChanType>(type->elem);
  bool isAmbiguous = type->dir == sema::ChanDir::Both && inner &&
                     inner->dir == sema::ChanDir::Recv;
  os << (isAmbiguous ? "(" : "");
  spell(type->elem);
  os << (isAmbiguous ? ")" : "");
}

void TypeSpeller::spellSignature(const sema::Signature *type) {
  os << '(';
  spellList(type->params.drop_back(type->variadic ? 1 : 0), ", ");
  if (type->variadic) {
    os << (type->params.size() > 1 ? ", ..." : "...");
    spell(cast<sema::SliceType>(type->params.back())->elem);
  }
  os << ')';
  if (type->results.empty())
    return;
  bool isList = type->results.size() > 1;
  os << (isList ? " (" : " ");
  spellList(type->results, ", ");
  os << (isList ? ")" : "");
}

/// Whether embedding the field's type, and no alias of it, gives this name.
static bool isNamedAfterType(const sema::Field &field) {
  const sema::Type *type = field.type;
  if (const auto *pointer = dyn_cast<sema::PointerType>(type))
    type = pointer->elem;
  const auto *named = dyn_cast<sema::NamedType>(type);
  return named && named->typeArgs.empty() &&
         field.name ==
             sema::memberName(named->decl->name, named->decl->package);
}

void TypeSpeller::spellField(const sema::Field &field) {
  if (!field.embedded || !isNamedAfterType(field)) {
    spellName(field.name);
    os << (field.embedded ? " = " : " ");
  }
  spell(field.type);
  if (!field.tag.empty())
    os << ' ' << quoteForGo(field.tag);
}

void TypeSpeller::spell(const sema::Type *type) {
  auto spellBraced = [&](StringRef keyword, auto members, auto spellOne) {
    os << keyword << (members.empty() ? " {" : " { ");
    llvm::interleave(members, os, spellOne, "; ");
    os << (members.empty() ? "}" : " }");
  };

  switch (type->kind) {
  case sema::TypeKind::Basic:
    os << cast<sema::BasicType>(type)->name;
    return;
  case sema::TypeKind::Pointer:
    os << '*';
    return spell(cast<sema::PointerType>(type)->elem);
  case sema::TypeKind::Slice:
    os << "[]";
    return spell(cast<sema::SliceType>(type)->elem);
  case sema::TypeKind::Array:
    os << '[' << cast<sema::ArrayType>(type)->length << ']';
    return spell(cast<sema::ArrayType>(type)->elem);
  case sema::TypeKind::Map:
    os << "map[";
    spell(cast<sema::MapType>(type)->key);
    os << ']';
    return spell(cast<sema::MapType>(type)->elem);
  case sema::TypeKind::Chan:
    return spellChan(cast<sema::ChanType>(type));
  case sema::TypeKind::Signature:
    os << "func";
    return spellSignature(cast<sema::Signature>(type));
  case sema::TypeKind::Struct:
    return spellBraced("struct", cast<sema::StructType>(type)->fields,
                       [&](const sema::Field &field) { spellField(field); });
  case sema::TypeKind::Interface:
    return spellBraced("interface", cast<sema::InterfaceType>(type)->methods,
                       [&](const sema::InterfaceMethod &method) {
                         spellName(method.name);
                         spellSignature(method.signature);
                       });
  case sema::TypeKind::Named: {
    const auto *named = cast<sema::NamedType>(type);
    if (named->decl->package)
      os << symbolPrefix(*named->decl->package) << '.';
    spellBare(named);
    return spellOrdinal(named);
  }
  case sema::TypeKind::Tuple:
  case sema::TypeKind::TypeParam:
    break;
  }
  llvm_unreachable("not the type of a value");
}

std::string symbolPrefix(const sema::Package &package) {
  return escapePath(package.path);
}

std::string typeSymbol(const sema::NamedType *type) {
  std::string symbol;
  TypeSpeller(symbol).spell(type);
  return escapeSymbol(std::move(symbol));
}

std::string typeDisplayName(const sema::NamedType *type) {
  std::string name;
  TypeSpeller speller(name);
  if (type->decl->package)
    speller.os << type->decl->package->name << '.';
  speller.spellBare(type);
  return name;
}

std::string objectSymbol(const sema::Object &object, sema::TypeList typeArgs) {
  std::string symbol = symbolPrefix(*object.package);
  TypeSpeller speller(symbol);
  speller.os << '.' << object.name;
  if (!typeArgs.empty()) {
    speller.os << '[';
    speller.spellList(typeArgs, ",");
    speller.os << ']';
  }
  return escapeSymbol(std::move(symbol));
}

std::string methodSymbol(const sema::Type *receiver, sema::MemberName name) {
  const auto *pointer = dyn_cast<sema::PointerType>(receiver);
  const sema::Type *base = pointer ? pointer->elem : receiver;
  const auto *named = dyn_cast<sema::NamedType>(base);
  const sema::Package *package = named ? named->decl->package : nullptr;

  std::string symbol = package ? symbolPrefix(*package) + "." : "go:";
  TypeSpeller speller(symbol);
  speller.os << (pointer ? "(*" : "");
  if (named) {
    speller.spellBare(named);
    speller.spellOrdinal(named);
  } else {
    speller.spell(base);
  }
  speller.os << (pointer ? ")." : ".");
  if (name.package == package)
    speller.os << name.text;
  else
    speller.spellName(name);
  return escapeSymbol(std::move(symbol));
}

std::string tracebackName(StringRef symbol) {
  size_t open = symbol.find('[');
  if (open == StringRef::npos)
    return symbol.str();
  return (symbol.take_front(open) + "[...]" + symbol.rsplit(']').second).str();
}

} // namespace gomlir::irgen
