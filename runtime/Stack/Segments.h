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

} // namespace rt

#endif // GOMLIR_RUNTIME_STACK_SEGMENTS_H
