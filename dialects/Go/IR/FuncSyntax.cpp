// The text of a function, in which the names of the parameters are data.

#include "dialects/Go/IR/GoOps.h"
#include "dialects/Go/IR/Syntax.h"

#include "mlir/Interfaces/FunctionImplementation.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace gomlir::go {

/// Whether the printer writes the name as it is, and would not have made it up.
static bool isParameterName(StringRef name) {
  auto isWord = [](char c) { return llvm::isAlnum(c) || c == '_'; };
  if (name.empty() || llvm::isDigit(name[0]) || !llvm::all_of(name, isWord))
    return false;
  return !name.consume_front("arg") || name.empty() ||
         !llvm::all_of(name, llvm::isDigit);
}

void FuncOp::getAsmBlockArgumentNames(Region &region,
                                      OpAsmSetValueNameFn setName) {
  SmallPtrSet<Attribute, 8> params;
  for (Block &block : region)
    for (BlockArgument argument : block.getArguments())
      if (auto named = dyn_cast<NameLoc>(argument.getLoc()))
        if (!block.isEntryBlock() || (isParameterName(named.getName()) &&
                                      params.insert(named.getName()).second))
          setName(argument, named.getName());
}

// Func = [ Linkage ] Symbol Params [ "captures" Params ] [ "->" Results ]
//        [ "attributes" Dictionary ] [ Region ] .
// The visibility follows from the rest.

static ParseResult parseParams(OpAsmParser &parser,
                               SmallVectorImpl<OpAsmParser::Argument> &params) {
  auto parseParam = [&]() -> ParseResult {
    OpAsmParser::Argument &param = params.emplace_back();
    OptionalParseResult hasName =
        parser.parseOptionalOperand(param.ssaName, /*allowResultNumber=*/false);
    if (hasName.has_value() && (*hasName || parser.parseColon()))
      return failure();
    Builder &builder = parser.getBuilder();
    StringRef name = param.ssaName.name.substr(1);
    param.sourceLoc = isParameterName(name)
                          ? Location(NameLoc::get(builder.getStringAttr(name)))
                          : builder.getUnknownLoc();
    return syntax::parseGoType(parser, param.type);
  };
  return parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren,
                                        parseParam);
}

ParseResult FuncOp::parse(OpAsmParser &parser, OperationState &state) {
  Builder &builder = parser.getBuilder();
  Properties &properties = state.getOrAddProperties<Properties>();
  SMLoc position = parser.getCurrentLocation();
  if (StringRef keyword; succeeded(parser.parseOptionalKeyword(&keyword))) {
    std::optional<Linkage> linkage = symbolizeLinkage(keyword);
    if (!linkage)
      return parser.emitError(position, "expected a linkage or a name");
    properties.setLinkage(LinkageAttr::get(builder.getContext(), *linkage));
  }

  SmallVector<OpAsmParser::Argument> params;
  if (parser.parseSymbolName(properties.sym_name) ||
      parseParams(parser, params))
    return failure();
  size_t passed = params.size();
  SmallVector<Type> results;
  if ((succeeded(parser.parseOptionalKeyword("captures")) &&
       parseParams(parser, params)) ||
      syntax::parseResults(parser, results) ||
      parser.parseOptionalAttrDictWithKeyword(state.attributes) ||
      failed(verifyInherentAttrs(state.name, state.attributes,
                                 [&] { return parser.emitError(position); })))
    return failure();
  properties.setCaptures(
      builder.getI32IntegerAttr(static_cast<int32_t>(params.size() - passed)));
  properties.setFunctionType(TypeAttr::get(builder.getFunctionType(
      llvm::map_to_vector(params, [](auto &param) { return param.type; }),
      results)));

  Region &body = *state.addRegion();
  bool areNamed = llvm::all_of(
      params, [](auto &param) { return !param.ssaName.name.empty(); });
  position = parser.getCurrentLocation();
  if (!areNamed && succeeded(parser.parseOptionalLBrace()))
    return parser.emitError(position, "a body needs named parameters");
  OptionalParseResult hasBody = parser.parseOptionalRegion(body, params);
  if (hasBody.has_value() && *hasBody)
    return failure();
  if (hasBody.has_value() && body.empty())
    return parser.emitError(position, "expected a body that is not empty");
  if (body.empty())
    properties.setSymVisibility(builder.getStringAttr("private"));
  return success();
}

void FuncOp::print(OpAsmPrinter &printer) {
  auto printParams = [&](unsigned first, unsigned last) {
    printer << '(';
    llvm::interleaveComma(llvm::seq(first, last), printer, [&](unsigned index) {
      if (!isExternal())
        printer << getArgument(index) << ": ";
      syntax::printGoType(printer, getArgumentTypes()[index]);
    });
    printer << ')';
  };
  printer << ' ';
  if (getLinkage() != Linkage::External)
    printer << stringifyLinkage(getLinkage()) << ' ';
  printer.printSymbolName(getSymName());
  unsigned passed = getNumArguments() - getCaptures();
  printParams(0, passed);
  if (getCaptures() != 0) {
    printer << " captures";
    printParams(passed, getNumArguments());
  }
  syntax::printResults(printer, getResultTypes());
  function_interface_impl::printFunctionAttributes(
      printer, *this,
      {getSymVisibilityAttrName(), getLinkageAttrName(),
       getFunctionTypeAttrName(), getCapturesAttrName()});
  if (isExternal())
    return;
  printer << ' ';
  printer.printRegion(getBody(), /*printEntryBlockArgs=*/false);
}

} // namespace gomlir::go
