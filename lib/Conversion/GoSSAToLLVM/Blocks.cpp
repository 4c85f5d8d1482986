#include "lib/Conversion/GoSSAToLLVM/Blocks.h"

#include "llvm/ADT/STLExtras.h"

namespace gomlir::lowering::to_llvm {

/// LLVM walks up the blocks for each instruction. Beyond this depth, a variable
/// joins the block of an earlier one that ends where it does.
static constexpr unsigned maxDepth = 64;

void LexicalBlocks::add(llvm::ArrayRef<unsigned> scope) {
  blocks.push_back({{scope[0], scope[1]}, {scope[2], scope[3]}});
}

void LexicalBlocks::nest() {
  std::vector<Block> sorted = std::exchange(blocks, {});
  llvm::sort(sorted, [](const Block &a, const Block &b) {
    return std::tie(a.first, b.last) < std::tie(b.first, a.last);
  });
  // So parents do not move.
  blocks.reserve(sorted.size());
  const Block *parent = nullptr;
  for (const Block &block : sorted) {
    while (parent && parent->last < block.last)
      parent = parent->parent;
    if (parent && parent->last == block.last &&
        (parent->first == block.first || parent->depth >= maxDepth))
      continue;
    blocks.push_back(
        {block.first, block.last, parent, parent ? parent->depth + 1 : 0});
    parent = &blocks.back();
  }
}

const LexicalBlocks::Block *LexicalBlocks::find(Position position) const {
  auto after = llvm::partition_point(
      blocks, [&](const Block &block) { return block.first <= position; });
  const Block *block = after == blocks.begin() ? nullptr : &after[-1];
  while (block && block->last < position)
    block = block->parent;
  return block;
}

} // namespace gomlir::lowering::to_llvm
