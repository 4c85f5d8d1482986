// From source text to tokens.

#ifndef GOMLIR_LIB_SYNTAX_LEXER_H
#define GOMLIR_LIB_SYNTAX_LEXER_H

#include "lib/Support/Diagnostics.h"
#include "lib/Support/SourceManager.h"
#include "lib/Syntax/Ast.h"

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace gomlir::syntax {

inline constexpr llvm::StringRef byteOrderMark = "\xEF\xBB\xBF";

enum class Tok : uint8_t {
#define TOKEN(Kind, spelling) Kind,
#include "lib/Syntax/Tokens.def"
};

llvm::StringRef getSpelling(Tok kind);

struct Token {
  Tok kind = Tok::Eof;
  /// For Binary, OpAssign and IncDec.
  BinaryOp op = BinaryOp::Add;
  /// For Literal.
  LitKind litKind = LitKind::Int;
  bool isBad = false;
  Pos pos;
  /// Empty for a semicolon that the lexer inserted.
  llvm::StringRef text;
};

/// A comment that begins `//go:` or is a line directive.
struct DirectiveComment {
  Pos pos;
  /// With the comment markers.
  llvm::StringRef text;
  bool isFirstOnLine;

  bool isLineDirective() const { return text.substr(2).starts_with("line "); }
};

/// Scans one file. It applies line directives itself, and queues every
/// directive comment for its user.
class Lexer {
public:
  Lexer(SourceFile &source, DiagnosticEngine &diags);

  Token next();
  /// Makes every later token Eof.
  void stop();

  /// The comments that have been passed over since the user last cleared this.
  std::vector<DirectiveComment> &getDirectiveComments() { return comments; }

private:
  Pos posAt(const char *where) const { return source.getPos(where - begin); }
  bool consume(char c);
  /// Steps over a character, reporting one that source text must not hold.
  std::optional<uint32_t> consumeRune();
  std::string describeRuneAt(const char *where) const;

  /// Returns where a semicolon must be inserted, or null.
  const char *skipSpace();
  void skipLineComment();
  /// Returns whether the comment holds a newline.
  bool skipGeneralComment();
  void noteComment(const char *start);

  /// Returns false after reporting a character that starts no token.
  bool lexToken(Token &token);
  bool lexPunctuation(Token &token);
  void lexIdentifier(Token &token);

  // LexLiteral.cpp
  void lexNumber(Token &token);
  void lexQuoted(Token &token);
  void lexRawString(Token &token);
  void lexEscape(Token &token, char quote);
  void reportBadLiteral(Token &token, const char *where, std::string message);

  SourceFile &source;
  DiagnosticEngine &diags;
  const char *begin;
  const char *cursor;
  const char *end;
  /// The last token may end a statement.
  bool wantsSemicolon = false;
  bool hasInvalidBytes = false;
  std::vector<DirectiveComment> comments;
};

} // namespace gomlir::syntax

#endif // GOMLIR_LIB_SYNTAX_LEXER_H
