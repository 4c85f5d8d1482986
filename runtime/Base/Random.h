#ifndef GOMLIR_RUNTIME_BASE_RANDOM_H
#define GOMLIR_RUNTIME_BASE_RANDOM_H

#include <cstdint>

namespace rt {

/// A fast generator (wyrand), for choices that need not be secret.
class Random {
public:
  constexpr explicit Random(uint64_t seed = 0) : state(seed) {}

  uint64_t next() {
    state += 0xa0761d6478bd642f;
    __uint128_t product =
        static_cast<__uint128_t>(state) * (state ^ 0xe7037ed1a0b428db);
    return static_cast<uint64_t>(product >> 64) ^
           static_cast<uint64_t>(product);
  }

  /// A number in [0, bound).
  uint32_t below(uint32_t bound) {
    return static_cast<uint32_t>(((next() >> 32) * bound) >> 32);
  }

private:
  uint64_t state;
};

/// Returns 64 bits of the kernel's entropy.
uint64_t randomSeed();

} // namespace rt

#endif // GOMLIR_RUNTIME_BASE_RANDOM_H
