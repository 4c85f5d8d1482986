#include "lib/Link/Archive.h"

#include "llvm/Object/ArchiveWriter.h"
#include "llvm/Object/SymbolicFile.h"

using llvm::Error;
using llvm::Expected;
namespace object = llvm::object;

namespace gomlir::link {

Expected<std::string> writeArchive(llvm::ArrayRef<std::string> objects) {
  std::vector<llvm::NewArchiveMember> members;
  for (const std::string &contents : objects)
    members.emplace_back(llvm::MemoryBufferRef(contents, "part.o"));
  auto archive = llvm::writeArchiveToBuffer(
      members, llvm::SymtabWritingMode::NoSymtab, object::Archive::K_GNU,
      /*Deterministic=*/true, /*Thin=*/false);
  if (!archive)
    return archive.takeError();
  return (*archive)->getBuffer().str();
}

static Error addUndefinedSymbols(const object::Archive::Child &member,
                                 std::vector<std::string> &names) {
  Expected<std::unique_ptr<object::Binary>> binary = member.getAsBinary();
  if (!binary)
    return binary.takeError();
  const auto *file = llvm::dyn_cast<object::SymbolicFile>(binary->get());
  if (!file)
    return Error::success();
  for (object::BasicSymbolRef symbol : file->symbols()) {
    Expected<uint32_t> flags = symbol.getFlags();
    if (!flags)
      return flags.takeError();
    if (!(*flags & object::BasicSymbolRef::SF_Undefined))
      continue;
    llvm::raw_string_ostream name(names.emplace_back());
    if (Error error = symbol.printName(name))
      return error;
  }
  return Error::success();
}

Expected<std::vector<std::string>> readUndefinedSymbols(llvm::StringRef path) {
  auto file = object::createBinary(path);
  if (!file)
    return llvm::createFileError(path, file.takeError());
  const auto *archive = llvm::dyn_cast<object::Archive>(file->getBinary());
  if (!archive)
    return llvm::createStringError(path + " is not an archive");

  std::vector<std::string> names;
  Error error = Error::success();
  for (const object::Archive::Child &member : archive->children(error))
    if (Error problem = addUndefinedSymbols(member, names))
      return llvm::createFileError(path, std::move(problem));
  if (error)
    return llvm::createFileError(path, std::move(error));
  return names;
}

} // namespace gomlir::link
