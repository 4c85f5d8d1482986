#ifndef GOMLIR_LINK_ARCHIVE_H
#define GOMLIR_LINK_ARCHIVE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace gomlir::link {

/// An archive without an index, which can only be linked whole.
llvm::Expected<std::string> writeArchive(llvm::ArrayRef<std::string> objects);

/// The symbols that the members of an archive refer to and do not define.
llvm::Expected<std::vector<std::string>>
readUndefinedSymbols(llvm::StringRef path);

} // namespace gomlir::link

#endif // GOMLIR_LINK_ARCHIVE_H
