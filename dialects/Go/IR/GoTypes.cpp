#include "dialects/Go/IR/GoTypes.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace gomlir::go;

namespace gomlir::go::detail {

/// The name alone is the identity, so that types can be recursive.
struct NamedTypeStorage : TypeStorage {
  using KeyTy = StringAttr;

  explicit NamedTypeStorage(StringAttr name) : name(name) {}

  bool operator==(KeyTy key) const { return name == key; }

  static NamedTypeStorage *construct(TypeStorageAllocator &allocator,
                                     KeyTy key) {
    return new (allocator.allocate<NamedTypeStorage>()) NamedTypeStorage(key);
  }

  LogicalResult mutate(TypeStorageAllocator &, Type type) {
    if (!underlying)
      underlying = type;
    return success(underlying == type);
  }

  StringAttr name;
  Type underlying;
};

} // namespace gomlir::go::detail

#include "dialects/Go/IR/GoEnums.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "dialects/Go/IR/GoAttributes.cpp.inc"

#define GET_TYPEDEF_CLASSES
#include "dialects/Go/IR/GoTypes.cpp.inc"

void GoDialect::registerAttributes() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "dialects/Go/IR/GoAttributes.cpp.inc"
      >();
}

void GoDialect::registerTypes() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "dialects/Go/IR/GoTypes.cpp.inc"
      >();
}

// Member = Name [ "in" Package ] ":" Type .

static ParseResult parseMember(AsmParser &parser, std::string &name,
                               std::string &package, Type &type) {
  if (parser.parseKeywordOrString(&name))
    return failure();
  if (succeeded(parser.parseOptionalKeyword("in")) &&
      parser.parseString(&package))
    return failure();
  return parser.parseColonType(type);
}

template <typename Member>
static void printMember(AsmPrinter &printer, Member member) {
  printer.printKeywordOrString(member.getName());
  if (!member.getPackage().empty()) {
    printer << " in ";
    printer.printString(member.getPackage());
  }
  printer << ": " << member.getType();
}

// Field = Member [ "embedded" ] [ "tag" String ] .

static FieldAttr parseField(AsmParser &parser) {
  std::string name;
  std::string package;
  std::string tag;
  Type type;
  if (parseMember(parser, name, package, type))
    return {};
  bool embedded = succeeded(parser.parseOptionalKeyword("embedded"));
  if (succeeded(parser.parseOptionalKeyword("tag")) && parser.parseString(&tag))
    return {};
  return FieldAttr::get(parser.getContext(), name, package, type, tag,
                        embedded);
}

static void printField(AsmPrinter &printer, FieldAttr field) {
  printMember(printer, field);
  if (field.getEmbedded())
    printer << " embedded";
  if (!field.getTag().empty()) {
    printer << " tag ";
    printer.printString(field.getTag());
  }
}

static MethodAttr parseMethod(AsmParser &parser) {
  SMLoc position = parser.getCurrentLocation();
  std::string name;
  std::string package;
  Type type;
  if (parseMember(parser, name, package, type))
    return {};
  if (!isa<FuncType>(type)) {
    parser.emitError(position, "a method needs a function type");
    return {};
  }
  return MethodAttr::get(parser.getContext(), name, package, type);
}

template <typename Member>
static Attribute parseBracketed(AsmParser &parser,
                                Member (*parse)(AsmParser &)) {
  if (parser.parseLess())
    return {};
  Member member = parse(parser);
  return member && !parser.parseGreater() ? member : Attribute();
}

template <typename Container, typename Member>
static Type parseMembers(AsmParser &parser, Member (*parse)(AsmParser &)) {
  SmallVector<Member> members;
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::LessGreater, [&] {
        return success(members.emplace_back(parse(parser)) != nullptr);
      }))
    return {};
  return Container::get(parser.getContext(), members);
}

template <typename Member>
static void printMembers(AsmPrinter &printer, ArrayRef<Member> members,
                         void (*print)(AsmPrinter &, Member)) {
  printer << '<';
  llvm::interleaveComma(members, printer,
                        [&](Member member) { print(printer, member); });
  printer << '>';
}

Attribute FieldAttr::parse(AsmParser &parser, Type) {
  return parseBracketed(parser, parseField);
}

void FieldAttr::print(AsmPrinter &printer) const {
  printMembers<FieldAttr>(printer, *this, printField);
}

Attribute MethodAttr::parse(AsmParser &parser, Type) {
  return parseBracketed(parser, parseMethod);
}

void MethodAttr::print(AsmPrinter &printer) const {
  printMembers<MethodAttr>(printer, *this, printMember);
}

Type StructType::parse(AsmParser &parser) {
  return parseMembers<StructType>(parser, parseField);
}

void StructType::print(AsmPrinter &printer) const {
  printMembers(printer, getFields(), printField);
}

Type InterfaceType::parse(AsmParser &parser) {
  return parseMembers<InterfaceType>(parser, parseMethod);
}

void InterfaceType::print(AsmPrinter &printer) const {
  printMembers(printer, getMethods(), printMember<MethodAttr>);
}

// Chan = "<" [ "send" | "recv" ] Type ">" .

