#ifndef GOMLIR_RUNTIME_HEAP_FINALIZE_H
#define GOMLIR_RUNTIME_HEAP_FINALIZE_H

namespace rt::heap {

/// Wakes the goroutines that run finalizers and cleanups, if any are due.
void wakeFinalizers();

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_FINALIZE_H
