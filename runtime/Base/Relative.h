// Addresses in 32 bits that do not depend on where the program is loaded.

#ifndef GOMLIR_RUNTIME_BASE_RELATIVE_H
#define GOMLIR_RUNTIME_BASE_RELATIVE_H

#include <cstdint>

namespace rt {

/// A field of a table that the linker fills in: the distance from itself.
class Relative {
public:
  Relative(const Relative &) = delete;
  Relative &operator=(const Relative &) = delete;

  uintptr_t address() const {
    return reinterpret_cast<uintptr_t>(this) + distance;
  }
  template <typename T>
  const T *as() const {
    return reinterpret_cast<const T *>(address());
  }

private:
  int32_t distance;
};

/// The bounds of the program or library that holds the runtime.
[[gnu::visibility("hidden")]] extern const char
    imageStart[] __asm__("__ehdr_start");

[[gnu::visibility("hidden")]] extern const char imageEnd[] __asm__("_end");

inline bool isInImage(const void *address) {
  return imageStart <= address && address < imageEnd;
}

/// Zero, or an address within that image.
class ImageAddress {
public:
  ImageAddress() = default;
  explicit ImageAddress(uintptr_t address)
      : offset(address ? address - reinterpret_cast<uintptr_t>(imageStart)
                       : 0) {}

  uintptr_t address() const {
    return offset ? reinterpret_cast<uintptr_t>(imageStart) + offset : 0;
  }

private:
  uint32_t offset = 0;
};

} // namespace rt

#endif // GOMLIR_RUNTIME_BASE_RELATIVE_H
