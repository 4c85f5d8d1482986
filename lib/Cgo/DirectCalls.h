// Under -flto, Go calls a small C function as it would a Go one, so that LLVM
// can inline it. That is safe only for code that stays out of libc.

#ifndef GOMLIR_LIB_CGO_DIRECTCALLS_H
#define GOMLIR_LIB_CGO_DIRECTCALLS_H

#include "lib/CodeGen/Target.h"

#include "llvm/ADT/ArrayRef.h"

#include <string>
#include <vector>

namespace gomlir::cgo {

struct DirectCalls {
  /// All the package's C, as bitcode that is ready for code generation.
  std::string rest;
  /// A unit of lib/LTO with copies of the functions that Go can call directly,
  /// or empty if there are none.
  std::string unit;
  /// cgo's wrappers of those.
  std::vector<std::string> wrappers;
};

/// `files` holds optimised bitcode.
llvm::Expected<DirectCalls> findDirectCalls(llvm::ArrayRef<std::string> files,
                                            const codegen::Target &target);

/// Changes cgo's `_cgo_gotypes.go` to call the copy of each wrapper.
std::string callDirectly(llvm::StringRef goText,
                         llvm::ArrayRef<std::string> wrappers);

} // namespace gomlir::cgo

#endif // GOMLIR_LIB_CGO_DIRECTCALLS_H
