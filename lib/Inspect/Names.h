// The ways in which GOSSAFUNC names a function.

#ifndef GOMLIR_LIB_INSPECT_NAMES_H
#define GOMLIR_LIB_INSPECT_NAMES_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace gomlir::inspect {

/// `F`, `T.M`, `(*T).M` or `F.func1`, perhaps after an import path or the last
/// elements of one. Without type arguments it stands for every instance.
class FunctionName {
public:
  /// Drops what gc allows after a name: an ABI, and the phases whose
  /// control-flow graphs it is to draw.
  explicit FunctionName(llvm::StringRef text);

  llvm::StringRef str() const { return name; }

  bool matches(llvm::StringRef symbol) const;
  /// Whether the name may begin with the package that has this path.
  bool isQualifiedBy(llvm::StringRef path) const;
  /// A word that the source of a package has if it defines the function.
  std::string getIdentifier() const;

private:
  std::string name;
};

} // namespace gomlir::inspect

#endif // GOMLIR_LIB_INSPECT_NAMES_H
