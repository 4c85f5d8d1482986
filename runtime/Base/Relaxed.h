#ifndef GOMLIR_RUNTIME_BASE_RELAXED_H
#define GOMLIR_RUNTIME_BASE_RELAXED_H

#include <atomic>

namespace rt {

/// A variable with one writer at a time, which other threads read as a hint or
/// a statistic. It orders nothing, and costs no more than a plain variable.
template <typename T>
class Relaxed {
public:
  constexpr Relaxed(T initial = {}) : value(initial) {}
  Relaxed(const Relaxed &) = delete;
  Relaxed &operator=(const Relaxed &) = delete;

  T get() const { return value.load(std::memory_order_relaxed); }
  operator T() const { return get(); }

  Relaxed &operator=(T replacement) {
    value.store(replacement, std::memory_order_relaxed);
    return *this;
  }
  Relaxed &operator+=(T amount) { return *this = get() + amount; }
  Relaxed &operator-=(T amount) { return *this = get() - amount; }

private:
  std::atomic<T> value;
};

} // namespace rt

#endif // GOMLIR_RUNTIME_BASE_RELAXED_H
