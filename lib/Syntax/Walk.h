// Traversal of syntax trees.

#ifndef GOMLIR_LIB_SYNTAX_WALK_H
#define GOMLIR_LIB_SYNTAX_WALK_H

#include "lib/Syntax/Ast.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace gomlir::syntax {

/// Visits the children of `node` in source order. A type that several fields
/// share is a child of each.
void forEachChild(const Node *node,
                  llvm::function_ref<void(const Node *)> visit);

/// Visits `root` and its descendants in pre-order, skipping the children of a
/// node for which `visit` returns false.
void walk(const Node *root, llvm::function_ref<bool(const Node *)> visit);

/// The position of the node's leftmost token, where errors about it point.
Pos getStartPos(const Node *node);

/// The position of the node's last identifier, literal or closing brace.
Pos getEndPos(const Node *node);

} // namespace gomlir::syntax

#endif // GOMLIR_LIB_SYNTAX_WALK_H
