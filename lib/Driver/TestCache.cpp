#include "lib/Driver/TestCache.h"

#include "lib/Link/BuildId.h"
#include "lib/Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using gomlir::cache::Digest;
using gomlir::cache::EntryKind;
using gomlir::cache::Hasher;
using llvm::StringRef;
namespace fs = llvm::sys::fs;

namespace gomlir::driver {

std::optional<CachedTest>
CachedTest::create(const cache::Cache &cache, StringRef program,
                   llvm::ArrayRef<std::string> arguments, StringRef folder) {
  StringRef root = folder;
  while (!root.empty() && !fs::exists(joinPath(root, "go.mod")))
    root = llvm::sys::path::parent_path(root);
  std::string buildId = link::readBuildId(program);
  if (root.empty() || buildId.empty())
    return std::nullopt;

  Hasher hasher;
  hasher.add(buildId).add(folder);
  for (StringRef argument : arguments)
    hasher.add(argument);
  return CachedTest(cache, hasher.finish(), folder, root);
}

static void addVariable(Hasher &hasher, StringRef name) {
  std::optional<std::string> value = llvm::sys::Process::GetEnv(name);
  hasher.add(value.has_value()).add(value.value_or(""));
}

/// Fails for a file so new that a further write might not change its time.
static bool addFile(Hasher &hasher, StringRef path) {
  fs::file_status status;
  if (std::error_code code = fs::status(path, status)) {
    hasher.add(code.value());
    return true;
  }
  llvm::sys::TimePoint<> time = status.getLastModificationTime();
  hasher.add(status.getSize()).add(status.permissions());
  hasher.add(time.time_since_epoch().count());
  return !fs::is_regular_file(status) ||
         std::chrono::system_clock::now() - time > std::chrono::seconds(2);
}

std::optional<Digest> CachedTest::getOutputKey(StringRef log) const {
  if (!log.consume_front("# test log\n"))
    return std::nullopt;
  Hasher hasher;
  hasher.add(logKey).add(log);
  // The runtime reads this without telling package testing.
  addVariable(hasher, "GODEBUG");

  StringRef current = folder;
  for (StringRef line : llvm::split(log, '\n')) {
    auto [action, name] = line.split(' ');
    if (action == "getenv") {
      addVariable(hasher, name);
      continue;
    }
    if (action == "chdir")
      current = name;
    std::string path = getAbsolutePath(joinPath(current, name));
    if (line.empty() || !StringRef(path + "/").starts_with(root + "/"))
      continue;
    if (!addFile(hasher, path))
      return std::nullopt;
    if (action == "open")
      for (StringRef entry : listFolder(path))
        std::ignore = addFile(hasher.add(entry), joinPath(path, entry));
  }
  return hasher.finish();
}

std::unique_ptr<llvm::MemoryBuffer> CachedTest::find() const {
  auto log = cache->get(logKey, EntryKind::TestResult);
  std::optional<Digest> key =
      log ? getOutputKey(log->getBuffer()) : std::nullopt;
  return key ? cache->get(*key, EntryKind::TestResult) : nullptr;
}

llvm::Error CachedTest::store(StringRef log, StringRef output) const {
  std::optional<Digest> key = getOutputKey(log);
  if (!key)
    return llvm::Error::success();
  if (llvm::Error error = cache->put(*key, EntryKind::TestResult, output))
    return error;
  return cache->put(logKey, EntryKind::TestResult, log);
}

} // namespace gomlir::driver
