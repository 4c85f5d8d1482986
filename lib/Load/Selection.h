// The standard library is GOROOT's, but for the files that depend on gc's
// runtime. `go/selection.txt` in the library folder says which of
// those to leave out or take instead, and our own files lie beside it.

#ifndef GOMLIR_LIB_LOAD_SELECTION_H
#define GOMLIR_LIB_LOAD_SELECTION_H

#include "lib/Load/Environment.h"
#include "lib/Load/Package.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/GlobPattern.h"

#include <memory>
#include <string>
#include <vector>

namespace gomlir::load {

class Selection {
public:
  static llvm::Expected<Selection> read(const Environment &env);

  /// Edits the files of a standard package. Returns whether its Go changed.
  bool apply(Package &package) const;

private:
  enum class Verb : uint8_t { Keep, Drop, Only };
  struct Rule {
    Verb verb;
    std::vector<llvm::GlobPattern> patterns;

    bool matches(llvm::StringRef path) const;
    void apply(Package &package) const;
  };

  llvm::Error parseLine(llvm::StringRef line);
  bool suitsArch(llvm::StringRef fileName) const;

  std::string arch;
  std::string folder;
  /// The patterns point into this.
  std::unique_ptr<llvm::MemoryBuffer> text;
  llvm::StringMap<std::vector<Rule>> rules;
};

} // namespace gomlir::load

#endif // GOMLIR_LIB_LOAD_SELECTION_H
