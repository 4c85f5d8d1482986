#ifndef GOMLIR_LIB_LINK_ARCHIVE_H
#define GOMLIR_LIB_LINK_ARCHIVE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace gomlir::link {

/// An archive without an index, which can only be linked whole.
llvm::Expected<std::string> writeArchive(llvm::ArrayRef<std::string> objects);

/// An archive with an index, of these objects and the members of these
/// archives.
llvm::Expected<std::string> mergeIntoLibrary(llvm::ArrayRef<std::string> paths);

/// The symbols that an object, or each member of an archive, refers to and does
/// not define.
llvm::Expected<std::vector<std::string>>
readUndefinedSymbols(llvm::StringRef path);

} // namespace gomlir::link

#endif // GOMLIR_LIB_LINK_ARCHIVE_H
