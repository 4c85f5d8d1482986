// The stacks at which a goroutine and its ancestors were created, for
// GODEBUG=tracebackancestors=N.

#ifndef GOMLIR_RUNTIME_TRACE_ANCESTRY_H
#define GOMLIR_RUNTIME_TRACE_ANCESTRY_H

#include "runtime/Sched/Goroutine.h"

#include <cstdint>
#include <span>

namespace rt {

struct Ancestor {
  static constexpr size_t maxDepth = 50;

  /// Zero ends an array of ancestors.
  uint64_t id;
  ImageAddress creatorPc;
  uint32_t depth;
  /// As from runtime.Callers.
  uintptr_t counters[maxDepth];

  std::span<const uintptr_t> stack() const { return {counters, depth}; }
};

/// How many generations are remembered. Fixed at the start.
extern constinit int64_t ancestorLimit;

/// Replaces the ancestors of a new goroutine by `parent`, which is the running
/// goroutine or null, and those of the parent.
/// It needs the system stack.
void recordAncestors(Goroutine &child, const Goroutine *parent);

} // namespace rt

#endif // GOMLIR_RUNTIME_TRACE_ANCESTRY_H
