#include "lib/Support/Files.h"

#include "lib/Support/Interrupt.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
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

bool namesFolder(StringRef path) {
  return path.ends_with("/") || fs::is_directory(path);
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

/// Such as /dev/null. It is written in place, and may block.
static bool isDevice(StringRef path) {
  fs::file_status status;
  return !fs::status(path, status) && fs::is_other(status);
}

static std::error_code writeInPlace(StringRef path, StringRef contents) {
  std::error_code code;
  llvm::raw_fd_ostream os(path, code);
  if (code)
    return code;
  os << contents;
  // Some file systems say only on closing that they are full.
  if (path == "-")
    os.flush();
  else
    os.close();
  code = os.error();
  os.clear_error();
  return code;
}

static std::error_code writeTemporary(StringRef path, StringRef contents) {
  auto delay = delayInterrupts();
  return writeInPlace(path, contents);
}

Error replaceFile(StringRef path,
                  llvm::function_ref<Error(StringRef)> produce) {
  if (isDevice(path))
    return produce(path);
  if (fs::is_directory(path))
    return failOn("write", path,
                  std::make_error_code(std::errc::is_a_directory));

  llvm::SmallString<16> suffix;
  fs::createUniquePath(".%%%%%%%%.tmp", suffix, /*MakeAbsolute=*/false);
  std::string temporary = (path + suffix).str();
  addTemporaryPath(temporary);
  llvm::scope_exit forget([&] { forgetTemporaryPath(temporary); });

  std::error_code code = writeTemporary(temporary, "");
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
  auto check = [&](std::error_code code) -> Error {
    return code ? failOn("write", path, code) : Error::success();
  };
  if (path == "-" || isDevice(path))
    return check(writeInPlace(path, contents));
  return replaceFile(path, [&](StringRef temporary) {
    return check(writeTemporary(temporary, contents));
  });
}

TemporaryFolder::~TemporaryFolder() {
  if (folder.empty())
    return;
  std::ignore = fs::remove_directories(folder);
  forgetTemporaryPath(folder);
}

llvm::Expected<std::string> TemporaryFolder::getPathFor(StringRef name) {
  if (folder.empty()) {
    auto delay = delayInterrupts();
    llvm::SmallString<128> created;
    if (std::error_code code = fs::createUniqueDirectory("gomlir", created))
      return failOn("create", "a temporary folder", code);
    folder = getAbsolutePath(created);
    addTemporaryPath(folder);
  }
  return joinPath(folder, name);
}

llvm::Expected<std::string> TemporaryFolder::write(StringRef name,
                                                   StringRef contents) {
  llvm::Expected<std::string> path = getPathFor(name);
  if (path)
    if (Error error = writeFile(*path, contents))
      return error;
  return path;
}

} // namespace gomlir
