// The memory of stacks.

#ifndef GOMLIR_RUNTIME_STACK_SEGMENTS_H
#define GOMLIR_RUNTIME_STACK_SEGMENTS_H

#include "runtime/Stack/Context.h"

namespace rt {

/// Returns an unlinked segment to start a goroutine on.
Segment *allocateFirstSegment();

/// Returns an unlinked segment of at least `size` bytes.
Segment *allocateSegment(size_t size);

/// Frees `segment` and those after it. Accepts null.
void freeSegments(Segment *segment);

/// Whether `releaseSomeSegments` would find anything.
bool hasSegmentsToRelease();

/// Gives the system a megabyte of free segments. Fails if there is none.
bool releaseSomeSegments();

/// The size of the segment that a goroutine would now start on.
size_t firstSegmentSize();

/// The bytes of all stacks in use, and of those obtained from the system.
size_t stackBytesInUse();
size_t stackBytesMapped();

} // namespace rt

#endif // GOMLIR_RUNTIME_STACK_SEGMENTS_H
