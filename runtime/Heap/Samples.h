// The memory profile: a random sample of the objects, by where they were made.

#ifndef GOMLIR_RUNTIME_HEAP_SAMPLES_H
#define GOMLIR_RUNTIME_HEAP_SAMPLES_H

#include <cstddef>
#include <cstdint>

namespace rt::heap {

/// Draws how many objects of a size are to be allocated up to and including the
/// next that is sampled.
uint64_t drawSampleDistance(size_t size);

/// Draws the distances again if the program has set runtime.MemProfileRate. It
/// may stop the world.
void noticeSampleRate();

/// Records an object that the running goroutine has just allocated.
void addSample(const void *object, size_t size);

/// When marking ends: later samples belong to the next collection.
void closeSamples();

/// When the sweep is complete: brings the profile up to the end of the marking.
void publishSamples();

size_t getProfileBytes();

} // namespace rt::heap

#endif // GOMLIR_RUNTIME_HEAP_SAMPLES_H
