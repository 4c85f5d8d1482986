// The text of types. It is Go's, as far as MLIR's tokens allow:
//
//   Type    = Predeclared | Symbol | "*" Type | "[" [ Length ] "]" Type |
//             ( "map" | "map_iter" ) "[" Type "]" Type |
//             [ "send" | "recv" ] "chan" Type | "func" Params [ Results ] |
//             "struct" "{" Fields "}" | "interface" "{" Members "}" |
//             any type in MLIR's own syntax .
//   Member  = Name [ "in" Package ] ":" Type .
//   Field   = Member [ "embedded" ] [ "tag" String ] .
//   Binding = Member "=" Symbol [ "value" Symbol ] .

#include "dialects/Go/IR/Syntax.h"

#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace gomlir::go {

using Delimiter = AsmParser::Delimiter;

/// The package of a member whose text names none. `home` is that of the
/// declaration around it.
static StringRef impliedPackage(StringRef name, StringRef home) {
  return !name.empty() && (llvm::isLower(name[0]) || name[0] == '_') ? home
                                                                     : "";
}

static Type predeclaredType(MLIRContext *context, StringRef name) {
  if (name == "bool")
    return IntegerType::get(context, 1);
  if (name == "string")
    return StringType::get(context);
  if (name == "unsafe.Pointer")
    return UnsafePointerType::get(context);
  if (name == "int")
    return IntType::get(context);
  if (name == "uint")
    return UintType::get(context);
  if (name == "uintptr")
    return UintptrType::get(context);

  StringRef kind = name.take_until(llvm::isDigit);
  unsigned width = 0;
  llvm::to_integer(name.drop_front(kind.size()), width);
  if (kind == "int")
    return IntegerType::get(context, width);
  if (kind == "uint")
    return IntegerType::get(context, width, IntegerType::Unsigned);
  bool isComplex = kind == "complex";
  Type real = width == (isComplex ? 64 : 32) ? Type(Float32Type::get(context))
                                             : Float64Type::get(context);
  return isComplex ? ComplexType::get(real) : real;
}

namespace {

class TypeParser {
public:
  explicit TypeParser(AsmParser &parser, StringRef home = "")
      : parser(parser), context(parser.getContext()), home(home) {}

  ParseResult parse(Type &type) {
    OptionalParseResult result = parseOptional(type);
    if (!result.has_value())
      return parser.emitError(parser.getCurrentLocation(), "expected a type");
    return *result;
  }

  ParseResult parseList(Delimiter delimiter, SmallVectorImpl<Type> &types) {
    return parser.parseCommaSeparatedList(
        delimiter, [&] { return parse(types.emplace_back()); });
  }

  /// Several types in parentheses, one without, or nothing.
  OptionalParseResult parseOptionalResults(SmallVectorImpl<Type> &types) {
    if (succeeded(parser.parseOptionalLParen()))
      return failure(
          failed(parser.parseOptionalRParen()) &&
          (parseList(Delimiter::None, types) || parser.parseRParen()));
    Type type;
    OptionalParseResult result = parseOptional(type);
    if (type)
      types.push_back(type);
    return result;
  }

  ParseResult parse(FieldAttr &field) {
    Member member;
    std::string tag;
    if (parse(member))
      return failure();
    bool embedded = succeeded(parser.parseOptionalKeyword("embedded"));
    if (succeeded(parser.parseOptionalKeyword("tag")) &&
        parser.parseString(&tag))
      return failure();
    field = FieldAttr::get(context, member.name, member.package, member.type,
                           tag, embedded);
    return success();
  }

  ParseResult parse(MethodAttr &method) {
    SMLoc position = parser.getCurrentLocation();
    Member member;
    if (parse(member))
      return failure();
    if (!isa<FuncType>(member.type))
      return parser.emitError(position, "a method needs a function type");
    method = MethodAttr::get(context, member.name, member.package, member.type);
    return success();
  }

  ParseResult parse(BindingAttr &binding) {
    MethodAttr method;
    StringAttr onPointer;
    StringAttr onValue;
    if (parse(method) || parser.parseEqual() ||
        parser.parseSymbolName(onPointer) ||
        (succeeded(parser.parseOptionalKeyword("value")) &&
         parser.parseSymbolName(onValue)))
      return failure();
    binding =
        BindingAttr::get(context, method, FlatSymbolRefAttr::get(onPointer),
                         onValue ? FlatSymbolRefAttr::get(onValue) : nullptr);
    return success();
  }

  template <typename Item>
  ParseResult parseMembers(SmallVectorImpl<Item> &items) {
    return parser.parseCommaSeparatedList(
        Delimiter::Braces, [&] { return parse(items.emplace_back()); });
  }

private:
  struct Member {
    std::string name;
    std::string package;
    Type type;
  };

