// GODEBUG=gccheckmark=1: checks a concurrent mark against stopped ones.
//
// A second mark at the end is not enough, as stale words of a stack can lead it
// to garbage. So an object counts as lost if a stopped mark finds it both when
// the collection starts and when it ends, and the concurrent mark did not.

#ifndef GOMLIR_RUNTIME_HEAP_CHECKMARK_H
#define GOMLIR_RUNTIME_HEAP_CHECKMARK_H

namespace rt::heap {

// For both, no cache has a span and the world is stopped.

/// Before `beginMarking`: notes what is reachable.
void recordSnapshot(bool scrubsStacks);

/// Once all is marked: ends the program if an object was lost.
void checkMarks();

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_CHECKMARK_H
