// The encoding is the digests, the number of parts, their sizes, and then the
// parts, each with a NUL after it. So a build that needs only the digests
// touches only the first page.

#include "lib/Cache/ExportData.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/EndianStream.h"

using llvm::StringRef;

namespace gomlir::cache {

std::string ExportData::encode() const {
  std::vector<StringRef> parts{summary};
  llvm::append_range(parts, interfaces);

  std::string bytes;
  llvm::raw_string_ostream os(bytes);
  for (const Digest &digest : {summaryDigest, interfaceDigest})
    os << llvm::toStringRef(llvm::ArrayRef(digest));
  llvm::support::endian::Writer writer(os, llvm::endianness::little);
  writer.write<uint32_t>(parts.size());
  for (StringRef part : parts)
    writer.write<uint64_t>(part.size());
  for (StringRef part : parts)
    os << part << '\0';
  return bytes;
}

std::optional<ExportData> ExportData::decode(StringRef bytes) {
  llvm::DataExtractor reader(bytes, /*IsLittleEndian=*/true, /*AddressSize=*/8);
  llvm::DataExtractor::Cursor cursor(0);
  ExportData data;
  for (Digest *digest : {&data.summaryDigest, &data.interfaceDigest})
    reader.getU8(cursor, digest->data(), digest->size());

  std::vector<uint64_t> sizes;
  for (uint32_t count = reader.getU32(cursor); cursor && count; --count)
    sizes.push_back(reader.getU64(cursor));
  std::vector<StringRef> parts;
  for (uint64_t size : sizes) {
    parts.push_back(reader.getBytes(cursor, size));
    reader.skip(cursor, 1);
  }
  if (llvm::errorToBool(cursor.takeError()) || parts.empty())
    return std::nullopt;
  data.summary = parts.front();
  data.interfaces.assign(parts.begin() + 1, parts.end());
  return data;
}

} // namespace gomlir::cache
