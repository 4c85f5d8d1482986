// Paths and whole files.

#ifndef GOMLIR_LIB_SUPPORT_FILES_H
#define GOMLIR_LIB_SUPPORT_FILES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <memory>
#include <string>
#include <vector>

namespace gomlir {

/// `name` within `folder`, unless it is absolute.
std::string joinPath(llvm::StringRef folder, llvm::StringRef name);

std::string getWorkingDirectory();

/// `path` from the root, without `.` or `..`.
std::string getAbsolutePath(llvm::StringRef path);

/// Whether `path` is a folder, or by its last slash asks to be one.
bool namesFolder(llvm::StringRef path);

/// The sorted names in `folder`; none if it cannot be read.
std::vector<std::string> listFolder(llvm::StringRef folder);

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readFile(llvm::StringRef path);

/// Has `produce` write a temporary file, and renames that to `path` if it
/// succeeds. So `path` is never seen half written, whatever ends the process.
llvm::Error
replaceFile(llvm::StringRef path,
            llvm::function_ref<llvm::Error(llvm::StringRef temporary)> produce);

/// Replaces the file at `path`; `-` is standard output.
llvm::Error writeFile(llvm::StringRef path, llvm::StringRef contents);

/// A folder for files that last until it is destroyed or a signal arrives.
class TemporaryFolder {
public:
  TemporaryFolder() = default;
  TemporaryFolder(const TemporaryFolder &) = delete;
  TemporaryFolder &operator=(const TemporaryFolder &) = delete;
  ~TemporaryFolder();

  /// The path for a file called `name`, which the caller creates.
  llvm::Expected<std::string> getPathFor(llvm::StringRef name);
  /// Creates such a file, and gives its path.
  llvm::Expected<std::string> write(llvm::StringRef name,
                                    llvm::StringRef contents);

private:
  std::string folder;
};

} // namespace gomlir

#endif // GOMLIR_LIB_SUPPORT_FILES_H
