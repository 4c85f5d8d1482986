#ifndef GOMLIR_TOOLS_GO_REDUCE_SHRINK_H
#define GOMLIR_TOOLS_GO_REDUCE_SHRINK_H

namespace gomlir {

/// Registers `shrink`, which reduces a module for as long as a test finds it
/// interesting. Upstream's `reduction-tree` only erases ops, so it cannot get
/// rid of one whose result is used, or of the statements around another.
void registerShrinkPass();

} // namespace gomlir

#endif // GOMLIR_TOOLS_GO_REDUCE_SHRINK_H
