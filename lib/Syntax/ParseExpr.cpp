// Parses expressions. Types are operands too, since only the checker can tell
// `T(x)` from `f(x)`.

#include "lib/Syntax/Parser.h"
#include "lib/Syntax/Printer.h"

#include "llvm/Support/SaveAndRestore.h"

#include <optional>

using llvm::dyn_cast;
using llvm::isa;
using llvm::SaveAndRestore;

namespace gomlir::syntax {

const Ident *Parser::makeIdent(Pos pos, llvm::StringRef spelling) {
  auto *ident = create<Ident>(pos);
  ident->name = Name::get(spelling);
  return ident;
}

const Ident *Parser::parseIdent() {
  const Ident *ident = makeIdent(token.pos, at(Tok::Ident) ? token.text : "_");
  expect(Tok::Ident);
  return ident;
}

List<Ident> Parser::parseIdentList(const Ident *first) {
  Vector<Ident> idents{first};
  while (consume(Tok::Comma))
    idents.push_back(parseIdent());
  return context.copy(idents);
}

BasicLit *Parser::parseOptionalLiteral() {
  if (!at(Tok::Literal))
    return nullptr;
  auto *literal = create<BasicLit>(token.pos);
  literal->litKind = token.litKind;
  literal->isBad = token.isBad;
  literal->text = token.text;
  advance();
  return literal;
}

const Expr *Parser::parseEnclosedExpr() {
  SaveAndRestore enclosed(inHeader, false);
  return parseExpr();
}

Parser::Vector<Expr> Parser::parseExprList() {
  Vector<Expr> exprs{parseExpr()};
  while (consume(Tok::Comma))
    exprs.push_back(parseExpr());
  return exprs;
}

static unsigned getPrecedence(BinaryOp op) {
  if (op >= BinaryOp::Mul)
    return 5;
  if (op >= BinaryOp::Add)
    return 4;
  if (isComparison(op))
    return 3;
  return op == BinaryOp::LogicalAnd ? 2 : 1;
}

const Expr *Parser::makeBinary(Pos pos, BinaryOp op, const Expr *lhs,
                               const Expr *rhs) {
  auto *binary = create<BinaryExpr>(pos);
  binary->op = op;
  binary->lhs = lhs;
  binary->rhs = rhs;
  return binary;
}

const Expr *Parser::makeUnary(Pos pos, UnaryOp op, const Expr *operand) {
  auto *unary = create<UnaryExpr>(pos);
  unary->op = op;
  unary->operand = operand;
  return unary;
}

// Expression = UnaryExpr | Expression binary_op Expression .
const Expr *Parser::parseBinaryExpr(const Ident *first,
                                    unsigned minPrecedence) {
  Nesting nesting(*this);
  const Expr *expr = first ? parsePrimaryExpr(first) : parseUnaryExpr();
  while (at(Tok::Binary) && getPrecedence(token.op) >= minPrecedence) {
    BinaryOp op = token.op;
    Pos pos = advance();
    nesting.wrap();
    expr = makeBinary(pos, op, expr,
                      parseBinaryExpr(nullptr, getPrecedence(op) + 1));
  }
  return expr;
}

static std::optional<UnaryOp> getUnaryOp(const Token &token) {
  if (token.kind == Tok::Not)
    return UnaryOp::Not;
  if (token.kind == Tok::Tilde)
    return UnaryOp::Tilde;
  if (token.kind == Tok::Arrow)
    return UnaryOp::Recv;
  if (token.kind != Tok::Binary)
    return std::nullopt;
  switch (token.op) {
  case BinaryOp::Add:
    return UnaryOp::Plus;
  case BinaryOp::Sub:
    return UnaryOp::Neg;
  case BinaryOp::Xor:
    return UnaryOp::Complement;
  case BinaryOp::Mul:
    return UnaryOp::Deref;
  case BinaryOp::And:
    return UnaryOp::Address;
  default:
    return std::nullopt;
  }
}

bool Parser::atExprStart() const {
  switch (token.kind) {
  case Tok::Ident:
  case Tok::Literal:
  case Tok::LParen:
  case Tok::LBracket:
  case Tok::Func:
  case Tok::Struct:
  case Tok::Map:
  case Tok::Chan:
  case Tok::Interface:
    return true;
  default:
    return !at(Tok::Tilde) && getUnaryOp(token);
  }
}

// UnaryExpr = PrimaryExpr | unary_op UnaryExpr .
const Expr *Parser::parseUnaryExpr() {
  std::optional<UnaryOp> op = getUnaryOp(token);
  if (!op)
    return parsePrimaryExpr();
  Nesting nesting(*this);
  Pos pos = advance();
  const Expr *operand = parseUnaryExpr();
  if (*op == UnaryOp::Recv && isa<ChanType>(operand))
    return prependArrow(pos, operand);
  return makeUnary(pos, *op, operand);
}

/// Rereads `<-` and a channel type as one type. An arrow that the channel had
/// passes on to its element: `<-(chan<- chan T)` is `<-chan (<-chan T)`.
const Expr *Parser::prependArrow(Pos arrow, const Expr *type) {
  const auto *chan = dyn_cast<ChanType>(type);
  if (!chan || chan->direction == ChanDirection::Recv) {
    syntaxError(type->pos, "unexpected " + (chan ? "<-" : toString(type)) +
                               ", expected chan");
    return type;
  }
  auto *result = create<ChanType>(arrow);
  result->direction = ChanDirection::Recv;
  result->element = chan->direction == ChanDirection::Send
                        ? prependArrow(chan->element->pos, chan->element)
                        : chan->element;
  return result;
}

// PrimaryExpr = Operand { Selector | Index | Slice | TypeAssertion | Arguments
//                       | LiteralValue } .
const Expr *Parser::parsePrimaryExpr(const Ident *first) {
  Nesting nesting(*this);
  const Expr *expr = first ? first : parseOperand();
  for (;; nesting.wrap()) {
    if (at(Tok::Dot))
      expr = parseSelectorOrAssertion(expr);
    else if (at(Tok::LBracket))
      expr = parseIndexOrSlice(expr);
    else if (at(Tok::LParen))
      expr = parseCall(expr);
    else if (at(Tok::LBrace) && startsCompositeLit(unparen(expr)))
      expr = parseCompositeLit(expr);
    else
      return expr;
  }
}

// Operand = BasicLit | FunctionLit | identifier | "(" Expression ")" | Type .
const Expr *Parser::parseOperand() {
  switch (token.kind) {
  case Tok::Ident:
    return parseIdent();
  case Tok::Literal:
    return parseOptionalLiteral();
  case Tok::LParen: {
    auto *paren = create<ParenExpr>(advance());
    paren->operand = parseEnclosedExpr();
    expect(Tok::RParen);
    return paren;
  }
  case Tok::Func: {
    Pos pos = advance();
    const FuncType *type = parseSignature("function type");
    if (!at(Tok::LBrace))
      return type;
    auto *literal = create<FuncLit>(pos);
    literal->type = type;
    literal->body = parseFuncBody();
    return literal;
  }
  case Tok::LBracket:
  case Tok::Chan:
  case Tok::Map:
  case Tok::Struct:
  case Tok::Interface:
    return parseType();
  default: {
    const Expr *bad = makeBadExpr();
    expected("expression");
    skipTo({Tok::RParen, Tok::RBracket, Tok::RBrace});
    return bad;
  }
  }
}

const Expr *Parser::parseSelectorOrAssertion(const Expr *operand) {
  Pos dot = advance();
  if (at(Tok::Ident)) {
    auto *selector = create<SelectorExpr>(dot);
    selector->operand = operand;
    selector->selector = parseIdent();
    return selector;
  }
  if (!consume(Tok::LParen)) {
    expected("name or (");
    skipTo({Tok::Semicolon, Tok::RParen});
    return operand;
  }
  if (consume(Tok::Type)) {
    auto *guard = create<TypeSwitchGuard>(dot);
    guard->operand = operand;
    expect(Tok::RParen);
    return guard;
  }
  auto *assertion = create<AssertExpr>(dot);
  assertion->operand = operand;
  assertion->type = parseType();
  expect(Tok::RParen);
  return assertion;
}

const Expr *Parser::parseIndexOrSlice(const Expr *operand) {
  static constexpr Diagnostic<llvm::StringRef> missingIndex{
      "{0} index required in 3-index slice"};
  SaveAndRestore enclosed(inHeader, false);
  Pos lbracket = advance();

  const Expr *low = nullptr;
  if (!at(Tok::Colon)) {
    low = parseExpr();
    Vector<Expr> indices{low};
    if (parseMoreTypeArgs(indices) || at(Tok::RBracket)) {
      expect(Tok::RBracket);
      return makeInstance(lbracket, operand, indices);
    }
  }
  if (!consume(Tok::Colon)) {
    expected("comma, : or ]");
    skipTo({Tok::Comma, Tok::Colon, Tok::RBracket});
  }

  auto *slice = create<SliceExpr>(lbracket);
  slice->operand = operand;
  slice->low = low;
  if (!at(Tok::Colon) && !at(Tok::RBracket))
    slice->high = parseExpr();
  if (at(Tok::Colon)) {
    if (!slice->high) {
      diags.emit(token.pos, missingIndex, "middle");
      slice->high = makeBadExpr();
    }
    advance();
    if (at(Tok::RBracket))
      diags.emit(token.pos, missingIndex, "final");
    else
      slice->max = parseExpr();
  }
  expect(Tok::RBracket);
  return slice;
}

const Expr *Parser::parseCall(const Expr *callee) {
  auto *call = create<CallExpr>(advance());
  call->callee = callee;
  Vector<Expr> args;
  call->rparen = parseList("argument list", Tok::Comma, Tok::RParen, [&] {
    args.push_back(parseEnclosedExpr());
    call->hasDots = consume(Tok::Ellipsis);
    return !call->hasDots;
  });
  call->args = context.copy(args);
  return call;
}

/// Whether the form of `expr` leaves open that it is a type.
static bool mayBeType(const Expr *expr) {
  expr = unparen(expr);
  if (const auto *unary = dyn_cast<UnaryExpr>(expr))
    return unary->op == UnaryOp::Deref;
  if (const auto *index = dyn_cast<IndexExpr>(expr))
    return mayBeType(index->operand) && mayBeType(index->indices.front());
  return isa<Ident, SelectorExpr, BadExpr>(expr) ||
         expr->kind >= NodeKind::ArrayType;
}

bool Parser::startsCompositeLit(const Expr *type) const {
  if (isa<ArrayType, SliceType, StructType, MapType>(type))
    return true;
  return !inHeader && isa<Ident, SelectorExpr, IndexExpr>(type) &&
         mayBeType(type);
}

// LiteralValue = "{" [ KeyedElement { "," KeyedElement } [ "," ] ] "}" .
// KeyedElement = [ Element ":" ] Element .
const Expr *Parser::parseCompositeLit(const Expr *type) {
  if (llvm::isa_and_present<ParenExpr>(type))
    syntaxError(token.pos, "cannot parenthesize type in composite literal");
  Nesting nesting(*this);
  auto parseElement = [&] {
    return at(Tok::LBrace) ? parseCompositeLit(nullptr) : parseEnclosedExpr();
  };

  auto *literal = create<CompositeLit>(advance());
  literal->type = type;
  Vector<Expr> elements;
  literal->rbrace =
      parseList("composite literal", Tok::Comma, Tok::RBrace, [&] {
        const Expr *element = parseElement();
        if (at(Tok::Colon)) {
          auto *pair = create<KeyValueExpr>(advance());
          pair->key = element;
          pair->value = parseElement();
          element = pair;
        }
        elements.push_back(element);
        return true;
      });
  literal->elements = context.copy(elements);
  return literal;
}

} // namespace gomlir::syntax
