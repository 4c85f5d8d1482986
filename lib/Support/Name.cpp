#include "lib/Support/Name.h"

#include "lib/Support/Unicode.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"

#include <array>
#include <mutex>

namespace gomlir {

namespace {
struct Shard {
  std::mutex mutex;
  llvm::StringMap<bool, llvm::BumpPtrAllocator> entries;
};
constexpr unsigned shardBits = 5;
} // namespace

Name Name::get(llvm::StringRef spelling) {
  // Never destroyed, so that names stay valid while the process exits.
  static auto *shards = new std::array<Shard, 1U << shardBits>;
  if (spelling.empty())
    return {};

  // The map indexes by the low bits of the hash, so shard by the high ones.
  uint32_t hash = llvm::StringMapImpl::hash(spelling);
  Shard &shard = (*shards)[hash >> (32 - shardBits)];
  std::scoped_lock lock(shard.mutex);
  auto [entry, isNew] = shard.entries.try_emplace_with_hash(spelling, hash);
  if (isNew)
    entry->setValue(isUnicodeUpper(decodeUtf8(spelling).value));
  return Name(&*entry);
}

} // namespace gomlir
