// What a package tells its importers about its functions: where parameters
// leak, which functions recover, and the bodies that are small enough to
// inline. A summary has a record for each symbol, so an importer parses only
// the bodies that it inlines.

#ifndef GOMLIR_DIALECTS_GO_TRANSFORMS_SUMMARY_H
#define GOMLIR_DIALECTS_GO_TRANSFORMS_SUMMARY_H

#include "dialects/Go/Transforms/InlineCost.h"
#include "dialects/Go/Transforms/Passes.h"
#include "llvm/ADT/StringMap.h"

#include <string>

namespace gomlir::go {

/// Also makes linkable what the bodies refer to. A budget of zero leaves all
/// bodies out.
std::string exportSummary(mlir::ModuleOp module, unsigned inlineBudget);

/// Answers questions about a module's declarations.
class SummaryImporter {
public:
  SummaryImporter(mlir::SymbolTable &symbols, const SummaryLoader &loader)
      : symbols(symbols), loader(loader) {}

  /// Null if nothing is known.
  mlir::ArrayAttr findLeaks(FuncOp declaration);

  /// Whether a deferred call of the function may recover.
  bool mayRecover(FuncOp declaration);

  /// Nothing if there is no body to import.
  std::optional<InlineProfile> findProfile(FuncOp declaration);

  /// Gives a function that has a profile its body and `imported` linkage, and
  /// declares what the body uses.
  llvm::LogicalResult importBody(FuncOp declaration);

private:
  /// The encoded records of a package, by symbol.
  using Package = llvm::DenseMap<llvm::StringRef, llvm::StringRef>;

  const Package &load(llvm::StringRef path);
  const Package *findPackage(FuncOp declaration);
  void declare(const Package &package, llvm::StringRef name);
  void declareAll(const Package &package, llvm::StringRef names);

  mlir::SymbolTable &symbols;
  const SummaryLoader &loader;
  llvm::StringMap<Package> packages;
  /// The name of an instance does not tell which package has its record.
  llvm::DenseMap<mlir::Operation *, const Package *> origins;
};

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_TRANSFORMS_SUMMARY_H
