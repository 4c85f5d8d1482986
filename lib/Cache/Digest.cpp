#include "lib/Cache/Digest.h"

#include "lib/Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"

namespace gomlir::cache {

std::string toHex(const Digest &digest) {
  return llvm::toHex(digest, /*LowerCase=*/true);
}

Hasher &Hasher::add(llvm::StringRef text) {
  add(text.size());
  state.update(text);
  return *this;
}

Hasher &Hasher::add(uint64_t number) {
  std::array<uint8_t, sizeof(number)> bytes;
  llvm::support::endian::write64le(bytes.data(), number);
  state.update(bytes);
  return *this;
}

Hasher &Hasher::add(const Digest &digest) {
  state.update(digest);
  return *this;
}

llvm::Error Hasher::addFile(llvm::StringRef path) {
  auto file = readFile(path);
  if (!file)
    return file.takeError();
  add((*file)->getBuffer());
  return llvm::Error::success();
}

llvm::Error Hasher::addFileStamp(llvm::StringRef path) {
  llvm::sys::fs::file_status status;
  if (std::error_code code = llvm::sys::fs::status(path, status))
    return llvm::createFileError(path, code);
  add(path).add(status.getSize());
  add(status.getLastModificationTime().time_since_epoch().count());
  return llvm::Error::success();
}

} // namespace gomlir::cache
