#include "lib/Link/BuildId.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace gomlir::link {

std::string readBuildId(llvm::StringRef path) {
  if (!llvm::sys::fs::is_regular_file(path))
    return {};
  auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  if (!buffer)
    return {};
  auto object = llvm::object::ObjectFile::createELFObjectFile(**buffer);
  if (!object) {
    llvm::consumeError(object.takeError());
    return {};
  }
  return llvm::toHex(llvm::object::getBuildID(object->get()),
                     /*LowerCase=*/true);
}

} // namespace gomlir::link
