// What a program can reach. A method is not reached just because its type is:
// something must also call it, through an interface or through reflect.

#ifndef GOMLIR_LIB_LTO_LIVENESS_H
#define GOMLIR_LIB_LTO_LIVENESS_H

#include "lib/LTO/Facts.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/ModuleSummaryIndex.h"

namespace gomlir::lto {

/// By selector, the functions that a call may reach, with their linkable names.
using Implementations = llvm::StringMap<llvm::MapVector<GUID, llvm::StringRef>>;

/// Sets `live` on exactly the summaries that `roots` lead to.
Implementations markLive(llvm::ModuleSummaryIndex &index, const Facts &facts,
                         const llvm::DenseSet<GUID> &roots);

} // namespace gomlir::lto

#endif // GOMLIR_LIB_LTO_LIVENESS_H
