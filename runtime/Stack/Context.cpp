// The life of a goroutine's stack: its start, its growth and its safepoints.

#include "runtime/Stack/Context.h"

#include "runtime/Base/Fatal.h"
#include "runtime/Base/Print.h"
#include "runtime/Stack/Registers.h"
#include "runtime/Stack/Segments.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace rt {

static_assert(offsetof(ThreadState, limit) == GORT_THREAD_LIMIT);
static_assert(offsetof(ThreadState, preempt) == GORT_THREAD_PREEMPT);
static_assert(offsetof(ThreadState, context) == GORT_THREAD_CONTEXT);
static_assert(offsetof(ThreadState, systemSp) == GORT_THREAD_SYSTEM_SP);
static_assert(offsetof(ThreadState, allocator) == GORT_THREAD_ALLOCATOR);
static_assert(offsetof(Context, sp) == GORT_CONTEXT_SP);
static_assert(offsetof(Context, segment) == GORT_CONTEXT_SEGMENT);
static_assert(offsetof(Context, frame) == GORT_CONTEXT_FRAME);
static_assert(offsetof(Context, capture) == GORT_CONTEXT_CAPTURE);
static_assert(offsetof(Segment, limit) == GORT_SEGMENT_LIMIT);
static_assert(offsetof(Segment, previous) == GORT_SEGMENT_PREVIOUS);
static_assert(offsetof(Segment, next) == GORT_SEGMENT_NEXT);
static_assert(offsetof(Segment, previousSp) == GORT_SEGMENT_PREVIOUS_SP);

extern "C" {
alignas(cacheLineSize) constinit thread_local ThreadState gort_thread = {};

/// Calls the function in the first of `SavedRegisters::others`.
void gort_goroutine_start();
[[noreturn]] void gort_jump(const SavedRegisters *registers, uintptr_t sp);
}

constinit size_t stackSlack = GORT_STACK_SLACK;

/// The setting of debug.SetMaxStack.
static std::atomic<int64_t> maxStackSize = 1'000'000'000;

static Segment *firstSegment(const Context &context) {
  Segment *segment = context.segment;
  while (segment && segment->previous)
    segment = segment->previous;
  return segment;
}

void prepareContext(Context &context, void (*entry)()) {
  Segment *segment = firstSegment(context);
  if (!segment)
    segment = allocateFirstSegment();
  context.segment = segment;
  context.frame = nullptr;
  context.panic = nullptr;
  context.panicOnFault = false;
  context.sp = segment->top() - sizeof(SavedRegisters);
  auto &registers = *reinterpret_cast<SavedRegisters *>(context.sp);
  registers = {};
  registers.pc = reinterpret_cast<uintptr_t>(gort_goroutine_start);
  registers.others[0] = reinterpret_cast<uintptr_t>(entry);
}

void releaseStack(Context &context) {
  freeSegments(firstSegment(context));
  context.segment = nullptr;
}

void trimStack(Context &context) {
  // A goroutine in a system call is still running, and may enter a segment.
  if (context.segment && !context.capture.sp)
    freeSegments(std::exchange(context.segment->next, nullptr));
}

/// Sets the thread's limit from the running goroutine's segment.
static void resetLimit(ThreadState &state) {
  // A request that this overwrites is repeated; see requestPreemption.
  state.limit.store(state.context->segment->limit |
                        state.preempt.load(std::memory_order_relaxed),
                    std::memory_order_relaxed);
}

void jumpToFrame(const SavedRegisters &registers, uintptr_t sp) {
  ThreadState &state = threadState();
  Context &context = *state.context;
  while (!context.segment->contains(sp))
    context.segment = context.segment->previous;
  resetLimit(state);
  gort_jump(&registers, sp);
}

[[noreturn]] static void reportOverflow(int64_t maxSize) {
  beginDying();
  print("runtime: goroutine stack exceeds ", maxSize, "-byte limit\n");
  fatal("stack overflow");
}

/// Makes sure that the segment after `current` has `room` above its limit.
static void provideNextSegment(Segment &current, size_t room) {
  if (Segment *next = current.next; next && next->top() - next->limit >= room)
    return;
  freeSegments(std::exchange(current.next, nullptr));

  size_t used = 0;
  for (Segment *segment = &current; segment; segment = segment->previous)
    used += segment->size();
  // gc's stacks are powers of two, so that is the limit which programs meet.
  int64_t maxSize = maxStackSize.load();
  size_t allowed = std::bit_floor<size_t>(std::max<int64_t>(maxSize, 0));
  size_t needed = room + stackSlack + sizeof(Segment);
  if (used + needed > allowed)
    reportOverflow(maxSize);

  // The spare room keeps a large frame's callees off the next boundary.
  size_t wanted = 2 * std::max(current.size(), needed);
  current.next = allocateSegment(std::min(wanted, allowed - used));
  current.next->previous = &current;
}

void reserveSpareSegment() {
  onSystemStack([] {
    provideNextSegment(*currentContext()->segment,
                       size_t(4) * GORT_STACK_SLACK);
  });
}

void honourPreemption() {
  ThreadState &state = threadState();
  bool requested = state.preempt.exchange(0, std::memory_order_acquire);
  // This rearms the stack checks.
  resetLimit(state);
  if (requested)
    gort_preempted();
}

extern "C" {

/// The slow path of a loop's poll. The convention spares the loop its spills;
/// RISC-V preserves enough registers without it.
#ifndef __riscv
[[clang::preserve_most]]
#endif
void gort_poll() {
  honourPreemption();
}

/// The slow path of gort_morestack, for a function that was entered at `sp`.
/// Returns whether that function is to run on the next segment.
bool gort_grow_stack(uintptr_t sp, uint64_t description) {
  Segment &segment = *currentContext()->segment;
  // Runtime code that is deep in the slack leaves no room for the scheduler.
  bool mayYield = !(description & GORT_NO_PREEMPTION) &&
                  sp + size_t(2) * GORT_SMALL_FRAME >= segment.limit;
  if (mayYield)
    honourPreemption();

  size_t room = description >> 32;
  if (sp > segment.limit && sp - room + GORT_SMALL_FRAME >= segment.limit)
    return false;
  onSystemStack([&] { provideNextSegment(segment, room); });
  return true;
}

int64_t gort_set_max_stack(int64_t size) { return maxStackSize.exchange(size); }

/// For reflect's calls with many arguments.
int64_t gort_stack_room() {
  auto frame = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  return static_cast<int64_t>(frame - currentContext()->segment->limit);
}

/// Zeroes the stack below the caller, for the goroutines that run finalizers.
[[gnu::noinline]] void gort_wipe_stack() {
  // A call of memset would need a frame below this one.
  volatile uintptr_t frames[(nativeStackBudget - 128) / sizeof(uintptr_t)];
  for (volatile uintptr_t &word : frames)
    word = 0;
}

} // extern "C"

} // namespace rt
