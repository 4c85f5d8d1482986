#include "lib/Profile/Counts.h"

#include "lib/Support/Files.h"

#include "llvm/ProfileData/InstrProfReader.h"
#include "llvm/ProfileData/InstrProfWriter.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace gomlir::profile {

static Error addFile(InstrProfWriter &writer, StringRef path) {
  auto reader = InstrProfReader::create(path, *vfs::getRealFileSystem());
  if (!reader)
    return reader.takeError();
  if (!(*reader)->isIRLevelProfile())
    return createStringError("it does not come from -fprofile-generate");
  if (Error error = writer.mergeProfileKind((*reader)->getProfileKind()))
    return error;
  // A counter that overflows stays at its greatest value.
  for (NamedInstrProfRecord &record : **reader)
    writer.addRecord(std::move(record), consumeError);
  return (*reader)->hasError() ? (*reader)->getError() : Error::success();
}

Expected<std::string> mergeCounts(StringRef path) {
  std::vector<std::string> files;
  for (StringRef name : listFolder(path))
    if (name.ends_with(".profraw") || name.ends_with(".profdata"))
      files.push_back(joinPath(path, name));
  if (!sys::fs::is_directory(path))
    files = {path.str()};
  if (files.empty())
    return createStringError(path + " has no .profraw or .profdata file");

  InstrProfWriter writer;
  for (const std::string &file : files)
    if (Error error = addFile(writer, file))
      return createStringError(file + ": " + toString(std::move(error)));
  std::string merged;
  raw_string_ostream os(merged);
  if (Error error = writer.write(os))
    return error;
  return merged;
}

} // namespace gomlir::profile
