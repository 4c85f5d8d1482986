// What a `c-archive` calls in place of libm, on processors that cannot round.

#include "runtime/Base/Types.h"

namespace rt {

static double roundToEven(double x) {
  // From here on, every number is an integer.
  constexpr double integral = 0x1p52;
  const double size = __builtin_fabs(x);
  return size < integral ? __builtin_copysign(size + integral - integral, x)
                         : x;
}

static double roundDown(double x) {
  const double nearest = roundToEven(x);
  return nearest > x ? nearest - 1 : nearest;
}

static double roundUp(double x) { return -roundDown(-x); }

static double roundInwards(double x) {
  return __builtin_copysign(roundDown(__builtin_fabs(x)), x);
}

#define WRAP(function, name)                                                   \
  double function##Double(double) GO_SYMBOL("__wrap_" name);                   \
  double function##Double(double x) { return function(x); }                    \
  float function##Float(float) GO_SYMBOL("__wrap_" name "f");                  \
  float function##Float(float x) { return static_cast<float>(function(x)); }
WRAP(roundToEven, "roundeven")
WRAP(roundDown, "floor")
WRAP(roundUp, "ceil")
WRAP(roundInwards, "trunc")
#undef WRAP

} // namespace rt
