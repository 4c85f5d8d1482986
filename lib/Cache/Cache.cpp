#include "lib/Cache/Cache.h"

#include "lib/Support/Files.h"
#include "lib/Support/Process.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <chrono>
#include <fcntl.h>
#include <optional>
#include <sys/stat.h>
#include <unistd.h>

using llvm::StringRef;
using std::chrono::days;
using std::chrono::hours;
namespace fs = llvm::sys::fs;

namespace gomlir::cache {

/// The time since the file was written or marked as used.
static std::optional<std::chrono::nanoseconds> getAge(StringRef path) {
  fs::file_status status;
  if (fs::status(path, status))
    return std::nullopt;
  return std::chrono::system_clock::now() - status.getLastModificationTime();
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
    return llvm::createStringError("cannot create the build cache " + folder +
                                   ": " + StringRef(code.message()).lower());
  return Cache(folder.str());
}

static const char *getSuffix(EntryKind kind) {
  static constexpr std::array suffixes{".o",    ".export", ".manifest",
                                       ".json", ".ref",    ".test"};
  return suffixes[static_cast<size_t>(kind)];
}

std::string Cache::getPath(const Digest &key, EntryKind kind) const {
  std::string name = toHex(key);
  return folder + "/" + name.substr(0, 2) + "/" + name + getSuffix(kind);
}

std::unique_ptr<llvm::MemoryBuffer> Cache::get(const Digest &key,
                                               EntryKind kind) const {
  if (!contains(key, kind))
    return nullptr;
  auto buffer = llvm::MemoryBuffer::getFile(
      getPath(key, kind), /*IsText=*/false, /*RequiresNullTerminator=*/false);
  return buffer ? std::move(*buffer) : nullptr;
}

bool Cache::contains(const Digest &key, EntryKind kind) const {
  std::string path = getPath(key, kind);
  auto age = getAge(path);
  if (age && *age > hours(1))
    utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
  return age.has_value();
}

llvm::Error Cache::put(const Digest &key, EntryKind kind,
                       StringRef contents) const {
  std::string path = getPath(key, kind);
  // Writing the file reports a failure here.
  std::ignore = fs::create_directory(llvm::sys::path::parent_path(path));
  return writeFile(path, contents);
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
