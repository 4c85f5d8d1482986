// Takes a loaded package from source text to a checked tree.

#ifndef GOMLIR_LIB_FRONTEND_FRONTEND_H
#define GOMLIR_LIB_FRONTEND_FRONTEND_H

#include "lib/Check/Check.h"
#include "lib/Load/Package.h"
#include "lib/Support/Diagnostics.h"
#include "lib/Support/SourceManager.h"
#include "lib/Syntax/Ast.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace gomlir {

/// Files whose buffer identifiers are their paths.
using SourceTexts = std::vector<std::unique_ptr<llvm::MemoryBuffer>>;

/// Supplies the text of an imported package: its source or its interface.
using ImportReader =
    std::function<llvm::Expected<SourceTexts>(const load::Package &)>;

llvm::Expected<SourceTexts> readSources(const load::Package &package);

/// How errors are shown on this process's standard error.
DiagnosticStyle getDefaultDiagnosticStyle();

struct FrontendOptions {
  /// Accept functions without bodies, and a command without `func main`.
  bool isPartial = false;
  /// Values for string variables of the package, as `-X` gives them.
  llvm::StringMap<std::string> stringValues;
};

/// Holds all that the front end makes for one package, on one thread.
class Frontend : private sema::Importer {
public:
  explicit Frontend(const load::Package &package, FrontendOptions options = {},
                    ImportReader readImport = readSources);

  /// Returns whether the files are free of syntax errors.
  bool parse(SourceTexts texts);
  /// Checks what was parsed. Returns null if there are errors.
  const sema::Package *check();

  /// The interface of each parsed file.
  std::vector<std::string> extractInterfaces();

  /// The errors so far, as a FormattedError.
  llvm::Error takeErrors(const DiagnosticStyle &style) const;

  const load::Package &getPackage() const { return package; }
  const FrontendOptions &getOptions() const { return options; }
  llvm::ArrayRef<const syntax::File *> getFiles() const { return files; }
  SourceManager &getSources() { return sources; }
  DiagnosticEngine &getDiagnostics() { return diags; }
  sema::Context &getContext() { return context; }

private:
  llvm::Expected<sema::PackageDescription>
  resolve(llvm::StringRef from, llvm::StringRef path) override;
  llvm::Expected<std::vector<const syntax::File *>>
  load(llvm::StringRef canonicalPath) override;

  const load::Package &package;
  FrontendOptions options;
  ImportReader readImport;
  /// By canonical path, the packages that were resolved.
  llvm::StringMap<const load::Package *> known;

  SourceManager sources;
  DiagnosticEngine diags{sources};
  syntax::AstContext trees;
  std::vector<SourceFile *> sourceFiles;
  std::vector<const syntax::File *> files;
  sema::Context context;
};

} // namespace gomlir

#endif // GOMLIR_LIB_FRONTEND_FRONTEND_H
