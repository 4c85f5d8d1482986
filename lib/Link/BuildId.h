#ifndef GOMLIR_LIB_LINK_BUILDID_H
#define GOMLIR_LIB_LINK_BUILDID_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace gomlir::link {

/// The build id of the ELF file at `path` in lower-case hexadecimal, or nothing
/// if it has none or is not whole.
std::string readBuildId(llvm::StringRef path);

} // namespace gomlir::link

#endif // GOMLIR_LIB_LINK_BUILDID_H