  ParseResult parse(Member &member) {
    if (parser.parseKeywordOrString(&member.name))
      return failure();
    member.package = impliedPackage(member.name, home);
    return failure((succeeded(parser.parseOptionalKeyword("in")) &&
                    parser.parseString(&member.package)) ||
                   parser.parseColon() || parse(member.type));
  }

  OptionalParseResult parseOptional(Type &type) {
    static constexpr StringRef predeclared[] = {
        "bool",   "complex64", "complex128",    "float32", "float64",
        "int",    "int8",      "int16",         "int32",   "int64",
        "string", "uint",      "uint8",         "uint16",  "uint32",
        "uint64", "uintptr",   "unsafe.Pointer"};
    static constexpr StringRef others[] = {
        "any", "chan",     "frame", "func", "interface",
        "map", "map_iter", "recv",  "send", "struct"};
    StringRef keyword;
    StringAttr name;
    if (succeeded(parser.parseOptionalKeyword(&keyword, predeclared)))
      type = predeclaredType(context, keyword);
    else if (succeeded(parser.parseOptionalKeyword(&keyword, others)))
      type = parseAfter(keyword);
    else if (succeeded(parser.parseOptionalSymbolName(name)))
      type = NamedType::get(context, name);
    else if (succeeded(parser.parseOptionalStar()))
      type = parseEndingWithElement<PointerType>();
    else if (succeeded(parser.parseOptionalLSquare()))
      type = parseSequence();
    else
      return parser.parseOptionalType(type);
    return success(type != nullptr);
  }

  // These give null after an error.

  template <typename Kind, typename... Parts>
  Type parseEndingWithElement(Parts... parts) {
    Type element;
    return parse(element) ? Type() : Kind::get(context, parts..., element);
  }

  template <typename Kind, typename Item>
  Type parseWithMembers() {
    SmallVector<Item> items;
    return parseMembers(items) ? Type() : Kind::get(context, items);
  }

  Type parseSequence() {
    if (succeeded(parser.parseOptionalRSquare()))
      return parseEndingWithElement<SliceType>();
    int64_t length = 0;
    if (parser.parseInteger(length) || parser.parseRSquare())
      return {};
    return parseEndingWithElement<ArrayType>(length);
  }

  Type parseAfter(StringRef keyword) {
    if (keyword == "any")
      return InterfaceType::get(context, {});
    if (keyword == "frame")
      return FrameType::get(context);
    if (keyword == "func")
      return parseFunc();
    if (keyword == "struct")
      return parseWithMembers<StructType, FieldAttr>();
    if (keyword == "interface")
      return parseWithMembers<InterfaceType, MethodAttr>();
    if (keyword == "chan")
      return parseEndingWithElement<ChanType>(ChanDirection::Both);
    if (std::optional<ChanDirection> direction =
            symbolizeChanDirection(keyword))
      return parser.parseKeyword("chan")
                 ? Type()
                 : parseEndingWithElement<ChanType>(*direction);
    Type key;
    if (parser.parseLSquare() || parse(key) || parser.parseRSquare())
      return {};
    return keyword == "map" ? parseEndingWithElement<MapType>(key)
                            : parseEndingWithElement<MapIteratorType>(key);
  }

  Type parseFunc() {
    SmallVector<Type> params;
    bool variadic = false;
    auto parseParam = [&]() -> ParseResult {
      if (variadic)
        return parser.emitError(parser.getCurrentLocation(),
                                "a variadic parameter must be the last");
      variadic = succeeded(parser.parseOptionalEllipsis());
      if (!variadic)
        return parse(params.emplace_back());
      params.push_back(parseEndingWithElement<SliceType>());
      return success(params.back() != nullptr);
    };
    if (parser.parseCommaSeparatedList(Delimiter::Paren, parseParam))
      return {};
    SmallVector<Type> results;
    OptionalParseResult parsed = parseOptionalResults(results);
    if (parsed.has_value() && failed(*parsed))
      return {};
    return FuncType::get(context, params, results, variadic);
  }

  AsmParser &parser;
  MLIRContext *context;
  StringRef home;
};

class TypePrinter {
public:
  explicit TypePrinter(AsmPrinter &printer, StringRef home = "")
      : printer(printer), home(home) {}

