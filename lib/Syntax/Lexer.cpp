#include "lib/Syntax/Lexer.h"

#include "lib/Support/Unicode.h"
#include "lib/Syntax/Directives.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Unicode.h"

using llvm::StringRef;

namespace gomlir::syntax {

StringRef getSpelling(Tok kind) {
  static constexpr StringRef spellings[] = {
#define TOKEN(Kind, spelling) spelling,
#include "lib/Syntax/Tokens.def"
  };
  return spellings[static_cast<unsigned>(kind)];
}

static bool isAsciiWord(char c) { return llvm::isAlnum(c) || c == '_'; }

/// See "Semicolons" in the Go specification.
static bool mayEndStatement(Tok kind) {
  switch (kind) {
  case Tok::Ident:
  case Tok::Literal:
  case Tok::Break:
  case Tok::Continue:
  case Tok::Fallthrough:
  case Tok::Return:
  case Tok::IncDec:
  case Tok::RParen:
  case Tok::RBracket:
  case Tok::RBrace:
    return true;
  default:
    return false;
  }
}

Lexer::Lexer(SourceFile &source, DiagnosticEngine &diags)
    : source(source), diags(diags), begin(source.getText().begin()),
      cursor(begin), end(source.getText().end()) {
  if (source.getText().starts_with(byteOrderMark))
    cursor += byteOrderMark.size();
  static constexpr Diagnostic<StringRef> wide{
      "the file is in {0}; save it as UTF-8"};
  if (std::optional<StringRef> name = detectWideEncoding(source.getText())) {
    diags.emit(posAt(begin), wide, *name);
    stop();
  }
}

void Lexer::stop() {
  cursor = end;
  wantsSemicolon = false;
}

bool Lexer::consume(char c) {
  if (*cursor != c)
    return false;
  ++cursor;
  return true;
}

std::optional<uint32_t> Lexer::consumeRune() {
  static constexpr Diagnostic<> nul{"invalid NUL character"};
  static constexpr Diagnostic<> encoding{"invalid UTF-8 encoding"};
  static constexpr Diagnostic<> latin1{
      "invalid UTF-8 encoding: the file seems to be in Latin-1 or "
      "Windows-1252; save it as UTF-8"};
  static constexpr Diagnostic<> lateMark{
      "invalid BOM after the start of the file"};
  if (llvm::isASCII(*cursor) && *cursor != 0)
    return *cursor++;

  Pos pos = posAt(cursor);
  DecodedRune rune = decodeUtf8(StringRef(cursor, end - cursor));
  cursor += rune.size;
  if (rune.isValid && rune.value != 0 && rune.value != 0xFEFF)
    return rune.value;
  if (rune.isValid) {
    diags.emit(pos, rune.value == 0 ? nul : lateMark);
    return std::nullopt;
  }
  const bool isFirst = !std::exchange(hasInvalidBytes, true);
  diags.emit(pos,
             isFirst && looksLikeLatin1(source.getText()) ? latin1 : encoding);
  return std::nullopt;
}

std::string Lexer::describeRuneAt(const char *where) const {
  DecodedRune rune = decodeUtf8(StringRef(where, end - where));
  std::string text;
  llvm::raw_string_ostream os(text);
  os << llvm::format("U+%04X", rune.value);
  if (rune.isValid &&
      llvm::sys::unicode::isPrintable(static_cast<int>(rune.value)))
    os << " '" << StringRef(where, rune.size) << "'";
  return text;
}

void Lexer::noteComment(const char *start) {
  StringRef text(start, cursor - start);
  StringRef body = text.drop_front(2);
  if (!body.starts_with("go:") && !body.starts_with("line "))
    return;

  bool isGeneral = text[1] == '*';
  StringRef before(begin, start - begin);
  before = before.substr(before.rfind('\n') + 1);
  before.consume_front(byteOrderMark);
  DirectiveComment comment{posAt(start), text, before.trim(" \t\r").empty()};

  if (!comment.isLineDirective()) {
    if (!isGeneral)
      comments.push_back(comment);
  } else if (isGeneral || before.empty()) {
    comments.push_back(comment);
    // The `//` form describes the line that follows it.
    const char *target = isGeneral || cursor == end ? cursor : cursor + 1;
    body = isGeneral ? body.drop_back(2) : body.rtrim('\r');
    body.consume_front("line ");
    applyLineDirective(source, body, posAt(body.begin()), posAt(target), diags);
  }
}

void Lexer::skipLineComment() {
  const char *start = cursor;
  while (cursor != end && *cursor != '\n')
    consumeRune();
  noteComment(start);
}

bool Lexer::skipGeneralComment() {
  static constexpr Diagnostic<> unterminated{"comment not terminated"};
  const char *start = cursor;
  bool hasNewline = false;
  for (cursor += 2; cursor != end;) {
    std::optional<uint32_t> rune = consumeRune();
    hasNewline |= rune == '\n';
    if (rune == '*' && consume('/')) {
      noteComment(start);
      return hasNewline;
    }
  }
  diags.emit(posAt(start), unterminated);
  return hasNewline;
}

const char *Lexer::skipSpace() {
  while (true) {
    const char *start = cursor;
    if (*cursor == ' ' || *cursor == '\t' || *cursor == '\r') {
      ++cursor;
    } else if (consume('\n')) {
      if (wantsSemicolon)
        return start;
    } else if (*cursor == '/' && cursor[1] == '/') {
      skipLineComment();
      if (wantsSemicolon)
        return start;
    } else if (*cursor == '/' && cursor[1] == '*') {
      if (skipGeneralComment() && wantsSemicolon)
        return start;
    } else {
      return cursor == end && wantsSemicolon ? cursor : nullptr;
    }
  }
}

Token Lexer::next() {
  Token token;
  const char *start = nullptr;
  do {
    if (const char *lineEnd = skipSpace()) {
      wantsSemicolon = false;
      return {.kind = Tok::Semicolon, .pos = posAt(lineEnd)};
    }
    start = cursor;
  } while (!lexToken(token));

  token.pos = posAt(start);
  token.text = StringRef(start, cursor - start);
  wantsSemicolon = mayEndStatement(token.kind);
  return token;
}

bool Lexer::lexToken(Token &token) {
  static constexpr Diagnostic<std::string> invalid{"invalid character {0}"};
  char c = *cursor;
  if (cursor == end) {
    token.kind = Tok::Eof;
  } else if (llvm::isDigit(c) || (c == '.' && llvm::isDigit(cursor[1]))) {
    lexNumber(token);
  } else if (isAsciiWord(c) || !llvm::isASCII(c)) {
    lexIdentifier(token);
  } else if (c == '"' || c == '\'') {
    lexQuoted(token);
  } else if (c == '`') {
    lexRawString(token);
  } else if (!lexPunctuation(token)) {
    const char *start = --cursor;
    if (consumeRune())
      diags.emit(posAt(start), invalid, describeRuneAt(start));
    return false;
  }
  return true;
}

void Lexer::lexIdentifier(Token &token) {
  static constexpr Diagnostic<std::string> invalid{
      "invalid character {0} in identifier"};
  static constexpr Diagnostic<std::string> leadingDigit{
      "identifier cannot begin with digit {0}"};
  const char *start = cursor;
  while (true) {
    while (isAsciiWord(*cursor))
      ++cursor;
    if (llvm::isASCII(*cursor))
      break;
    // Any other character is taken in, so that it costs only one error.
    const char *where = cursor;
    std::optional<uint32_t> rune = consumeRune();
    if (!rune || isUnicodeLetter(*rune))
      continue;
    if (!isUnicodeDigit(*rune))
      diags.emit(posAt(where), invalid, describeRuneAt(where));
    else if (where == start)
      diags.emit(posAt(where), leadingDigit, describeRuneAt(where));
  }
  token.kind = llvm::StringSwitch<Tok>(StringRef(start, cursor - start))
#define KEYWORD(Kind, spelling) .Case(spelling, Tok::Kind)
#include "lib/Syntax/Tokens.def"
                   .Default(Tok::Ident);
}

bool Lexer::lexPunctuation(Token &token) {
  auto plain = [&](Tok kind, BinaryOp op = BinaryOp::Add) {
    token.kind = kind;
    token.op = op;
    return true;
  };
  auto binary = [&](BinaryOp op) { return plain(Tok::Binary, op); };
  auto assignable = [&](BinaryOp op) {
    return plain(consume('=') ? Tok::OpAssign : Tok::Binary, op);
  };

  switch (*cursor++) {
  case '(':
    return plain(Tok::LParen);
  case ')':
    return plain(Tok::RParen);
  case '[':
    return plain(Tok::LBracket);
  case ']':
    return plain(Tok::RBracket);
  case '{':
    return plain(Tok::LBrace);
  case '}':
    return plain(Tok::RBrace);
  case ',':
    return plain(Tok::Comma);
  case ';':
    return plain(Tok::Semicolon);
  case '~':
    return plain(Tok::Tilde);
  case ':':
    return plain(consume('=') ? Tok::Define : Tok::Colon);
  case '.':
    if (cursor[0] != '.' || cursor[1] != '.')
      return plain(Tok::Dot);
    cursor += 2;
    return plain(Tok::Ellipsis);
  case '=':
    return consume('=') ? binary(BinaryOp::Eq) : plain(Tok::Assign);
  case '!':
    return consume('=') ? binary(BinaryOp::Ne) : plain(Tok::Not);
  case '+':
    return consume('+') ? plain(Tok::IncDec, BinaryOp::Add)
                        : assignable(BinaryOp::Add);
  case '-':
    return consume('-') ? plain(Tok::IncDec, BinaryOp::Sub)
                        : assignable(BinaryOp::Sub);
  case '*':
    return assignable(BinaryOp::Mul);
  case '/':
    return assignable(BinaryOp::Div);
  case '%':
    return assignable(BinaryOp::Rem);
  case '^':
    return assignable(BinaryOp::Xor);
  case '|':
    return consume('|') ? binary(BinaryOp::LogicalOr)
                        : assignable(BinaryOp::Or);
  case '&':
    if (consume('&'))
      return binary(BinaryOp::LogicalAnd);
    return assignable(consume('^') ? BinaryOp::AndNot : BinaryOp::And);
  case '<':
    if (consume('-'))
      return plain(Tok::Arrow);
    if (consume('<'))
      return assignable(BinaryOp::Shl);
    return binary(consume('=') ? BinaryOp::Le : BinaryOp::Lt);
  case '>':
    if (consume('>'))
      return assignable(BinaryOp::Shr);
    return binary(consume('=') ? BinaryOp::Ge : BinaryOp::Gt);
  default:
    return false;
  }
}

} // namespace gomlir::syntax
