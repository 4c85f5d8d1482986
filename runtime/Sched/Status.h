// What a goroutine is doing.

#ifndef GOMLIR_RUNTIME_SCHED_STATUS_H
#define GOMLIR_RUNTIME_SCHED_STATUS_H

#include <cstdint>
#include <string_view>

namespace rt {

enum class Status : uint8_t { Dead, Runnable, Running, Syscall, Waiting };

/// runtime/go/runtime/sync.go repeats the values that Go code passes.
enum class WaitReason : uint8_t {
  Semaphore,
  MutexLock,
  RWMutexLock,
  RWMutexRLock,
  WaitGroupWait,
  FinalizerWait,
  CleanupWait,
  GCWait,
  ChanReceive,
  ChanSend,
  Select,
  IOWait,
  GCWorker,
  ProcessorUpdate,
  // From here on a wait is durable: only its own synctest bubble can end it.
  BubbleWaitGroupWait,
  NilChanReceive,
  NilChanSend,
  EmptySelect,
  Sleep,
  CondWait,
  Coroutine,
  BubbleRun,
  BubbleWait,
  BubbleChanReceive,
  BubbleChanSend,
  BubbleSelect,
};

inline bool isDurable(WaitReason reason) {
  return reason >= WaitReason::BubbleWaitGroupWait;
}

/// As a traceback spells it.
constexpr std::string_view describe(WaitReason reason) {
  switch (reason) {
  case WaitReason::ChanReceive:
  case WaitReason::BubbleChanReceive:
    return "chan receive";
  case WaitReason::ChanSend:
  case WaitReason::BubbleChanSend:
    return "chan send";
  case WaitReason::Select:
  case WaitReason::BubbleSelect:
    return "select";
  case WaitReason::IOWait:
    return "IO wait";
  case WaitReason::Semaphore:
    return "semacquire";
  case WaitReason::MutexLock:
    return "sync.Mutex.Lock";
  case WaitReason::RWMutexLock:
    return "sync.RWMutex.Lock";
  case WaitReason::RWMutexRLock:
    return "sync.RWMutex.RLock";
  case WaitReason::WaitGroupWait:
  case WaitReason::BubbleWaitGroupWait:
    return "sync.WaitGroup.Wait";
  case WaitReason::FinalizerWait:
    return "finalizer wait";
  case WaitReason::CleanupWait:
    return "cleanup wait";
  case WaitReason::GCWait:
    return "wait for GC cycle";
  case WaitReason::GCWorker:
    return "GC worker (idle)";
  case WaitReason::ProcessorUpdate:
    return "GOMAXPROCS updater (idle)";
  case WaitReason::NilChanReceive:
    return "chan receive (nil chan)";
  case WaitReason::NilChanSend:
    return "chan send (nil chan)";
  case WaitReason::EmptySelect:
    return "select (no cases)";
  case WaitReason::Sleep:
    return "sleep";
  case WaitReason::CondWait:
    return "sync.Cond.Wait";
  case WaitReason::Coroutine:
    return "coroutine";
  case WaitReason::BubbleRun:
    return "synctest.Run";
  case WaitReason::BubbleWait:
    return "synctest.Wait";
  }
  return "waiting";
}

/// Nothing for a goroutine that waits, since its reason says more.
constexpr std::string_view describe(Status status) {
  switch (status) {
  case Status::Dead:
    return "dead";
  case Status::Runnable:
    return "runnable";
  case Status::Running:
    return "running";
  case Status::Syscall:
    return "syscall";
  case Status::Waiting:
    break;
  }
  return {};
}

} // namespace rt

#endif // GOMLIR_RUNTIME_SCHED_STATUS_H
