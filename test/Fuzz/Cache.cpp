// Entries of the build cache: their checksum, and what lies behind it.

#include "lib/Cache/Cache.h"
#include "lib/Cache/ExportData.h"
#include "lib/Load/GoList.h"
#include "lib/Support/Files.h"
#include "test/Fuzz/Fuzzer.h"

#include "llvm/Support/ErrorHandling.h"

using llvm::StringRef;

namespace gomlir {

/// Overwrites an entry. Only the file as it was may give the entry back.
static void fuzzChecksum(StringRef input) {
  using cache::EntryKind;
  static TemporaryFolder folder;
  static const cache::Cache cache =
      cantFail(cache::Cache::open(cantFail(folder.getPathFor("cache"))));
  constexpr StringRef contents = "contents";
  const EntryKind kind =
      input.size() % 2 ? EntryKind::Object : EntryKind::Manifest;
  cantFail(cache.put({}, kind, contents));
  cantFail(writeFile(cache.getPath({}, kind), input));
  if (auto entry = cache.get({}, kind); entry && entry->getBuffer() != contents)
    llvm::report_fatal_error("a damaged entry was accepted");
}

void fuzz(StringRef input) {
  if (input.consume_front("file"))
    return fuzzChecksum(input);
  if (auto exports = cache::ExportData::decode(input))
    for (StringRef text : exports->interfaces)
      llvm::MemoryBuffer::getMemBuffer(text, "",
                                       /*RequiresNullTerminator=*/true);
  // Otherwise the files of those names would be read.
  if (input.contains("InvalidGoFiles"))
    return;
  const load::Listing listing(llvm::MemoryBuffer::getMemBufferCopy(input));
  for (StringRef id : listing.getIds())
    llvm::consumeError(listing.decode(id).takeError());
}

} // namespace gomlir
