// The generated op classes. They are slow to compile, so nothing else is here.

#include "dialects/Go/IR/GoOps.h"

using namespace mlir;
using namespace gomlir::go;

/// Binds the name at once: parsing later ops infers types through it.
static ParseResult parseUnderlying(OpAsmParser &parser, StringAttr name,
                                   TypeAttr &underlying) {
  SMLoc position = parser.getCurrentLocation();
  Type type;
  if (parser.parseType(type))
    return failure();
  underlying = TypeAttr::get(type);
  if (failed(NamedType::get(parser.getContext(), name).bind(type)))
    return parser.emitError(position, "another declaration binds ") << name;
  return success();
}

static void printUnderlying(OpAsmPrinter &printer, Operation *, StringAttr,
                            TypeAttr underlying) {
  printer << underlying.getValue();
}

static ParseResult parseTuple(OpAsmParser &parser,
                              SmallVectorImpl<Type> &types) {
  return parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren, [&] {
    return parser.parseType(types.emplace_back());
  });
}

static void printTuple(OpAsmPrinter &printer, Operation *, TypeRange types) {
  printer << '(' << types << ')';
}

#define GET_OP_CLASSES
#include "dialects/Go/IR/GoOps.cpp.inc"