Type ChanType::parse(AsmParser &parser) {
  if (parser.parseLess())
    return {};
  ChanDirection direction = ChanDirection::Both;
  if (succeeded(parser.parseOptionalKeyword("send")))
    direction = ChanDirection::Send;
  else if (succeeded(parser.parseOptionalKeyword("recv")))
    direction = ChanDirection::Recv;
  Type element;
  if (parser.parseType(element) || parser.parseGreater())
    return {};
  return get(parser.getContext(), direction, element);
}

void ChanType::print(AsmPrinter &printer) const {
  printer << '<';
  if (getDirection() != ChanDirection::Both)
    printer << stringifyChanDirection(getDirection()) << ' ';
  printer << getElementType() << '>';
}

// Func = "<" "(" [ Types [ "..." ] ] ")" [ "->" Results ] ">" .

Type FuncType::parse(AsmParser &parser) {
  SMLoc position = parser.getCurrentLocation();
  SmallVector<Type> params;
  SmallVector<Type> results;
  bool variadic = false;
  if (parser.parseLess() || parser.parseLParen())
    return {};
  if (failed(parser.parseOptionalRParen())) {
    if (parser.parseTypeList(params))
      return {};
    variadic = succeeded(parser.parseOptionalEllipsis());
    if (parser.parseRParen())
      return {};
  }
  if (parser.parseOptionalArrowTypeList(results) || parser.parseGreater())
    return {};
  if (variadic && !isa<SliceType>(params.back())) {
    parser.emitError(position, "a variadic parameter must be a slice");
    return {};
  }
  return get(parser.getContext(), params, results, variadic);
}

void FuncType::print(AsmPrinter &printer) const {
  printer << "<(";
  llvm::interleaveComma(getParams(), printer);
  printer << (getVariadic() ? " ...)" : ")");
  printer.printOptionalArrowTypeList(getResults());
  printer << '>';
}

Type NamedType::parse(AsmParser &parser) {
  StringAttr name;
  if (parser.parseLess() || parser.parseSymbolName(name) ||
      parser.parseGreater())
    return {};
  return get(parser.getContext(), name);
}

void NamedType::print(AsmPrinter &printer) const {
  printer << '<';
  printer.printSymbolName(getName());
  printer << '>';
}

StringAttr NamedType::getName() const { return getImpl()->name; }

Type NamedType::getUnderlying() const { return getImpl()->underlying; }

LogicalResult NamedType::bind(Type underlying) {
  return Base::mutate(underlying);
}

namespace gomlir::go {

Type underlying(Type type) {
  auto named = dyn_cast<NamedType>(type);
  return named && named.getUnderlying() ? named.getUnderlying() : type;
}

bool isValueType(Type type) {
  return isa<NamedType, PointerType, SliceType, StringType, InterfaceType,
             StructType, FuncType, ArrayType, MapType, ChanType,
             UnsafePointerType>(type) ||
         isBoolean(type) || isNumeric(type);
}

bool isBoolean(Type type) { return underlying(type).isSignlessInteger(1); }

bool isInteger(Type type) {
  if (auto sized = getAs<IntegerType>(type))
    return !sized.isSigned() &&
           llvm::is_contained({8U, 16U, 32U, 64U}, sized.getWidth());
  return isA<IntType, UintType, UintptrType>(type);
}

bool isIntegerOrBoolean(Type type) {
  return isInteger(type) || isBoolean(type);
}

bool isNumeric(Type type) {
  if (auto complex = getAs<ComplexType>(type))
    return isa<Float32Type, Float64Type>(complex.getElementType());
  return isInteger(type) || isA<Float32Type, Float64Type>(type);
}

bool isOrdered(Type type) {
  return isInteger(type) || isA<Float32Type, Float64Type, StringType>(type);
}

bool isComparable(Type type) {
  if (auto array = getAs<ArrayType>(type))
    return isComparable(array.getElementType());
  if (auto record = getAs<StructType>(type))
    return llvm::all_of(record.getFields(), [](FieldAttr field) {
      return isComparable(field.getType());
    });
  return !isA<SliceType, MapType, FuncType>(type);
}

bool isSigned(Type type) {
  if (auto sized = getAs<IntegerType>(type))
    return sized.isSignless() && sized.getWidth() > 1;
  return isA<IntType>(type);
}

unsigned bitWidth(Type type) {
  auto sized = getAs<IntegerType>(type);
  return sized ? sized.getWidth() : 64;
}

Type elementType(Type type) {
  return TypeSwitch<Type, Type>(underlying(type))
      .Case<PointerType, SliceType, ArrayType, MapType, ChanType,
            MapIteratorType>([](auto kind) { return kind.getElementType(); })
      .Default(Type());
}

Type elementPointerType(Type type) {
  Type element = elementType(type);
  return element ? PointerType::get(element) : Type();
}

Type keyType(Type type) {
  return TypeSwitch<Type, Type>(underlying(type))
      .Case<MapType, MapIteratorType>(
          [](auto kind) { return kind.getKeyType(); })
      .Default(Type());
}

} // namespace gomlir::go
