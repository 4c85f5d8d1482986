// A record is the magic text, the version, the size of the fields, and then the
// fields under zlib, whose checksum guards them. A number takes 8 bytes, low
// first; a text or a list begins with its length.

#include "lib/Driver/PackageRecord.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using llvm::createStringError;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
namespace zlib = llvm::compression::zlib;

namespace gomlir::driver {

static constexpr llvm::StringLiteral sectionName = ".gomlir";
static constexpr llvm::StringLiteral magic = "gomlir\r\n";
static constexpr uint64_t formatVersion = 1;

static auto fieldsOf(PackageRecord::Import &import) {
  return std::tie(import.path, import.isObject);
}

static auto fieldsOf(PackageRecord::Use &use) {
  return std::tie(use.path, use.isSummary, use.digest);
}

static auto fieldsOf(PackageRecord::CPart &c) {
  return std::tie(c.archive, c.exports, c.linkerFlags);
}

static auto fieldsOf(PackageRecord &record) {
  return std::tie(record.compilerId, record.arch, record.path, record.name,
                  record.goVersion, record.files, record.imports, record.uses,
                  record.c, record.debugLevel, record.exports);
}

namespace {

class Writer {
public:
  explicit Writer(std::string &bytes) : os(bytes) {}

  void put(uint64_t number) {
    llvm::support::endian::write(os, number, llvm::endianness::little);
  }
  void put(const std::string &text) {
    put(text.size());
    os << text;
  }
  void put(const cache::Digest &digest) {
    os << llvm::toStringRef(llvm::ArrayRef(digest));
  }
  template <typename Element>
  void put(std::vector<Element> &list) {
    put(list.size());
    for (Element &element : list)
      put(element);
  }
  template <typename Struct>
  auto put(Struct &value) -> decltype(void(fieldsOf(value))) {
    std::apply([&](auto &...fields) { (put(fields), ...); }, fieldsOf(value));
  }

private:
  llvm::raw_string_ostream os;
};

/// Once the bytes have run out, it gives zeros.
class Reader {
public:
  explicit Reader(StringRef bytes)
      : data(bytes, /*IsLittleEndian=*/true, /*AddressSize=*/8) {}

  /// Whether all that was read was there. It must be asked in the end.
  bool finish() { return !llvm::errorToBool(cursor.takeError()); }
  StringRef getRest() const { return data.getData().substr(cursor.tell()); }

  void get(uint64_t &number) { number = data.getU64(cursor); }
  void get(bool &flag) { flag = data.getU64(cursor) != 0; }
  void get(std::string &text) {
    text = data.getBytes(cursor, data.getU64(cursor));
  }
  void get(cache::Digest &digest) {
    data.getU8(cursor, digest.data(), digest.size());
  }
  template <typename Element>
  void get(std::vector<Element> &list) {
    for (uint64_t count = data.getU64(cursor); cursor && count; --count)
      get(list.emplace_back());
  }
  template <typename Struct>
  auto get(Struct &value) -> decltype(void(fieldsOf(value))) {
    std::apply([&](auto &...fields) { (get(fields), ...); }, fieldsOf(value));
  }

private:
  llvm::DataExtractor data;
  llvm::DataExtractor::Cursor cursor{0};
};

} // namespace

void embedRecord(llvm::Module &module, PackageRecord record) {
  std::string fields;
  Writer(fields).put(record);
  llvm::SmallVector<uint8_t, 0> packed;
  zlib::compress(llvm::arrayRefFromStringRef(fields), packed);

  std::string bytes = magic.str();
  Writer header(bytes);
  header.put(formatVersion);
  header.put(fields.size());
  bytes += llvm::toStringRef(packed);
  llvm::embedBufferInModule(module, {bytes, ""}, sectionName);
}

static Error damaged(const llvm::Twine &detail) {
  return createStringError("the object is damaged: " + detail);
}

std::optional<PackageRecord> decodeFields(StringRef fields) {
  PackageRecord record;
  Reader reader(fields);
  reader.get(record);
  if (!reader.finish())
    return std::nullopt;
  return record;
}

static Expected<PackageRecord> decode(StringRef bytes) {
  // zlib packs no better than this.
  constexpr uint64_t maxRatio = 1100;
  auto unreadable = [] {
    return damaged("its record of the package is unreadable");
  };
  if (!bytes.consume_front(magic))
    return unreadable();
  Reader header(bytes);
  uint64_t version = 0;
  uint64_t size = 0;
  header.get(version);
  header.get(size);
  if (!header.finish())
    return unreadable();
  if (version != formatVersion)
    return createStringError("the object is in version " +
                             llvm::Twine(version) + " of the format, not " +
                             llvm::Twine(formatVersion) + "; compile it again");

  llvm::SmallVector<uint8_t, 0> fields;
  if (size > bytes.size() * maxRatio ||
      llvm::errorToBool(zlib::decompress(
          llvm::arrayRefFromStringRef(header.getRest()), fields, size)))
    return unreadable();
  if (auto record = decodeFields(llvm::toStringRef(fields)))
    return std::move(*record);
  return unreadable();
}

using MaybeRecord = Expected<std::optional<PackageRecord>>;

static MaybeRecord readFromBitcode(llvm::MemoryBufferRef file) {
  auto modules = llvm::getBitcodeModuleList(file);
  if (!modules)
    return modules.takeError();
  if (modules->empty())
    return std::nullopt;
  llvm::LLVMContext context;
  auto module = modules->front().getLazyModule(
      context, /*ShouldLazyLoadMetadata=*/true, /*IsImporting=*/false);
  if (!module)
    return damaged(llvm::toString(module.takeError()));
  for (const llvm::GlobalVariable &global : (*module)->globals())
    if (global.getSection() == sectionName && global.hasInitializer())
      if (const auto *data =
              llvm::dyn_cast<llvm::ConstantDataArray>(global.getInitializer()))
        return decode(data->getRawDataValues());
  // The linker would compile it without stack checks and tables.
  if ((*module)->getFunction((*module)->getSourceFileName() + ".init"))
    return createStringError("what -emit-llvm makes of Go cannot be linked; "
                             "compile it with -c alone, or with -flto");
  return std::nullopt;
}

static MaybeRecord readFromELF(llvm::MemoryBufferRef file) {
  auto object = llvm::object::ObjectFile::createELFObjectFile(file);
  if (!object)
    return damaged(llvm::toString(object.takeError()));
  for (llvm::object::SectionRef section : (*object)->sections()) {
    Expected<StringRef> name = section.getName();
    if (!name)
      return damaged(llvm::toString(name.takeError()));
    if (*name != sectionName)
      continue;
    Expected<StringRef> contents = section.getContents();
    if (!contents)
      return damaged(llvm::toString(contents.takeError()));
    return decode(*contents);
  }
  return std::nullopt;
}

MaybeRecord readRecord(llvm::MemoryBufferRef file) {
  switch (llvm::identify_magic(file.getBuffer())) {
  case llvm::file_magic::bitcode:
    return readFromBitcode(file);
  case llvm::file_magic::elf_relocatable:
    return readFromELF(file);
  default:
    return createStringError("it is not an object file");
  }
}

} // namespace gomlir::driver
