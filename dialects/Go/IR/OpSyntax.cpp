// The parts of ops' text that a declarative format cannot say. Many leave out a
// type that follows from another, which named types allow once they are bound.

#include "dialects/Go/IR/Syntax.h"
#include "dialects/Go/IR/Values.h"

#include <charconv>

using namespace mlir;

namespace gomlir::go::syntax {

ParseResult parseVisibility(OpAsmParser &parser, LinkageAttr linkage,
                            Attribute init, StringAttr &visibility) {
  if (!init || (linkage && linkage.getValue() == Linkage::Internal))
    visibility = parser.getBuilder().getStringAttr("private");
  return success();
}

/// Parses a type whose underlying type must be of one kind.
template <typename Kind>
static ParseResult parseKind(OpAsmParser &parser, StringRef what, Type &type,
                             Kind &kind) {
  SMLoc position = parser.getCurrentLocation();
  if (parseGoType(parser, type))
    return failure();
  kind = getAs<Kind>(type);
  if (!kind)
    return parser.emitError(position, "expected ") << what << ", not " << type;
  return success();
}

/// Gives an integer the width of `type`. Nothing if it is out of range.
static std::optional<APInt> fit(const APInt &value, Type type) {
  unsigned width = bitWidth(type);
  if (isSigned(type) ? !value.isSignedIntN(width)
                     : value.isNegative() || !value.isIntN(width))
    return std::nullopt;
  return value.sextOrTrunc(width);
}

// Constant = ( "true" | "false" | Number | String | "(" Attribute ")" )
//            ":" Type .

ParseResult parseConstant(OpAsmParser &parser, Attribute &value, Type &type) {
  Builder &builder = parser.getBuilder();
  auto parseType = [&] {
    return failure(parser.parseColon() || parseGoType(parser, type));
  };
  SMLoc position = parser.getCurrentLocation();
  if (succeeded(parser.parseOptionalLParen()))
    return failure(parser.parseAttribute(value) || parser.parseRParen() ||
                   failed(parseType()));
  if (std::string text; succeeded(parser.parseOptionalString(&text))) {
    value = builder.getStringAttr(text);
    return parseType();
  }
  if (StringRef word;
      succeeded(parser.parseOptionalKeyword(&word, {"true", "false"}))) {
    value = builder.getBoolAttr(word == "true");
    return parseType();
  }

  bool isNegative = succeeded(parser.parseOptionalMinus());
  APInt integer;
  double real = 0;
  OptionalParseResult isWhole = parser.parseOptionalInteger(integer);
  if ((isWhole.has_value() ? *isWhole : parser.parseFloat(real)) ||
      failed(parseType()))
    return failure();
  if (!isWhole.has_value() && isA<FloatType>(type))
    value = builder.getFloatAttr(underlying(type), isNegative ? -real : real);
  else if (isWhole.has_value() && isInteger(type))
    if (std::optional<APInt> bits = fit(isNegative ? -integer : integer, type))
      value =
          builder.getIntegerAttr(builder.getIntegerType(bitWidth(type)), *bits);
  if (!value)
    return parser.emitError(position, "the number is not a value of ") << type;
  return success();
}

/// The shortest literal that parses to the value, or nothing.
static std::string spell(FloatAttr value) {
  if (!value.getValue().isFinite())
    return "";
  double wide = value.getValueAsDouble();
  std::array<char, 32> buffer;
  char *first = buffer.data();
  char *last = first + buffer.size();
  last = value.getType().isF32()
             ? std::to_chars(first, last, static_cast<float>(wide)).ptr
             : std::to_chars(first, last, wide).ptr;
  // The parser rounds twice.
  std::from_chars(first, last, wide);
  if (FloatAttr::get(value.getType(), wide) != value)
    return "";
  std::string text(first, last);
  if (text.find('.') == std::string::npos)
    text.insert(std::min(text.find('e'), text.size()), ".0");
  return text;
}

void printConstant(OpAsmPrinter &printer, Operation *, Attribute value,
                   Type type) {
  auto real = dyn_cast<FloatAttr>(value);
  if (isa<BoolAttr, StringAttr>(value))
    printer << value;
  else if (auto integer = dyn_cast<IntegerAttr>(value))
    integer.getValue().print(printer.getStream(), isSigned(type));
  else if (std::string text = real ? spell(real) : ""; !text.empty())
    printer << text;
  else
    printer << '(' << value << ')';
  printer << " : ";
  printGoType(printer, type);
}

namespace {
/// `[name]` or `[index]`, which chooses a field or a method.
class Selector {
public:
  explicit Selector(OpAsmParser &parser)
      : parser(parser), position(parser.getCurrentLocation()) {}

