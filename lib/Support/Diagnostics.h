// Errors in the program being compiled. Each is declared, with the types of its
// arguments, beside the code that emits it:
//
//   static constexpr Diagnostic<Name> redeclared{"{0} redeclared"};
//   static constexpr Diagnostic<> otherDeclaration{"other declaration"};
//   diags.emit(pos, redeclared, name).note(earlier, otherDeclaration);

#ifndef GOMLIR_LIB_SUPPORT_DIAGNOSTICS_H
#define GOMLIR_LIB_SUPPORT_DIAGNOSTICS_H

#include "lib/Support/SourceManager.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

#include <deque>
#include <string>
#include <type_traits>
#include <vector>

namespace gomlir {

/// Replaces each `{N}`, for one digit N, by the Nth argument. Other braces
/// stand for themselves.
std::string substituteArguments(llvm::StringRef format,
                                llvm::ArrayRef<std::string> arguments);

/// A kind of message. Arguments are printed with `raw_ostream <<`.
template <typename... Args>
struct Diagnostic {
  const char *format;

  std::string operator()(const Args &...args) const {
    return substituteArguments(format, {toText(args)...});
  }

private:
  template <typename T>
  static std::string toText(const T &value) {
    std::string text;
    llvm::raw_string_ostream os(text);
    os << value;
    return text;
  }
};

/// An error that was emitted, with its related places.
struct Report {
  struct Note {
    Pos pos;
    std::string message;
  };

  Pos pos;
  std::string message;
  std::vector<Note> notes;
  /// Stands in for an invalid `pos`: a place that is known only as text.
  std::string place;

  /// Adds an indented line. `notePos` may be invalid.
  template <typename... Args>
  Report &note(Pos notePos, const Diagnostic<Args...> &diagnostic,
               const std::type_identity_t<Args> &...args) {
    notes.push_back({notePos, diagnostic(args...)});
    return *this;
  }
};

struct DiagnosticStyle {
  /// The most errors to print; 0 prints all.
  unsigned errorLimit = 10;
  /// Show the source line and a caret, as suits a terminal.
  bool showSource = false;
  bool useColor = false;
  /// Files below this folder are shown as `./name`.
  std::string workingDirectory;
};

/// Prints `file:line:col: `, with the file named as the go command would.
void printPlace(llvm::raw_ostream &os, LineColumn place,
                const DiagnosticStyle &style);

/// Collects the errors of one compilation.
class DiagnosticEngine {
public:
  explicit DiagnosticEngine(const SourceManager &sources) : sources(sources) {}

  template <typename... Args>
  Report &emit(Pos pos, const Diagnostic<Args...> &diagnostic,
               const std::type_identity_t<Args> &...args) {
    return emit(Report{pos, diagnostic(args...)});
  }
  Report &emit(Report report) {
    return reports.emplace_back(std::move(report));
  }

  bool hasErrors() const { return !reports.empty(); }
  size_t getErrorCount() const { return reports.size(); }
  const std::deque<Report> &getReports() const { return reports; }
  const SourceManager &getSources() const { return sources; }

  /// Prints the errors sorted by position, without repeats.
  void print(llvm::raw_ostream &os, const DiagnosticStyle &style = {}) const;

private:
  const SourceManager &sources;
  std::deque<Report> reports;
};

} // namespace gomlir

#endif // GOMLIR_LIB_SUPPORT_DIAGNOSTICS_H
