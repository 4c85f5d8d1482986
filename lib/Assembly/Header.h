#ifndef GOMLIR_LIB_ASSEMBLY_HEADER_H
#define GOMLIR_LIB_ASSEMBLY_HEADER_H

#include "lib/Check/Context.h"

#include <string>

namespace gomlir::assembly {

/// The text of `go_asm.h`: a checked package's constants, and the sizes and the
/// field offsets of its struct types.
std::string makeHeader(sema::Context &context, const sema::Package &package);

} // namespace gomlir::assembly

#endif // GOMLIR_LIB_ASSEMBLY_HEADER_H
