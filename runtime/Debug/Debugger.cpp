// What gomlir-gdb.py reads. Only this file is compiled with its types, and only
// a program that is built with -g refers to it.

#include "runtime/Chan/Channel.h"
#include "runtime/Sched/Thread.h"
#include "runtime/Stack/Registers.h"

namespace rt {

struct Debugger {
  constexpr Debugger() {
    for (size_t i = 0; i < std::size(statuses); ++i)
      statuses[i] = describe(static_cast<Status>(i)).data();
    for (size_t i = 0; i < std::size(waitReasons); ++i)
      waitReasons[i] = describe(static_cast<WaitReason>(i)).data();
  }

  const GoroutineTable *goroutines = &goroutineTable;
  size_t goroutinesPerChunk = GoroutineTable::perChunk;
  Thread *const *threads = &livingThreads;
  const char *statuses[static_cast<size_t>(Status::Waiting) + 1] = {};
  const char *waitReasons[static_cast<size_t>(WaitReason::BubbleSelect) + 1] =
      {};

  // These are here for their types.
  const Channel *channel = nullptr;
  const SavedRegisters *savedRegisters = nullptr;
};

} // namespace rt

extern "C" constinit const rt::Debugger gort_debugger;
constinit const rt::Debugger gort_debugger;
