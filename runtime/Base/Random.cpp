#include "runtime/Base/Random.h"

#include "runtime/Base/Clock.h"
#include "runtime/Base/Syscall.h"

#include <sys/auxv.h>
#include <sys/random.h>

#include <cstring>

namespace rt {

uint64_t randomSeed() {
  uint64_t seed = 0;
  if (systemCall(SYS_getrandom, &seed, sizeof(seed), GRND_NONBLOCK) ==
      sizeof(seed))
    return seed;
  // Early in boot, or under a filter, only the bytes given at exec are at hand.
  std::memcpy(&seed, reinterpret_cast<const void *>(getauxval(AT_RANDOM)),
              sizeof(seed));
  return Random(seed ^ nanotime()).next();
}

} // namespace rt
