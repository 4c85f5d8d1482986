// Types in Go syntax, for messages.

#include "lib/Check/Objects.h"
#include "lib/Check/Types.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using llvm::cast;

namespace gomlir::sema {
namespace {

class TypePrinter {
public:
  explicit TypePrinter(llvm::raw_ostream &os) : os(os) {}
  void print(const Type *type);

private:
  void printList(TypeList types, bool variadic = false);
  void printChan(const ChanType *chan);
  void printStruct(const StructType *type);
  void printSignature(const Signature *signature);
  void printInterface(const InterfaceType *interface);
  void printNamed(const NamedType *named);

  /// Aliases can spell a type that is exponentially longer than its source.
  static constexpr uint64_t maxLength = 1000;

  llvm::raw_ostream &os;
};

} // namespace

void TypePrinter::printList(TypeList types, bool variadic) {
  llvm::interleaveComma(types.drop_back(variadic), os,
                        [&](const Type *type) { print(type); });
  if (variadic) {
    os << (types.size() > 1 ? ", ..." : "...");
    print(cast<SliceType>(types.back())->elem);
  }
}

void TypePrinter::printChan(const ChanType *chan) {
  os << (chan->dir == ChanDir::Both   ? "chan "
         : chan->dir == ChanDir::Send ? "chan<- "
                                      : "<-chan ");
  const auto *inner = llvm::dyn_cast<ChanType>(chan->elem);
  bool parens =
      chan->dir == ChanDir::Both && inner && inner->dir == ChanDir::Recv;
  os << (parens ? "(" : "");
  print(chan->elem);
  os << (parens ? ")" : "");
}

void TypePrinter::printStruct(const StructType *type) {
  llvm::ListSeparator separator("; ");
  os << "struct{";
  for (const Field &field : type->fields) {
    os << separator;
    if (!field.embedded)
      os << field.name.text << ' ';
    print(field.type);
    if (!field.tag.empty())
      (os << " \"").write_escaped(field.tag) << '"';
  }
  os << '}';
}

void TypePrinter::printSignature(const Signature *signature) {
  os << '(';
  printList(signature->params, signature->variadic);
  size_t count = signature->results.size();
  os << (count == 0 ? ")" : count == 1 ? ") " : ") (");
  printList(signature->results);
  os << (count > 1 ? ")" : "");
}

void TypePrinter::printInterface(const InterfaceType *interface) {
  if (interface->isEmpty()) {
    os << "any";
    return;
  }
  llvm::ListSeparator separator("; ");
  os << "interface{";
  if (interface->comparable)
    os << separator << "comparable";
  if (interface->restricted)
    os << separator << (interface->terms.empty() ? "∅" : "");
  llvm::ListSeparator bar(" | ");
  for (const Term &term : interface->terms) {
    os << bar << (term.tilde ? "~" : "");
    print(term.type);
  }
  for (const InterfaceMethod &method : interface->methods) {
    os << separator << method.name.text;
    printSignature(method.signature);
  }
  os << '}';
}

void TypePrinter::printNamed(const NamedType *named) {
  const TypeName *decl = named->decl;
  if (decl->package && decl->package->isImported)
    os << decl->package->name << '.';
  os << decl->name;
  if (decl->ownTypeParams().empty())
    return;
  os << '[';
  printList(named->typeArgs.drop_front(decl->numImplicitTypeParams));
  os << ']';
}

void TypePrinter::print(const Type *type) {
  if (os.tell() > maxLength) {
    os << "…";
    return;
  }
  switch (type->kind) {
  case TypeKind::Basic:
    os << cast<BasicType>(type)->spelling;
    break;
  case TypeKind::Pointer:
    os << '*';
    return print(cast<PointerType>(type)->elem);
  case TypeKind::Slice:
    os << "[]";
    return print(cast<SliceType>(type)->elem);
  case TypeKind::Array:
    os << '[' << cast<ArrayType>(type)->length << ']';
    return print(cast<ArrayType>(type)->elem);
  case TypeKind::Map:
    os << "map[";
    print(cast<MapType>(type)->key);
    os << ']';
    return print(cast<MapType>(type)->elem);
  case TypeKind::Chan:
    return printChan(cast<ChanType>(type));
  case TypeKind::Struct:
    return printStruct(cast<StructType>(type));
  case TypeKind::Tuple:
    os << '(';
    printList(cast<TupleType>(type)->types);
    os << ')';
    break;
  case TypeKind::Signature:
    os << "func";
    return printSignature(cast<Signature>(type));
  case TypeKind::Interface:
    return printInterface(cast<InterfaceType>(type));
  case TypeKind::Named:
    return printNamed(cast<NamedType>(type));
  case TypeKind::TypeParam:
    os << cast<TypeParam>(type)->name;
    break;
  }
}

std::string Type::str() const {
  std::string text;
  llvm::raw_string_ostream os(text);
  TypePrinter(os).print(this);
  return text;
}

} // namespace gomlir::sema
