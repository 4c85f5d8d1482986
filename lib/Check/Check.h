// The type checker's entry point.

#ifndef GOMLIR_LIB_CHECK_CHECK_H
#define GOMLIR_LIB_CHECK_CHECK_H

#include "lib/Check/Context.h"
#include "lib/Support/Diagnostics.h"
#include "lib/Syntax/Ast.h"

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace gomlir::sema {

/// N of the newest go1.N that the checker knows.
inline constexpr unsigned latestGoVersion = 26;

struct PackageDescription {
  /// The canonical path: equal paths are the same package.
  std::string path;
  /// The name in the package clause.
  std::string name;
  /// N of the module's go1.N.
  unsigned goVersion = latestGoVersion;
};

/// Supplies imported packages other than `unsafe`, directly imported or not,
/// for as long as the Context lives.
class Importer {
public:
  virtual ~Importer() = default;

  /// What `import "path"` means in the package with canonical path `from`.
  /// This is asked of many packages that are never loaded, so it should be
  /// cheap.
  virtual llvm::Expected<PackageDescription> resolve(llvm::StringRef from,
                                                     llvm::StringRef path) = 0;

  /// The files of a resolved package, in the order in which it was compiled,
  /// parsed for this Context alone. Non-generic bodies may be left out.
  virtual llvm::Expected<std::vector<const syntax::File *>>
  load(llvm::StringRef canonicalPath) = 0;
};

struct CheckOptions {
  /// The canonical path of the package.
  std::string path;
  /// N of the module's go1.N.
  unsigned goVersion = latestGoVersion;
  /// Accept any function without a body, not just those with a linkname.
  bool allowMissingBodies = false;
  /// Require package main to declare `func main`.
  bool requireMain = false;
};

/// Checks one package, once for each Context, and annotates its syntax trees;
/// see Info.h. Returns null after reporting errors.
const Package *checkPackage(Context &context,
                            llvm::ArrayRef<const syntax::File *> files,
                            const CheckOptions &options, Importer &importer,
                            DiagnosticEngine &diags);

} // namespace gomlir::sema

#endif // GOMLIR_LIB_CHECK_CHECK_H
