// Parses types and parameter lists.

#include "lib/Syntax/Parser.h"
#include "lib/Syntax/Walk.h"

#include "llvm/ADT/STLExtras.h"

using llvm::dyn_cast;
using llvm::StringRef;

namespace gomlir::syntax {

const Expr *Parser::parseType() {
  if (const Expr *type = parseOptionalType())
    return type;
  const Expr *bad = makeBadExpr();
  expected("type");
  skipTo({Tok::Comma, Tok::Colon, Tok::Semicolon, Tok::RParen, Tok::RBracket,
          Tok::RBrace});
  return bad;
}

// Type = TypeName [ TypeArgs ] | TypeLit | "(" Type ")" .
const Expr *Parser::parseOptionalType() {
  Nesting nesting(*this);
  if (at(BinaryOp::Mul)) {
    Pos star = advance();
    return makeUnary(star, UnaryOp::Deref, parseType());
  }
  switch (token.kind) {
  case Tok::Ident:
    return parseTypeName(parseIdent());
  case Tok::LBracket:
    return parseArrayOrSliceType(advance());
  case Tok::Arrow:
  case Tok::Chan:
    return parseChanType();
  case Tok::Struct:
    return parseStructType();
  case Tok::Interface:
    return parseInterfaceType();
  case Tok::Func:
    advance();
    return parseSignature("function type");
  case Tok::Map: {
    auto *map = create<MapType>(advance());
    expect(Tok::LBracket);
    map->key = parseType();
    expect(Tok::RBracket);
    map->element = parseType();
    return map;
  }
  case Tok::LParen: {
    auto *paren = create<ParenExpr>(advance());
    paren->operand = parseType();
    expect(Tok::RParen);
    return paren;
  }
  default:
    return nullptr;
  }
}

const Expr *Parser::makeInstance(Pos pos, const Expr *type, List<Expr> args) {
  auto *instance = create<IndexExpr>(pos);
  instance->operand = type;
  instance->indices = context.copy(args);
  return instance;
}

bool Parser::parseMoreTypeArgs(Vector<Expr> &args) {
  bool hasComma = at(Tok::Comma);
  while (consume(Tok::Comma)) {
    const Expr *type = parseOptionalType();
    if (!type)
      break;
    args.push_back(type);
  }
  return hasComma;
}

// TypeName = identifier [ "." identifier ] [ "[" TypeList [ "," ] "]" ] .
const Expr *Parser::parseTypeName(const Ident *first) {
  const Expr *type = first;
  if (at(Tok::Dot)) {
    auto *qualified = create<SelectorExpr>(advance());
    qualified->operand = first;
    qualified->selector = parseIdent();
    type = qualified;
  }
  if (!at(Tok::LBracket))
    return type;
  Pos lbracket = advance();
  Vector<Expr> args{parseType()};
  parseMoreTypeArgs(args);
  expect(Tok::RBracket);
  return makeInstance(lbracket, type, args);
}

const Expr *Parser::parseArrayOrSliceType(Pos lbracket, const Expr *length) {
  if (!length && consume(Tok::RBracket)) {
    auto *slice = create<SliceType>(lbracket);
    slice->element = parseType();
    return slice;
  }
  auto *array = create<ArrayType>(lbracket);
  array->length =
      length || consume(Tok::Ellipsis) ? length : parseEnclosedExpr();
  if (at(Tok::Comma)) {
    expected("]");
    advance();
  }
  expect(Tok::RBracket);
  array->element = parseType();
  return array;
}

/// Parses `name [N]T` or `name []T`, or else `name[A, B]`, which has no name of
/// its own. Only what follows the closing bracket tells them apart.
void Parser::parseArrayFieldOrInstance(Field &field, const Ident *name) {
  Pos lbracket = advance();
  if (at(Tok::RBracket)) {
    field.name = name;
    field.type = parseArrayOrSliceType(lbracket);
    return;
  }
  Vector<Expr> args{parseEnclosedExpr()};
  bool hasComma = parseMoreTypeArgs(args);
  expect(Tok::RBracket);
  const Expr *element = hasComma ? nullptr : parseOptionalType();
  if (!element) {
    field.type = makeInstance(lbracket, name, args);
    return;
  }
  auto *array = create<ArrayType>(lbracket);
  array->length = args.front();
  array->element = element;
  field.name = name;
  field.type = array;
}

// ChannelType = ( "chan" | "chan" "<-" | "<-" "chan" ) ElementType .
const Expr *Parser::parseChanType() {
  auto *chan = create<ChanType>(token.pos);
  if (consume(Tok::Arrow))
    chan->direction = ChanDirection::Recv;
  expect(Tok::Chan);
  if (chan->direction == ChanDirection::Both && consume(Tok::Arrow))
    chan->direction = ChanDirection::Send;
  chan->element = parseOptionalType();
  if (!chan->element) {
    chan->element = makeBadExpr();
    syntaxError(token.pos, "missing channel element type");
  }
  return chan;
}

// StructType = "struct" "{" { FieldDecl ";" } "}" .
const Expr *Parser::parseStructType() {
  auto *type = create<StructType>(advance());
  expect(Tok::LBrace);
  Vector<Field> fields;
  parseList("struct type", Tok::Semicolon, Tok::RBrace, [&] {
    parseFieldDecl(fields);
    return true;
  });
  type->fields = context.copy(fields);
  return type;
}

// FieldDecl = ( IdentifierList Type | EmbeddedField ) [ Tag ] .
void Parser::parseFieldDecl(Vector<Field> &fields) {
  auto *field = create<Field>(token.pos);
  List<Ident> moreNames;
  if (at(BinaryOp::Mul) || at(Tok::LParen)) {
    field->type = parseEmbeddedField();
  } else if (!at(Tok::Ident)) {
    expected("field name or embedded type");
    skipTo({Tok::Semicolon, Tok::RBrace});
    return;
  } else if (const Ident *name = parseIdent(); at(Tok::LBracket)) {
    parseArrayFieldOrInstance(*field, name);
  } else if (at(Tok::Dot) || at(Tok::Literal) || at(Tok::Semicolon) ||
             at(Tok::RBrace)) {
    field->type = parseTypeName(name);
  } else {
    field->name = name;
    moreNames = parseIdentList(name).drop_front();
    field->type = parseType();
  }

  field->tag = parseOptionalLiteral();
  if (field->tag && field->tag->litKind != LitKind::String)
    syntaxError(field->tag->pos, "struct field tag must be a string");
  fields.push_back(field);
  for (const Ident *name : moreNames) {
    auto *sibling = create<Field>(name->pos);
    sibling->name = name;
    sibling->type = field->type;
    sibling->tag = field->tag;
    fields.push_back(sibling);
  }
}

// EmbeddedField = [ "*" ] TypeName [ TypeArgs ] .
const Expr *Parser::parseEmbeddedField() {
  Pos star = at(BinaryOp::Mul) ? advance() : Pos();
  const Expr *type = nullptr;
  if (at(Tok::LParen)) {
    syntaxError(token.pos, "cannot parenthesize embedded type");
    type = parseType();
  } else if (at(Tok::Ident)) {
    type = parseType();
  } else {
    type = makeBadExpr();
    expected("name");
    skipTo({Tok::Semicolon, Tok::RBrace});
  }
  return star.isValid() ? makeUnary(star, UnaryOp::Deref, type) : type;
}

// InterfaceType = "interface" "{" { InterfaceElem ";" } "}" .
const Expr *Parser::parseInterfaceType() {
  auto *type = create<InterfaceType>(advance());
  expect(Tok::LBrace);
  Vector<Field> elements;
  parseList("interface type", Tok::Semicolon, Tok::RBrace, [&] {
    elements.push_back(parseInterfaceElement());
    return true;
  });
  type->elements = context.copy(elements);
  return type;
}

// InterfaceElem = MethodName Signature | TypeTerm { "|" TypeTerm } .
const Field *Parser::parseInterfaceElement() {
  auto *field = create<Field>(token.pos);
  if (!at(Tok::Ident)) {
    field->type = parseUnion(parseTypeTerm());
    return field;
  }

  const Ident *name = parseIdent();
  if (at(Tok::LBracket)) {
    // Read the arguments as parameters, to recognise a generic method.
    Pos lbracket = advance();
    Vector<Expr> args;
    bool hasNames = false;
    for (const Field *param : parseParams(ParamKind::TypeArgs)) {
      hasNames |= param->name != nullptr;
      args.push_back(param->type);
    }
    if (!hasNames && !args.empty()) {
      field->type = parseUnion(makeInstance(lbracket, name, args));
      return field;
    }
    syntaxError(lbracket, hasNames
                              ? "interface method must have no type parameters"
                              : "empty type argument list");
  }
  if (at(Tok::LParen)) {
    field->name = name;
    field->type = parseSignature("interface method");
  } else {
    field->type = parseUnion(parseTypeName(name));
  }
  return field;
}

// TypeTerm = [ "~" ] Type .
const Expr *Parser::parseTypeTerm() {
  if (at(Tok::Tilde)) {
    Pos tilde = advance();
    return makeUnary(tilde, UnaryOp::Tilde, parseType());
  }
  if (const Expr *type = parseOptionalType())
    return type;
  const Expr *bad = makeBadExpr();
  expected("~ term or type");
  skipTo(
      {Tok::Binary, Tok::Semicolon, Tok::RParen, Tok::RBracket, Tok::RBrace});
  return bad;
}

const Expr *Parser::parseUnion(const Expr *first) {
  Nesting nesting(*this);
  const Expr *terms = first;
  for (; at(BinaryOp::Or); nesting.wrap()) {
    Pos bar = advance();
    terms = makeBinary(bar, BinaryOp::Or, terms, parseTypeTerm());
  }
  return terms;
}

// Signature = [ TypeParameters ] Parameters [ Parameters | Type ] .
const FuncType *Parser::parseSignature(StringRef what,
                                       List<Field> *typeParams) {
  auto *type = create<FuncType>(token.pos);
  if (consume(Tok::LBracket)) {
    if (!typeParams)
      syntaxError(type->pos, what + " must have no type parameters");
    if (at(Tok::RBracket))
      syntaxError(token.pos, "empty type parameter list");
    List<Field> parsed = parseParams(ParamKind::TypeParams);
    if (typeParams)
      *typeParams = parsed;
  }

  expect(Tok::LParen);
  type->params = parseParams(ParamKind::Params);
  Pos resultPos = token.pos;
  if (consume(Tok::LParen)) {
    type->results = parseParams(ParamKind::Results);
  } else if (const Expr *resultType = parseOptionalType()) {
    auto *result = create<Field>(resultPos);
    result->type = resultType;
    type->results = context.copy(Vector<Field>{result});
  }
  return type;
}

List<Field> Parser::parseParams(ParamKind kind, Field *first) {
  bool inBrackets = kind >= ParamKind::TypeParams;
  Tok close = inBrackets ? Tok::RBracket : Tok::RParen;
  llvm::SmallVector<Field *> params;
  if (first && first->type && consume(close))
    return context.copy(Vector<Field>{first});

  Pos closePos = parseList("parameter list", Tok::Comma, close, [&] {
    Field *param = std::exchange(first, nullptr);
    if (!param || !param->type)
      param = parseParam(inBrackets, param ? param->name : nullptr);
    if (param) {
      params.push_back(param);
    } else {
      expected(getSpelling(close));
      skipTo({Tok::Comma, close});
    }
    return true;
  });
  distributeParamTypes(params, kind, closePos);
  checkVariadic(params, kind);
  return context.copy(List<Field>(params));
}

/// Parses a name, a type, or both. A lone identifier is taken for a name.
Field *Parser::parseParam(bool inBrackets, const Ident *name) {
  auto *param = create<Field>(name ? name->pos : token.pos);
  if (!name && at(Tok::Ident))
    name = parseIdent();

  if (name && at(Tok::LBracket)) {
    parseArrayFieldOrInstance(*param, name);
  } else if (name && (at(Tok::Dot) || (inBrackets && at(BinaryOp::Or)))) {
    param->type = parseTypeName(name);
  } else if (param->name = name; at(Tok::Ellipsis)) {
    auto *dots = create<DotsType>(advance());
    dots->element = parseType();
    param->type = dots;
  } else {
    param->type =
        inBrackets && at(Tok::Tilde) ? parseTypeTerm() : parseOptionalType();
  }

  if (inBrackets && param->type)
    param->type = parseUnion(param->type);
  return param->name || param->type ? param : nullptr;
}

/// Either no parameter is named, and lone identifiers are types, or all are,
/// and lone identifiers share the next type.
void Parser::distributeParamTypes(llvm::ArrayRef<Field *> params,
                                  ParamKind kind, Pos close) {
  bool areTypeParams = kind == ParamKind::TypeParams;
  auto isComplete = [](const Field *param) {
    return param->name && param->type;
  };
  if (!areTypeParams && llvm::none_of(params, isComplete)) {
    for (Field *param : params)
      if (param->name)
        param->type = std::exchange(param->name, nullptr);
    return;
  }

  const auto *unnamed =
      llvm::find_if(params, [](const Field *param) { return !param->name; });
  if (unnamed != params.end())
    syntaxError(getStartPos((*unnamed)->type),
                areTypeParams ? "missing type parameter name"
                              : "missing parameter name");
  else if (!params.empty() && !params.back()->type)
    syntaxError(close, areTypeParams ? "missing type constraint"
                                     : "missing parameter type");

  const Expr *type = nullptr;
  for (Field *param : llvm::reverse(params)) {
    if (!param->type)
      param->type = type ? type : create<BadExpr>(param->pos);
    if (!param->name)
      param->name = makeIdent(param->pos, "_");
    type = param->type;
  }
}

void Parser::checkVariadic(llvm::ArrayRef<Field *> params, ParamKind kind) {
  static constexpr Diagnostic<> notLast{
      "can only use ... with final parameter"};
  static constexpr Diagnostic<> notParam{"invalid use of ..."};
  bool mayBeVariadic = kind == ParamKind::Params;
  bool isReported = false;
  for (Field *param : params) {
    const auto *dots = dyn_cast<DotsType>(param->type);
    if (!dots || (mayBeVariadic && param == params.back()))
      continue;
    if (!std::exchange(isReported, true))
      diags.emit(dots->pos, mayBeVariadic ? notLast : notParam);
    param->type = dots->element;
  }
}

} // namespace gomlir::syntax
