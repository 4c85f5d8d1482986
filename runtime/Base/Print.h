// Printing to standard error without allocating, from any context.

#ifndef GOMLIR_RUNTIME_BASE_PRINT_H
#define GOMLIR_RUNTIME_BASE_PRINT_H

#include "runtime/Base/Types.h"

#include <concepts>
#include <cstdint>
#include <string_view>

namespace rt {

/// Prints as 0x1f.
struct Hex {
  uint64_t value;
};

/// Keeps other threads' output out until the matching unlock. Nests. The thread
/// that holds the lock is not preempted.
void lockPrinting();
void unlockPrinting();

/// Writes what the caller has printed under the lock so far. Output is
/// otherwise written at the end of each line and by the last unlock.
void flushPrinting();

/// Whether the calling thread holds the lock.
bool isPrinting();

/// Sends a copy of all further output to a descriptor, or to none if negative.
void copyOutputTo(int descriptor);

void printOne(std::string_view text);
void printOne(Hex number);
void printSigned(int64_t value);
void printUnsigned(uint64_t value);

inline void printOne(const char *text) { printOne(std::string_view(text)); }
inline void printOne(String text) { printOne(text.view()); }
inline void printOne(const void *address) {
  printOne(Hex{reinterpret_cast<uintptr_t>(address)});
}
void printOne(std::signed_integral auto value) { printSigned(value); }
void printOne(std::unsigned_integral auto value) { printUnsigned(value); }

template <typename... Args>
void print(const Args &...args) {
  lockPrinting();
  (printOne(args), ...);
  unlockPrinting();
}

} // namespace rt

#endif // GOMLIR_RUNTIME_BASE_PRINT_H
