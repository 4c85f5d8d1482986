#include "lib/Support/Files.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

#include <tuple>

using llvm::Error;
using llvm::StringRef;
namespace fs = llvm::sys::fs;

namespace gomlir {

static Error failOn(StringRef verb, StringRef path, std::error_code code) {
  return llvm::createStringError(code, verb + " " + path + ": " +
                                           StringRef(code.message()).lower());
}

std::string joinPath(StringRef folder, StringRef name) {
  llvm::SmallString<128> path(llvm::sys::path::is_absolute(name) ? "" : folder);
  llvm::sys::path::append(path, name);
  return path.str().str();
}

std::string getWorkingDirectory() {
  llvm::SmallString<128> path;
  return fs::current_path(path) ? "." : path.str().str();
}

std::string getAbsolutePath(StringRef path) {
  llvm::SmallString<128> absolute(joinPath(getWorkingDirectory(), path));
  llvm::sys::path::remove_dots(absolute, /*remove_dot_dot=*/true);
  return absolute.str().str();
}

std::vector<std::string> listFolder(StringRef folder) {
  std::vector<std::string> names;
  std::error_code code;
  for (fs::directory_iterator entry(folder, code), end; !code && entry != end;
       entry.increment(code))
    names.push_back(llvm::sys::path::filename(entry->path()).str());
  llvm::sort(names);
  return names;
}

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readFile(StringRef path) {
  // Copied rather than mapped, since an editor may write the file meanwhile.
  auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/true,
                                            /*IsVolatile=*/true);
  if (!buffer)
    return failOn("open", path, buffer.getError());
  return std::move(*buffer);
}

Error replaceFile(StringRef path,
                  llvm::function_ref<Error(StringRef)> produce) {
  // A device, such as /dev/null, is written in place.
  if (fs::file_status status; !fs::status(path, status) && fs::is_other(status))
    return produce(path);
  if (fs::is_directory(path))
    return failOn("write", path,
                  std::make_error_code(std::errc::is_a_directory));

  llvm::SmallString<16> suffix;
  fs::createUniquePath(".%%%%%%%%.tmp", suffix, /*MakeAbsolute=*/false);
  std::string temporary = (path + suffix).str();
  llvm::sys::RemoveFileOnSignal(temporary);
  llvm::scope_exit forget(
      [&] { llvm::sys::DontRemoveFileOnSignal(temporary); });

  std::error_code code;
  {
    llvm::raw_fd_ostream probe(temporary, code);
  }
  if (code)
    return failOn("write", path, code);
  Error error = produce(temporary);
  if (!error && (code = fs::rename(temporary, path)))
    error = failOn("write", path, code);
  if (error)
    std::ignore = fs::remove(temporary);
  return error;
}

Error writeFile(StringRef path, StringRef contents) {
  auto write = [&](StringRef target) -> Error {
    std::error_code code;
    llvm::raw_fd_ostream os(target, code);
    if (!code) {
      os << contents;
      os.flush();
      code = os.error();
      os.clear_error();
    }
    return code ? failOn("write", path, code) : Error::success();
  };
  return path == "-" ? write(path) : replaceFile(path, write);
}

TemporaryFolder::~TemporaryFolder() {
  if (!folder.empty())
    std::ignore = fs::remove_directories(folder);
}

llvm::Expected<std::string> TemporaryFolder::getPathFor(StringRef name) {
  if (folder.empty()) {
    llvm::SmallString<128> created;
    if (std::error_code code = fs::createUniqueDirectory("gomlir", created))
      return failOn("create", "a temporary folder", code);
    folder = created.str();
  }
  std::string path = joinPath(folder, name);
  llvm::sys::RemoveFileOnSignal(path);
  return path;
}

} // namespace gomlir
