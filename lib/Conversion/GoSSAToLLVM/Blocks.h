// The lexical blocks of a function, as the scopes of its variables imply them.
// Each declaration begins a block, so a debugger never shows a variable before
// it has a value.

#ifndef GOMLIR_LIB_CONVERSION_GOSSATOLLVM_BLOCKS_H
#define GOMLIR_LIB_CONVERSION_GOSSATOLLVM_BLOCKS_H

#include "llvm/ADT/ArrayRef.h"

#include <vector>

namespace gomlir::lowering::to_llvm {

struct Position {
  unsigned line;
  unsigned column;

  auto operator<=>(const Position &) const = default;
};

/// Those in one file.
class LexicalBlocks {
public:
  struct Block {
    Position first;
    Position last;
    /// Null for the function itself.
    const Block *parent = nullptr;
    unsigned depth = 0;
  };

  /// Adds the scope of a `#go.variable`.
  void add(llvm::ArrayRef<unsigned> scope);
  /// For after the last `add`.
  void nest();

  /// The innermost block that holds a position; null for the function itself.
  const Block *find(Position position) const;

private:
  std::vector<Block> blocks;
};

} // namespace gomlir::lowering::to_llvm

#endif // GOMLIR_LIB_CONVERSION_GOSSATOLLVM_BLOCKS_H
