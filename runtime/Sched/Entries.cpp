// What compiled code and our Go files call in the scheduler.

#include "runtime/Entries.h"

#include "runtime/Base/Clock.h"
#include "runtime/Base/Fatal.h"
#include "runtime/Sched/Bubble.h"
#include "runtime/Sched/Coroutine.h"
#include "runtime/Sched/Processor.h"
#include "runtime/Sched/World.h"

#include <utility>

using namespace rt;

extern "C" {

void gort_go(const FuncValue *function) {
  check(function != nullptr, "go of nil func value");
  spawn(*function, Origin::at(__builtin_return_address(0)));
}

void gort_go_system(const FuncValue *function) {
  spawn(*function,
        {.pc = reinterpret_cast<uintptr_t>(__builtin_return_address(0)),
         .parentId = currentGoroutine()->id,
         .isSystem = true});
}

void gort_set_system(bool isSystem) { setSystem(isSystem); }

void gort_yield() { yield(); }
void gort_sleep(int64_t nanoseconds) { sleep(nanoseconds); }
void gort_stop_the_world() { stopTheWorld(); }
void gort_start_the_world() { startTheWorld(); }
void gort_lock_thread() { lockThread(); }
void gort_unlock_thread() { unlockThread(); }

int64_t gort_core_count() { return coreCount(); }
int64_t gort_processor_count() { return processorCount(); }
int64_t gort_goroutine_count() { return userGoroutineCount(); }
int64_t gort_thread_count() { return threadCount(); }
int64_t gort_set_thread_limit(int64_t limit) { return setThreadLimit(limit); }

uint64_t gort_goroutine_id() { return currentGoroutine()->id; }
void *gort_labels() { return currentGoroutine()->roots.labels; }
void gort_set_labels(void *labels) {
  currentGoroutine()->roots.labels = labels;
}
uint8_t *gort_fips_indicator() { return &currentGoroutine()->fipsIndicator; }
bool *gort_fips_bypass() { return &currentGoroutine()->fipsBypass; }

int64_t goNanotime() GO_SYMBOL("runtime.nanotime");
int64_t goNanotime() { return nanotime(); }
int64_t gort_wall_time() { return wallTime(); }
int64_t gort_goroutine_time() { return goroutineTime(); }

uint64_t gort_cheap_random() { return currentThread()->random.next(); }
uint64_t gort_random_seed() {
  return stressSeed ? currentThread()->random.next() : randomSeed();
}

/// Pins the goroutine.
void *gort_pin_random_state() {
  pin();
  return currentProcessor().randomState;
}

void gort_coroutine_start(Coroutine *coroutine, const FuncValue *function) {
  coroutine->start(*function, Origin::at(__builtin_return_address(0)));
}
void gort_coroutine_transfer(Coroutine *coroutine) { coroutine->transfer(); }
void gort_coroutine_finish(Coroutine *coroutine) { coroutine->finish(); }

Bubble *gort_bubble() { return currentBubble(); }
uint32_t gort_bubble_id() { return currentBubbleId(); }
Bubble::Outcome gort_bubble_run(const FuncValue *main, uint32_t *id) {
  return Bubble::run(*main, __builtin_return_address(0), id);
}
bool gort_bubble_wait(Bubble *bubble) { return bubble->waitForOthers(); }
void gort_bubble_hold(Bubble *bubble) { bubble->hold(); }
void gort_bubble_release(Bubble *bubble) { bubble->release(); }

/// Moves the running goroutine into a bubble, or out of it if that is null.
void gort_bubble_visit(Bubble *bubble) {
  if (bubble)
    bubble->hold();
  if (Bubble *left = std::exchange(currentGoroutine()->roots.bubble, bubble))
    left->release();
}

} // extern "C"