  ParseResult parse() {
    return failure(parser.parseLSquare() ||
                   (failed(parser.parseOptionalKeywordOrString(&name)) &&
                    parser.parseInteger(number)) ||
                   parser.parseRSquare());
  }

  /// Gives the member's type, or null after an error.
  template <typename Member>
  Type resolve(ArrayRef<Member> members, IntegerAttr &index) {
    auto isNamed = [&](Member member) { return member.getName() == name; };
    if (!name.empty())
      number = llvm::find_if(members, isNamed) - members.begin();
    if (number >= members.size()) {
      parser.emitError(position, "the type has no such member");
      return {};
    }
    index = parser.getBuilder().getI32IntegerAttr(static_cast<int32_t>(number));
    return members[number].getType();
  }

private:
  OpAsmParser &parser;
  SMLoc position;
  std::string name;
  uint32_t number = 0;
};
} // namespace

template <typename Member>
static void printSelector(OpAsmPrinter &printer, ArrayRef<Member> members,
                          IntegerAttr index) {
  StringRef name = members[index.getInt()].getName();
  auto isNamed = [&](Member member) { return member.getName() == name; };
  printer << '[';
  if (!name.empty() && llvm::count_if(members, isNamed) == 1)
    printer.printKeywordOrString(name);
  else
    printer << index.getInt();
  printer << ']';
}

ParseResult parseField(OpAsmParser &parser, IntegerAttr &index, Type &record,
                       Type &field) {
  Selector selector(parser);
  StructType kind;
  if (selector.parse() || parser.parseColon() ||
      parseKind(parser, "a struct", record, kind))
    return failure();
  field = selector.resolve(kind.getFields(), index);
  return success(field != nullptr);
}

void printField(OpAsmPrinter &printer, Operation *, IntegerAttr index,
                Type record, Type) {
  printSelector(printer, getAs<StructType>(record).getFields(), index);
  printer << " : ";
  printGoType(printer, record);
}

ParseResult parseFieldAddress(OpAsmParser &parser, IntegerAttr &index,
                              Type &base, Type &address) {
  Selector selector(parser);
  PointerType pointer;
  if (selector.parse() || parser.parseColon() ||
      parseKind(parser, "a pointer", base, pointer))
    return failure();
  auto record = getAs<StructType>(pointer.getElementType());
  Type field = selector.resolve(
      record ? record.getFields() : ArrayRef<FieldAttr>(), index);
  if (field)
    address = PointerType::get(field);
  return success(field != nullptr);
}

void printFieldAddress(OpAsmPrinter &printer, Operation *, IntegerAttr index,
                       Type base, Type) {
  printSelector(printer, getAs<StructType>(elementType(base)).getFields(),
                index);
  printer << " : ";
  printGoType(printer, base);
}

ParseResult parseMethodCall(OpAsmParser &parser, IntegerAttr &index,
                            Operands &args, Type &receiver, Types &params,
                            Types &results) {
  Selector selector(parser);
  InterfaceType kind;
  if (selector.parse() ||
      parser.parseOperandList(args, AsmParser::Delimiter::Paren) ||
      parser.parseColon() || parseKind(parser, "an interface", receiver, kind))
    return failure();
  auto method =
      cast_if_present<FuncType>(selector.resolve(kind.getMethods(), index));
  if (!method)
    return failure();
  llvm::append_range(params, method.getParams());
  llvm::append_range(results, method.getResults());
  return success();
}

void printMethodCall(OpAsmPrinter &printer, Operation *, IntegerAttr index,
                     ValueRange args, Type receiver, TypeRange, TypeRange) {
  printSelector(printer, getAs<InterfaceType>(receiver).getMethods(), index);
  printer << '(' << args << ") : ";
  printGoType(printer, receiver);
}

// Bounds = "[" [ Low ] ":" [ High ] [ ":" Max ] "]" ":" Type { "," Type } .

ParseResult parseBounds(OpAsmParser &parser, std::optional<Operand> &low,
                        std::optional<Operand> &high,
                        std::optional<Operand> &max, Type &base, Type &lowType,
                        Type &highType, Type &maxType) {
  auto parseBound = [&](std::optional<Operand> &bound) -> ParseResult {
    Operand operand;
    OptionalParseResult result = parser.parseOptionalOperand(operand);
    if (!result.has_value())
      return success();
    bound = operand;
    return *result;
  };
  auto parseTypeOf = [&](std::optional<Operand> &bound,
                         Type &type) -> ParseResult {
    return failure(bound && (parser.parseComma() || parseGoType(parser, type)));
  };
  return failure(parser.parseLSquare() || parseBound(low) ||
                 parser.parseColon() || parseBound(high) ||
                 (succeeded(parser.parseOptionalColon()) && parseBound(max)) ||
                 parser.parseRSquare() || parser.parseColon() ||
                 parseGoType(parser, base) || parseTypeOf(low, lowType) ||
                 parseTypeOf(high, highType) || parseTypeOf(max, maxType));
}

void printBounds(OpAsmPrinter &printer, Operation *op, Value low, Value high,
                 Value max, Type, Type, Type, Type) {
  printer << '[';
  if (low)
    printer << low;
  printer << ':';
  if (high)
    printer << high;
  if (max)
    printer << ':' << max;
  printer << "] : ";
  printGoTypes(printer, op, op->getOperandTypes());
}

// Cases = { "case" ( "recv" Chan | "send" Chan "," Value ) ":" Type }
//         [ "default" ] .

ParseResult parseCases(OpAsmParser &parser, DenseBoolArrayAttr &sends,
                       Operands &chans, Types &chanTypes, Operands &values,
                       Types &valueTypes, Types &received,
                       UnitAttr &hasDefault) {
  SmallVector<bool> directions;
  while (succeeded(parser.parseOptionalKeyword("case"))) {
    bool isSend = succeeded(parser.parseOptionalKeyword("send"));
    ChanType kind;
    if ((!isSend && parser.parseKeyword("recv", " or 'send'")) ||
        parser.parseOperand(chans.emplace_back()) ||
        (isSend &&
         (parser.parseComma() || parser.parseOperand(values.emplace_back()))) ||
        parser.parseColon() ||
        parseKind(parser, "a channel", chanTypes.emplace_back(), kind))
      return failure();
    directions.push_back(isSend);
    (isSend ? valueTypes : received).push_back(kind.getElementType());
  }
  sends = parser.getBuilder().getDenseBoolArrayAttr(directions);
  if (succeeded(parser.parseOptionalKeyword("default")))
    hasDefault = parser.getBuilder().getUnitAttr();
  return success();
}

void printCases(OpAsmPrinter &printer, Operation *, DenseBoolArrayAttr sends,
                ValueRange chans, TypeRange, ValueRange values, TypeRange,
                TypeRange, UnitAttr hasDefault) {
  auto value = values.begin();
  for (auto [chan, isSend] : llvm::zip(chans, sends.asArrayRef())) {
    printer.printNewline();
    if (isSend)
      printer << "  case send " << chan << ", " << *value++ << " : ";
    else
      printer << "  case recv " << chan << " : ";
    printGoType(printer, chan.getType());
  }
  if (hasDefault) {
    printer.printNewline();
    printer << "  default";
  }
}

// Clauses = { ( "case" Integer { "," Integer } | "default" ) Region } .

ParseResult parseClauses(OpAsmParser &parser, Type selector, ArrayAttr &cases,
                         Regions &clauses) {
  SmallVector<Attribute> lists;
  StringRef word;
  while (succeeded(parser.parseOptionalKeyword(&word, {"case", "default"}))) {
    SmallVector<int64_t> values;
    auto parseValue = [&]() -> ParseResult {
      SMLoc position = parser.getCurrentLocation();
      APInt value;
      if (parser.parseInteger(value))
        return failure();
      if (!fit(value, selector))
        return parser.emitError(position, "the case is not a value of ")
               << selector;
      values.push_back(value.sextOrTrunc(64).getSExtValue());
      return success();
    };
    if ((word == "case" && parser.parseCommaSeparatedList(parseValue)) ||
        parser.parseRegion(*clauses.emplace_back(std::make_unique<Region>())))
      return failure();
    lists.push_back(parser.getBuilder().getDenseI64ArrayAttr(values));
  }
  cases = parser.getBuilder().getArrayAttr(lists);
  return success();
}

void printClauses(OpAsmPrinter &printer, Operation *, Type selector,
                  ArrayAttr cases, MutableArrayRef<Region> clauses) {
  for (auto [list, clause] :
       llvm::zip(cases.getAsRange<DenseI64ArrayAttr>(), clauses)) {
    printer.printNewline();
    printer << (list.empty() ? "default" : "case ");
    llvm::interleaveComma(list.asArrayRef(), printer, [&](int64_t value) {
      APInt(64, value).print(printer.getStream(), isSigned(selector));
    });
    printer << ' ';
    printer.printRegion(clause);
  }
}

// Parts = [ "label" String ] Region { "label" String Region } .

ParseResult parseParts(OpAsmParser &parser, ArrayAttr &labels, Regions &parts) {
  SmallVector<Attribute> names;
  bool hasLabel = succeeded(parser.parseOptionalKeyword("label"));
  do {
    std::string name;
    if ((hasLabel && parser.parseString(&name)) ||
        parser.parseRegion(*parts.emplace_back(std::make_unique<Region>())))
      return failure();
    names.push_back(parser.getBuilder().getStringAttr(name));
    hasLabel = succeeded(parser.parseOptionalKeyword("label"));
  } while (hasLabel);
  labels = parser.getBuilder().getArrayAttr(names);
  return success();
}

void printParts(OpAsmPrinter &printer, Operation *, ArrayAttr labels,
                MutableArrayRef<Region> parts) {
  for (auto [index, label, part] :
       llvm::enumerate(labels.getAsRange<StringAttr>(), parts)) {
    if (index != 0 || !label.empty())
      printer << (index == 0 ? "label " : " label ") << label << ' ';
    printer.printRegion(part);
  }
}

ParseResult parseCallee(OpAsmParser &parser, Type &type, Types &params,
                        Types &results) {
  FuncType kind;
  if (parseKind(parser, "a function", type, kind))
    return failure();
  llvm::append_range(params, kind.getParams());
  llvm::append_range(results, kind.getResults());
  return success();
}

ParseResult parseCallee(OpAsmParser &parser, Type &type, Types &params) {
  SmallVector<Type> discarded;
  return parseCallee(parser, type, params, discarded);
}

ParseResult parseStruct(OpAsmParser &parser, Type &type, Types &fields) {
  StructType kind;
  if (parseKind(parser, "a struct", type, kind))
    return failure();
  for (FieldAttr field : kind.getFields())
    fields.push_back(field.getType());
  return success();
}

ParseResult parseIndexed(OpAsmParser &parser, Type &type, Type &address) {
  SMLoc position = parser.getCurrentLocation();
  if (parseGoType(parser, type))
    return failure();
  Type sequence = isA<PointerType>(type) ? elementType(type) : type;
  if (!isA<SliceType>(type) && (sequence == type || !isA<ArrayType>(sequence)))
    return parser.emitError(position, "cannot index ") << type;
  address = elementPointerType(sequence);
  return success();
}

ParseResult parseAppended(OpAsmParser &parser, ArrayRef<Operand> operands,
                          Type &type, Types &elements) {
  SliceType kind;
  if (parseKind(parser, "a slice", type, kind))
    return failure();
  elements.assign(operands.size(), kind.getElementType());
  return success();
}

ParseResult parseIteration(OpAsmParser &parser, Type &type, Type &iterator) {
  MapType kind;
  if (parseKind(parser, "a map", type, kind))
    return failure();
  iterator = MapIteratorType::get(parser.getContext(), kind.getKeyType(),
                                  kind.getElementType());
  return success();
}

} // namespace gomlir::go::syntax
