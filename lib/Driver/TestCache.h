// Keeps the output of test programs that passed.
//
// Package testing logs the variables and the files that a test looks at. The
// program and its arguments name that log, and the output is named by the log
// together with what those variables and files are now.

#ifndef GOMLIR_LIB_DRIVER_TESTCACHE_H
#define GOMLIR_LIB_DRIVER_TESTCACHE_H

#include "lib/Cache/Cache.h"

#include <optional>

namespace gomlir::driver {

class CachedTest {
public:
  /// `program` runs in `folder`. Nothing is kept for one outside any module.
  static std::optional<CachedTest> create(const cache::Cache &cache,
                                          llvm::StringRef program,
                                          llvm::ArrayRef<std::string> arguments,
                                          llvm::StringRef folder);

  /// The output of an earlier run that this one would repeat, or null.
  std::unique_ptr<llvm::MemoryBuffer> find() const;
  /// `log` is what the run wrote to its `-test.testlogfile`.
  llvm::Error store(llvm::StringRef log, llvm::StringRef output) const;

private:
  CachedTest(const cache::Cache &cache, cache::Digest logKey,
             llvm::StringRef folder, llvm::StringRef root)
      : cache(&cache), logKey(logKey), folder(folder), root(root) {}

  std::optional<cache::Digest> getOutputKey(llvm::StringRef log) const;

  const cache::Cache *cache;
  cache::Digest logKey;
  std::string folder;
  /// The module's folder. Files outside it, such as temporary ones, are
  /// ignored.
  std::string root;
};

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_TESTCACHE_H
