// The hashes by which build results are named.

#ifndef GOMLIR_LIB_CACHE_DIGEST_H
#define GOMLIR_LIB_CACHE_DIGEST_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/Error.h"

#include <array>
#include <cstdint>
#include <string>

namespace gomlir::cache {

using Digest = std::array<uint8_t, 20>;

std::string toHex(const Digest &digest);

/// Hashes a sequence of values, such that their boundaries count.
class Hasher {
public:
  Hasher &add(llvm::StringRef text);
  Hasher &add(uint64_t number);
  Hasher &add(const Digest &digest);
  llvm::Error addFile(llvm::StringRef path);
  /// Stands for the contents of a file that is replaced rather than edited.
  llvm::Error addFileStamp(llvm::StringRef path);

  Digest finish() { return state.final<sizeof(Digest)>(); }

private:
  llvm::BLAKE3 state;
};

} // namespace gomlir::cache

#endif // GOMLIR_LIB_CACHE_DIGEST_H
