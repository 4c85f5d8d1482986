// How the runtime shows the collector the pointers that it holds outside the
// heap. Any word may be passed: one that points to no object is ignored.

#ifndef GOMLIR_RUNTIME_HEAP_ROOTS_H
#define GOMLIR_RUNTIME_HEAP_ROOTS_H

namespace rt::heap {

/// One thread's part in marking.
class Marker;

/// Keeps alive the object that `pointer` points into.
void markPointer(Marker &marker, const void *pointer);

/// Treats each aligned word of a range as a pointer.
void markRange(Marker &marker, const void *begin, const void *end);

/// A function that each collection calls once, on a system stack of any thread.
/// It must neither allocate nor park.
struct RootSource {
  void (*mark)(Marker &marker);
  /// If set, it is called while the program runs, and not in the first stop.
  /// Whoever moves or removes one of its pointers must then `shade` that.
  bool isConcurrent = false;
  RootSource *next = nullptr;
};

/// Registers `source`, which has static storage, for good.
void addRootSource(RootSource &source);

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_ROOTS_H