  void print(Type type) {
    TypeSwitch<Type>(type)
        .Case([&](NamedType type) { printer.printSymbolName(type.getName()); })
        .Case([&](PointerType type) { printElement("*", type); })
        .Case([&](SliceType type) { printElement("[]", type); })
        .Case([&](ArrayType type) {
          printer << '[' << type.getLength();
          printElement("]", type);
        })
        .Case<MapType, MapIteratorType>([&](auto map) {
          printer << (isa<MapType>(type) ? "map[" : "map_iter[");
          print(map.getKeyType());
          printElement("]", map);
        })
        .Case([&](ChanType type) {
          if (type.getDirection() != ChanDirection::Both)
            printer << stringifyChanDirection(type.getDirection()) << ' ';
          printElement("chan ", type);
        })
        .Case([&](FuncType type) { printFunc(type); })
        .Case([&](StructType type) {
          printer << "struct";
          printMembers(type.getFields());
        })
        .Case([&](InterfaceType type) {
          printer << (type.getMethods().empty() ? "any" : "interface");
          if (!type.getMethods().empty())
            printMembers(type.getMethods());
        })
        .Case([&](FrameType) { printer << "frame"; })
        .Default([&](Type) {
          if (std::string name = predeclaredName(type); !name.empty())
            printer << name;
          else
            printer << type;
        });
  }

  void printList(TypeRange types) {
    llvm::interleaveComma(types, printer, [&](Type type) { print(type); });
  }

  void printResults(TypeRange types) {
    if (types.size() == 1 && !isa<FunctionType>(types.front()))
      return print(types.front());
    printer << '(';
    printList(types);
    printer << ')';
  }

  void print(FieldAttr field) {
    printMember(field);
    if (field.getEmbedded())
      printer << " embedded";
    if (!field.getTag().empty()) {
      printer << " tag ";
      printer.printString(field.getTag());
    }
  }

  void print(MethodAttr method) { printMember(method); }

  void print(BindingAttr binding) {
    printMember(binding.getMethod());
    printer << " = " << binding.getOnPointer();
    if (binding.getOnValue())
      printer << " value " << binding.getOnValue();
  }

  /// Gives each member of the next list a line, if it has this many.
  void breakLinesFrom(size_t count) { linesFrom = count; }

  template <typename Item>
  void printMembers(ArrayRef<Item> items) {
    bool hasLines = items.size() >= std::exchange(linesFrom, SIZE_MAX);
    printer << '{';
    for (auto [index, item] : llvm::enumerate(items)) {
      if (index != 0)
        printer << (hasLines ? "," : ", ");
      if (hasLines) {
        printer.printNewline();
        printer << "  ";
      }
      print(item);
    }
    if (hasLines)
      printer.printNewline();
    printer << '}';
  }

private:
  template <typename Kind>
  void printElement(StringRef prefix, Kind type) {
    printer << prefix;
    print(type.getElementType());
  }

  template <typename Member>
  void printMember(Member member) {
    printer.printKeywordOrString(member.getName());
    if (member.getPackage() != impliedPackage(member.getName(), home)) {
      printer << " in ";
      printer.printString(member.getPackage());
    }
    printer << ": ";
    print(member.getType());
  }

  void printFunc(FuncType type) {
    ArrayRef<Type> params = type.getParams();
    auto rest = type.getVariadic() && !params.empty()
                    ? dyn_cast<SliceType>(params.back())
                    : nullptr;
    printer << "func(";
    printList(params.drop_back(rest ? 1 : 0));
    if (rest)
      printElement(params.size() > 1 ? ", ..." : "...", rest);
    printer << ')';
    if (!type.getResults().empty()) {
      printer << ' ';
      printResults(type.getResults());
    }
  }

  AsmPrinter &printer;
  StringRef home;
  size_t linesFrom = SIZE_MAX;
};

/// What the symbol of a named type suggests.
struct ImpliedNames {
  explicit ImpliedNames(StringRef symbol) {
    StringRef path = symbol.substr(0, symbol.find('['));
    size_t start = path.rfind('/') + 1;
    size_t dot = path.find('.', start);
    displayName = symbol.drop_front(start);
    package = dot == StringRef::npos ? "" : path.take_front(dot);
  }

  StringRef displayName;
  StringRef package;
};

template <typename Member>
Attribute parseBracketed(AsmParser &parser) {
  Member member;
  if (parser.parseLess() || TypeParser(parser).parse(member) ||
      parser.parseGreater())
    return {};
  return member;
}

template <typename Member>
void printBracketed(AsmPrinter &printer, Member member) {
  printer << '<';
  TypePrinter(printer).print(member);
  printer << '>';
}

StringRef homeOf(TypeAttr type) {
  auto named = dyn_cast<NamedType>(type.getValue());
  return named ? ImpliedNames(named.getName()).package : "";
}

} // namespace

Type GoDialect::parseType(DialectAsmParser &parser) const {
  Type type;
  return TypeParser(parser).parse(type) ? Type() : type;
}

void GoDialect::printType(Type type, DialectAsmPrinter &printer) const {
  TypePrinter(printer).print(type);
}

