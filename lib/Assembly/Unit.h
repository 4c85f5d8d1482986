// The assembled files of one package, on their way into its LLVM module.
//
// Go's assembly passes arguments and results in a *frame* on the stack, and
// preserves no register. Code of our convention calls it through an *entry*,
// which takes the address of a frame. It calls such code through an *exit*.

#ifndef GOMLIR_LIB_ASSEMBLY_UNIT_H
#define GOMLIR_LIB_ASSEMBLY_UNIT_H

#include "lib/Assembly/Machine.h"

#include "llvm/ADT/StringMap.h"

namespace gomlir::assembly {

/// Functions and variables are named by their symbols, as gc has them.
class Unit {
public:
  /// A larger frame would not suit the short offsets that entries use.
  static constexpr uint64_t maxFrameSize = 1024;

  Unit(const Machine &machine, llvm::StringRef importPath)
      : machine(&machine), importPath(importPath) {}

  /// Adds the symbols of one file.
  llvm::Error add(std::vector<Symbol> added);

  /// Null unless one of the files defines it.
  const Symbol *find(llvm::StringRef name) const;
  /// What the files use and neither they nor the runtime define, and whether
  /// they call it.
  std::map<std::string, bool> getUndefined() const;
  /// A symbol that no other package has.
  std::string getLocalName(llvm::StringRef name) const {
    return importPath + ":" + name.str();
  }

  /// Defines the entry `symbol` to the function `name`.
  void addEntry(llvm::StringRef name, llvm::StringRef symbol, FrameShape frame);
  /// Sends calls of `name` to `symbol`, which gets the address of their frame.
  void addExit(llvm::StringRef name, llvm::StringRef symbol);
  /// Has a variable, or a function that is missing, go by `symbol`.
  void rename(llvm::StringRef name, llvm::StringRef symbol);

  /// All of it, in the syntax of LLVM's assembler.
  llvm::Expected<std::string> translate() const;

private:
  class Writer;

  const Machine *machine;
  std::string importPath;
  /// Ordered, so that the text is the same each time.
  std::map<std::string, Symbol, std::less<>> symbols;
  std::map<std::string, std::pair<std::string, FrameShape>> entries;
  std::map<std::string, std::string, std::less<>> exits;
  llvm::StringMap<std::string> variableNames;
};

} // namespace gomlir::assembly

#endif // GOMLIR_LIB_ASSEMBLY_UNIT_H
