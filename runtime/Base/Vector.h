#ifndef GOMLIR_RUNTIME_BASE_VECTOR_H
#define GOMLIR_RUNTIME_BASE_VECTOR_H

#include "runtime/Base/Memory.h"

#include <algorithm>
#include <cstddef>

namespace rt {

/// A growing array of trivial values, on pages of its own. It has no
/// destructor, so that it can be a global.
template <typename T>
class Vector {
public:
  size_t size() const { return length; }
  bool empty() const { return length == 0; }
  T *begin() const { return data; }
  T *end() const { return data + length; }
  T &operator[](size_t index) const { return data[index]; }

  void push(const T &value) {
    if (length == capacity) [[unlikely]]
      grow();
    data[length++] = value;
  }
  T pop() { return data[--length]; }

  /// Empties the array and gives its pages back.
  void release() {
    if (data)
      unmapPages(static_cast<void *>(data), capacity * sizeof(T));
    *this = {};
  }

private:
  [[gnu::noinline]] void grow() {
    Vector old = *this;
    capacity = std::max(2 * capacity, 4096 / sizeof(T));
    data = static_cast<T *>(mapPages(capacity * sizeof(T)));
    std::copy(old.begin(), old.end(), data);
    old.release();
  }

  T *data = nullptr;
  size_t length = 0;
  size_t capacity = 0;
};

} // namespace rt

#endif // GOMLIR_RUNTIME_BASE_VECTOR_H
