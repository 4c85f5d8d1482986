// How types and functions are spelled in symbols, in `reflect` and in
// tracebacks. Programs can observe the last two, so they are spelled as by gc.

#ifndef GOMLIR_LIB_IRGEN_NAMES_H
#define GOMLIR_LIB_IRGEN_NAMES_H

#include "lib/Check/Objects.h"

#include <string>

namespace gomlir::irgen {

/// The import path as it begins a symbol.
std::string symbolPrefix(const sema::Package &package);

/// Distinct types have distinct symbols, in every package the same.
std::string typeSymbol(const sema::NamedType *type);

/// What `reflect.Type.String` gives.
std::string typeDisplayName(const sema::NamedType *type);

/// The symbol of a package-level variable, or of a function or its instance.
std::string objectSymbol(const sema::Object &object,
                         sema::TypeList typeArgs = {});

/// The symbol of the method whose receiver has exactly this type.
std::string methodSymbol(const sema::Type *receiver, sema::MemberName name);

/// A function's symbol with `[...]` in place of any type arguments.
std::string tracebackName(llvm::StringRef symbol);

} // namespace gomlir::irgen

#endif // GOMLIR_LIB_IRGEN_NAMES_H
