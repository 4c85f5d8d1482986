// The write barrier. A collection marks all that was reachable when it began,
// so while it marks, whoever destroys a pointer must first log it. Nothing else
// is needed: new objects are born marked, and a stack is scanned before its
// goroutine goes on. test/Runtime/Heap/barrier.pml is a model of this.
//
// The barrier orders no memory. Of the threads that overwrite a word, the first
// has read what the snapshot held, as its load precedes its own store to the
// same address. The log then reaches a marker through a lock or a stop.
//
// Compiled code tests `gort_marking` and calls `gort_barrier`, with an address
// and a mask of the words from there on. That saves nearly every register
// itself, and rounds the address up to a word.

#ifndef GOMLIR_RUNTIME_HEAP_BARRIER_H
#define GOMLIR_RUNTIME_HEAP_BARRIER_H

#include "runtime/Sched/Goroutine.h"

#include <cstddef>
#include <cstdint>

namespace rt::heap {

/// All ones while a collection marks, and otherwise zero. It changes only with
/// the world stopped, so it holds from one safepoint to the next.
extern "C" uint64_t gort_marking;

inline bool isMarking() { return gort_marking != 0; }

/// Logs the aligned words of a range. The thread has a processor.
void logRange(const void *begin, size_t size);
void logPointer(const void *pointer);

/// Keeps an object alive through the collection in progress, if there is one.
/// For a pointer that is leaving a place which the collector has yet to visit.
inline void shade(const void *pointer) {
  if (isMarking()) [[unlikely]]
    logPointer(pointer);
}

/// Changes in each stop that begins marking.
extern uint8_t markingNumber;
void scanBeforeRunning(Goroutine &goroutine);

/// Must precede each return of a goroutine to Go code, be it from a wait, a
/// system call or a stop of the world. The thread has a processor.
inline void admit(Goroutine &goroutine) {
  // Acquires the end of a marker's scan.
  if (isMarking() && goroutine.scannedIn.load(std::memory_order_acquire) !=
                         markingNumber) [[unlikely]]
    scanBeforeRunning(goroutine);
}

void initializeBarrier();

/// Turns the barrier on or off. The world is stopped.
void setMarking(bool isOn);

/// Passes what every processor has logged to the markers. The world is stopped.
void emptyLogs();

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_BARRIER_H