Attribute FieldAttr::parse(AsmParser &parser, Type) {
  return parseBracketed<FieldAttr>(parser);
}

void FieldAttr::print(AsmPrinter &printer) const {
  printBracketed(printer, *this);
}

Attribute MethodAttr::parse(AsmParser &parser, Type) {
  return parseBracketed<MethodAttr>(parser);
}

void MethodAttr::print(AsmPrinter &printer) const {
  printBracketed(printer, *this);
}

namespace syntax {

ParseResult parseGoType(AsmParser &parser, Type &type) {
  return TypeParser(parser).parse(type);
}

ParseResult parseGoType(AsmParser &parser, TypeAttr &attribute) {
  Type type;
  if (parseGoType(parser, type))
    return failure();
  attribute = TypeAttr::get(type);
  return success();
}

void printGoType(AsmPrinter &printer, Type type) {
  TypePrinter(printer).print(type);
}

void printGoType(AsmPrinter &printer, Operation *, Type type) {
  printGoType(printer, type);
}

void printGoType(AsmPrinter &printer, Operation *, TypeAttr attribute) {
  printGoType(printer, attribute.getValue());
}

ParseResult parseGoTypes(AsmParser &parser, Types &types) {
  return TypeParser(parser).parseList(Delimiter::None, types);
}

void printGoTypes(AsmPrinter &printer, Operation *, TypeRange types) {
  TypePrinter(printer).printList(types);
}

ParseResult parseResults(AsmParser &parser, Types &types) {
  if (failed(parser.parseOptionalArrow()))
    return success();
  OptionalParseResult result = TypeParser(parser).parseOptionalResults(types);
  if (!result.has_value())
    return parser.emitError(parser.getCurrentLocation(), "expected a type");
  return *result;
}

void printResults(AsmPrinter &printer, TypeRange types) {
  if (types.empty())
    return;
  printer << " -> ";
  TypePrinter(printer).printResults(types);
}

ParseResult parseSignature(AsmParser &parser, Types &params, Types &results) {
  return failure(TypeParser(parser).parseList(Delimiter::Paren, params) ||
                 parseResults(parser, results));
}

void printSignature(AsmPrinter &printer, Operation *op, TypeRange params,
                    TypeRange results) {
  printer << '(';
  printGoTypes(printer, op, params);
  printer << ')';
  printResults(printer, results);
}

ParseResult parseDefinition(AsmParser &parser, StringAttr name,
                            StringAttr &displayName, StringAttr &package,
                            TypeAttr &underlying) {
  auto parseName = [&](StringRef keyword, StringRef implied, StringAttr &out) {
    std::string text = implied.str();
    if (succeeded(parser.parseOptionalKeyword(keyword)) &&
        parser.parseString(&text))
      return ParseResult::failure();
    out = parser.getBuilder().getStringAttr(text);
    return ParseResult::success();
  };
  ImpliedNames implied(name);
  if (failed(parseName("as", implied.displayName, displayName)) ||
      failed(parseName("in", implied.package, package)) || parser.parseEqual())
    return failure();

  SMLoc position = parser.getCurrentLocation();
  Type type;
  if (TypeParser(parser, package).parse(type))
    return failure();
  underlying = TypeAttr::get(type);
  // Parsing later ops infers types through the name.
  if (failed(NamedType::get(parser.getContext(), name).bind(type)))
    return parser.emitError(position, "another declaration binds ") << name;
  return success();
}

void printDefinition(AsmPrinter &printer, Operation *, StringAttr name,
                     StringAttr displayName, StringAttr package,
                     TypeAttr underlying) {
  ImpliedNames implied(name);
  if (displayName != implied.displayName)
    printer << "as " << displayName << ' ';
  if (package != implied.package)
    printer << "in " << package << ' ';
  printer << "= ";
  TypePrinter types(printer, package);
  if (isa<StructType, InterfaceType>(underlying.getValue()))
    types.breakLinesFrom(3);
  types.print(underlying.getValue());
}

ParseResult parseBindings(AsmParser &parser, TypeAttr type,
                          ArrayAttr &bindings) {
  SmallVector<BindingAttr> items;
  if (TypeParser(parser, homeOf(type)).parseMembers(items))
    return failure();
  bindings =
      parser.getBuilder().getArrayAttr(llvm::to_vector_of<Attribute>(items));
  return success();
}

void printBindings(AsmPrinter &printer, Operation *, TypeAttr type,
                   ArrayAttr bindings) {
  TypePrinter types(printer, homeOf(type));
  types.breakLinesFrom(1);
  types.printMembers<BindingAttr>(
      llvm::to_vector(bindings.getAsRange<BindingAttr>()));
}

} // namespace syntax
} // namespace gomlir::go
