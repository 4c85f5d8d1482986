// The parser's handling of tokens, errors and nesting.

#include "lib/Syntax/Parser.h"

#include "llvm/ADT/STLExtras.h"

using llvm::StringRef;
using llvm::Twine;

namespace gomlir::syntax {

const File *parseFile(SourceFile &source, AstContext &context,
                      DiagnosticEngine &diags, ParseMode mode) {
  return Parser(source, context, diags).parseFile(mode);
}

Parser::Parser(SourceFile &source, AstContext &context, DiagnosticEngine &diags)
    : source(source), context(context), diags(diags),
      errorsBefore(diags.getErrorCount()), lexer(source, diags) {}

Pos Parser::advance() {
  Pos pos = token.pos;
  token = lexer.next();
  if (!lexer.getDirectiveComments().empty())
    collectDirectives();
  return pos;
}

bool Parser::consume(Tok kind) {
  if (!at(kind))
    return false;
  advance();
  return true;
}

void Parser::expect(Tok kind) {
  if (!at(kind))
    expected(getSpelling(kind));
  advance();
}

void Parser::syntaxError(Pos pos, const Twine &message) {
  static constexpr Diagnostic<std::string> error{"syntax error: {0}"};
  // Whatever is still open at the end was most likely left so by recovery.
  if (at(Tok::Eof) && diags.getErrorCount() != errorsBefore)
    return;
  unsigned line = source.resolvePhysical(pos).line;
  if (std::exchange(lastErrorLine, line) != line)
    diags.emit(pos, error, message.str());
}

bool hasSyntaxErrors(const DiagnosticEngine &diags) {
  return llvm::any_of(diags.getReports(), [](const Report &report) {
    return report.message.starts_with("syntax error:");
  });
}

static std::string describe(const Token &token, const SourceFile &source) {
  switch (token.kind) {
  case Tok::Ident:
  case Tok::Literal:
    return (getSpelling(token.kind) + " " + token.text.split('\n').first).str();
  case Tok::Semicolon:
    if (!token.text.empty())
      return "semicolon";
    return source.getOffset(token.pos) == source.getText().size() ? "EOF"
                                                                  : "newline";
  case Tok::Eof:
  case Tok::Comma:
    return getSpelling(token.kind).str();
  default:
    return ((token.kind >= Tok::Break ? "keyword " : "") + token.text).str();
  }
}

void Parser::unexpected(const Twine &detail) {
  syntaxError(token.pos, "unexpected " + describe(token, source) + detail);
}

void Parser::skipTo(std::initializer_list<Tok> stops) {
  static constexpr Tok statementKeywords[] = {
      Tok::Break,  Tok::Const,  Tok::Continue, Tok::Defer, Tok::Fallthrough,
      Tok::For,    Tok::Go,     Tok::Goto,     Tok::If,    Tok::Return,
      Tok::Select, Tok::Switch, Tok::Type,     Tok::Var};
  while (!at(Tok::Eof) && !llvm::is_contained(stops, token.kind) &&
         !(inFunction && llvm::is_contained(statementKeywords, token.kind)))
    advance();
}

Pos Parser::parseList(StringRef what, Tok separator, Tok close,
                      llvm::function_ref<bool()> parseElement) {
  for (bool mayContinue = true; mayContinue && !at(close) && !at(Tok::Eof);) {
    mayContinue = parseElement();
    if (consume(separator) || at(close))
      continue;
    unexpected(" in " + what + "; possibly missing " + getSpelling(separator) +
               " or " + getSpelling(close));
    skipTo({Tok::RParen, Tok::RBracket, Tok::RBrace});
    if (!at(close))
      return token.pos;
  }
  Pos pos = token.pos;
  expect(close);
  return pos;
}

Parser::Nesting::Nesting(Parser &parser)
    : parser(parser), outerDeepest(parser.deepest) {
  parser.deepest = ++parser.depth;
  parser.checkDepth();
}

Parser::Nesting::~Nesting() {
  --parser.depth;
  parser.deepest = std::max(parser.deepest, outerDeepest);
}

void Parser::Nesting::wrap() {
  ++parser.deepest;
  parser.checkDepth();
}

void Parser::checkDepth() {
  static constexpr Diagnostic<unsigned> tooDeep{
      "syntax error: nested more than {0} levels deep"};
  static constexpr Diagnostic<unsigned> tooManyBlocks{
      "syntax error: blocks nested more than {0} deep"};
  if (at(Tok::Eof))
    return;
  if (deepest > maxNestingDepth)
    diags.emit(token.pos, tooDeep, maxNestingDepth);
  else if (blockDepth > maxBlockDepth)
    diags.emit(token.pos, tooManyBlocks, maxBlockDepth);
  else
    return;
  lexer.stop();
  advance();
}

} // namespace gomlir::syntax
