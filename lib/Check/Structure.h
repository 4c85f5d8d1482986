// One step of a walk over the structure of types. Named types are opaque but
// for their type arguments, so every such walk ends.

#ifndef GOMLIR_LIB_CHECK_STRUCTURE_H
#define GOMLIR_LIB_CHECK_STRUCTURE_H

#include "lib/Check/Types.h"

namespace gomlir::sema {

/// Visits the types that `type` is directly built from.
void forEachComponent(const Type *type,
                      llvm::function_ref<void(const Type *)> visit);

/// Visits each occurrence of a type parameter in `type`.
void forEachTypeParam(const Type *type,
                      llvm::function_ref<void(const TypeParam *)> visit);

bool mentionsAny(const Type *type, TypeParamList params);

enum MatchFlags : uint8_t { MatchAll = 0, IgnoreTags = 1, IgnoreChanDir = 2 };

/// Whether two distinct types are built alike, from components that `match`.
bool matchStructure(const Type *a, const Type *b, MatchFlags flags,
                    llvm::function_ref<bool(const Type *, const Type *)> match);

} // namespace gomlir::sema

#endif // GOMLIR_LIB_CHECK_STRUCTURE_H
