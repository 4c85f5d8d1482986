#ifndef GOMLIR_RUNTIME_HEAP_PROGRESS_H
#define GOMLIR_RUNTIME_HEAP_PROGRESS_H

#include <cstdint>

namespace rt::heap {

/// How a thread's turn at marking or sweeping ended.
enum class Progress : uint8_t {
  /// More work may be waiting.
  Partial,
  /// Other threads have all the work that is left.
  Elsewhere,
  Complete,
};

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_PROGRESS_H
