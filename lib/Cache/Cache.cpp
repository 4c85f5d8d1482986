#include "lib/Cache/Cache.h"

#include "lib/Support/Files.h"
#include "lib/Support/Process.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

#include <chrono>
#include <fcntl.h>
#include <optional>
#include <sys/stat.h>
#include <unistd.h>

using llvm::MemoryBuffer;
using llvm::StringRef;
using std::chrono::days;
using std::chrono::hours;
namespace fs = llvm::sys::fs;

namespace gomlir::cache {

/// The time since the file was written or marked as used.
static std::chrono::nanoseconds getAge(const fs::file_status &status) {
  return std::chrono::system_clock::now() - status.getLastModificationTime();
}

static std::optional<std::chrono::nanoseconds> getAge(StringRef path) {
  fs::file_status status;
  if (fs::status(path, status))
    return std::nullopt;
  return getAge(status);
}

static llvm::Error cannotCreate(StringRef folder, std::error_code code) {
  return llvm::createStringError(
      "cannot create " + folder +
      " for the build cache: " + StringRef(code.message()).lower());
}

llvm::Expected<std::string> Cache::getDefaultFolder() {
  llvm::SmallString<128> folder = getEnvironmentVariable("GOMLIRCACHE");
  if (!folder.empty())
    return joinPath(getWorkingDirectory(), folder);
  if (!llvm::sys::path::cache_directory(folder))
    return llvm::createStringError(
        "there is no home folder for the build cache; set GOMLIRCACHE");
  return joinPath(folder, "gomlir");
}

llvm::Expected<Cache> Cache::open(StringRef folder) {
  if (std::error_code code = fs::create_directories(folder))
    return cannotCreate(folder, code);
  return Cache(folder.str());
}

static const char *getSuffix(EntryKind kind) {
  switch (kind) {
  case EntryKind::Object:
    return ".o";
  case EntryKind::ExportData:
    return ".export";
  case EntryKind::Manifest:
    return ".manifest";
  case EntryKind::Listing:
    return ".list";
  case EntryKind::Reference:
    return ".ref";
  case EntryKind::TestResult:
    return ".test";
  case EntryKind::Cgo:
    return ".cgo";
  }
  llvm_unreachable("unknown kind");
}

std::string Cache::getPath(const Digest &key, EntryKind kind) const {
  std::string name = toHex(key);
  return folder + "/" + name.substr(0, 2) + "/" + name + getSuffix(kind);
}

/// It follows the entry, or for an object has a file of its own.
using Checksum = std::array<char, sizeof(uint64_t)>;
static constexpr const char *checksumSuffix = ".sum";

static Checksum getChecksum(const Digest &key, StringRef contents) {
  Checksum sum;
  llvm::support::endian::write64le(sum.data(), llvm::xxh3_64bits(contents) +
                                                   llvm::xxh3_64bits(key));
  return sum;
}

static StringRef asText(const Checksum &sum) {
  return {sum.data(), sum.size()};
}

/// Reads a file, and marks it as used.
static std::unique_ptr<MemoryBuffer> use(const std::string &path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return nullptr;
  llvm::scope_exit release([&] { close(descriptor); });
  fs::file_status status;
  if (fs::status(descriptor, status))
    return nullptr;
  if (getAge(status) > hours(1))
    futimens(descriptor, nullptr);
  auto file = MemoryBuffer::getOpenFile(descriptor, path, status.getSize(),
                                        /*RequiresNullTerminator=*/false);
  return file ? std::move(*file) : nullptr;
}

namespace {
/// The start of a file.
class Prefix : public MemoryBuffer {
public:
  Prefix(std::unique_ptr<MemoryBuffer> whole, size_t size)
      : file(std::move(whole)) {
    init(file->getBufferStart(), file->getBufferStart() + size,
         /*RequiresNullTerminator=*/false);
  }
  BufferKind getBufferKind() const override { return file->getBufferKind(); }

private:
  std::unique_ptr<MemoryBuffer> file;
};
} // namespace

std::unique_ptr<MemoryBuffer> Cache::get(const Digest &key,
                                         EntryKind kind) const {
  const std::string path = getPath(key, kind);
  std::unique_ptr<MemoryBuffer> file = use(path);
  if (!file)
    return nullptr;
  StringRef bytes = file->getBuffer();
  if (kind == EntryKind::Object) {
    std::unique_ptr<MemoryBuffer> sum = use(path + checksumSuffix);
    return sum && sum->getBuffer() == asText(getChecksum(key, bytes))
               ? std::move(file)
               : nullptr;
  }
  StringRef sum = bytes.take_back(sizeof(Checksum));
  bytes = bytes.drop_back(sum.size());
  if (sum != asText(getChecksum(key, bytes)))
    return nullptr;
  return std::make_unique<Prefix>(std::move(file), bytes.size());
}

llvm::Error Cache::put(const Digest &key, EntryKind kind,
                       StringRef contents) const {
  const std::string path = getPath(key, kind);
  StringRef shard = llvm::sys::path::parent_path(path);
  if (std::error_code code = fs::create_directories(shard))
    return cannotCreate(shard, code);
  const Checksum sum = getChecksum(key, contents);
  if (kind != EntryKind::Object)
    return writeFile(path, (contents + asText(sum)).str());
  if (llvm::Error error = writeFile(path, contents))
    return error;
  return writeFile(path + checksumSuffix, asText(sum));
}

void Cache::removeIf(llvm::function_ref<bool(StringRef)> isDue) const {
  auto isHex = [](StringRef name, size_t length) {
    return name.size() == length && llvm::all_of(name, llvm::isHexDigit);
  };
  for (StringRef shard : listFolder(folder)) {
    if (!isHex(shard, 2))
      continue;
    std::string shardPath = joinPath(folder, shard);
    for (StringRef name : listFolder(shardPath)) {
      std::string path = joinPath(shardPath, name);
      if (isHex(name.split('.').first, 2 * sizeof(Digest)) && isDue(path))
        std::ignore = fs::remove(path);
    }
  }
}

void Cache::trim() const {
  std::string stamp = joinPath(folder, "trimmed");
  if (auto age = getAge(stamp); age && *age < days(1))
    return;
  llvm::consumeError(writeFile(stamp, ""));
  removeIf([](StringRef path) { return getAge(path) > days(5); });
}

void Cache::clear() const {
  removeIf([](StringRef) { return true; });
}

void Cache::clear(EntryKind kind) const {
  removeIf([&](StringRef path) { return path.ends_with(getSuffix(kind)); });
}

// Each key locks one byte of a file that stays empty. The kernel drops the lock
// when its holder dies.
Cache::Claim::Claim(const Cache &cache, const Digest &key)
    : descriptor(::open(joinPath(cache.folder, "lock").c_str(),
                        O_WRONLY | O_CREAT | O_CLOEXEC, 0666)) {
  struct flock range = {};
  range.l_type = F_WRLCK;
  range.l_start =
      static_cast<off_t>(llvm::support::endian::read64le(key.data()) >> 2);
  range.l_len = 1;
  if (descriptor >= 0)
    llvm::sys::RetryAfterSignal(-1, fcntl, descriptor, F_OFD_SETLKW, &range);
}

Cache::Claim::~Claim() {
  if (descriptor >= 0)
    close(descriptor);
}

} // namespace gomlir::cache
