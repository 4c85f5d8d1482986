#include "lib/Link/Archive.h"

#include "lib/Support/Files.h"

#include "llvm/Object/ArchiveWriter.h"
#include "llvm/Object/SymbolicFile.h"

#include <deque>

using llvm::Error;
using llvm::Expected;
using llvm::MemoryBufferRef;
using llvm::StringRef;
namespace object = llvm::object;

namespace gomlir::link {

static Expected<std::string> write(llvm::ArrayRef<std::string> objects,
                                   llvm::SymtabWritingMode index) {
  std::deque<std::string> names;
  std::vector<llvm::NewArchiveMember> members;
  for (const std::string &contents : objects)
    members.emplace_back(MemoryBufferRef(
        contents,
        names.emplace_back("part" + std::to_string(members.size()) + ".o")));
  auto archive =
      llvm::writeArchiveToBuffer(members, index, object::Archive::K_GNU,
                                 /*Deterministic=*/true, /*Thin=*/false);
  if (!archive)
    return archive.takeError();
  return (*archive)->getBuffer().str();
}

Expected<std::string> writeArchive(llvm::ArrayRef<std::string> objects) {
  return write(objects, llvm::SymtabWritingMode::NoSymtab);
}

/// Visits the members of an archive, or else the file itself.
static Error forEachObject(StringRef path,
                           llvm::function_ref<Error(MemoryBufferRef)> visit) {
  auto file = readFile(path);
  if (!file)
    return file.takeError();
  auto visitAll = [&]() -> Error {
    if (!(*file)->getBuffer().starts_with(object::ArchiveMagic))
      return visit(**file);
    auto archive = object::Archive::create(**file);
    if (!archive)
      return archive.takeError();
    Error error = Error::success();
    for (const object::Archive::Child &member : (*archive)->children(error)) {
      Expected<MemoryBufferRef> contents = member.getMemoryBufferRef();
      if (Error problem = contents ? visit(*contents) : contents.takeError())
        return problem;
    }
    return error;
  };
  if (Error error = visitAll())
    return llvm::createFileError(path, std::move(error));
  return Error::success();
}

Expected<std::string> mergeIntoLibrary(llvm::ArrayRef<std::string> paths) {
  std::vector<std::string> objects;
  for (StringRef path : paths)
    if (Error error = forEachObject(path, [&](MemoryBufferRef contents) {
          objects.emplace_back(contents.getBuffer());
          return Error::success();
        }))
      return error;
  return write(objects, llvm::SymtabWritingMode::NormalSymtab);
}

static Error addUndefinedSymbols(MemoryBufferRef contents,
                                 std::vector<std::string> &names) {
  Expected<std::unique_ptr<object::Binary>> binary =
      object::createBinary(contents);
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

Expected<std::vector<std::string>> readUndefinedSymbols(StringRef path) {
  std::vector<std::string> names;
  if (Error error = forEachObject(path, [&](MemoryBufferRef contents) {
        return addUndefinedSymbols(contents, names);
      }))
    return error;
  return names;
}

} // namespace gomlir::link
