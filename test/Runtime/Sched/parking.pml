// Parking and waking, as in runtime/Sched/Switch.cpp. Two goroutines on two
// threads signal a semaphore each and wait for the other's, for ever. No lock
// is held across a switch, so a goroutine can be woken, stolen and chosen while
// it is still on its stack.
//
// Checked: no stack is used by two threads, no goroutine resumes from stale
// registers or is woken twice, and the threads never all wait.

// RUN: check-model %s
// RUN: not check-model %s -DIGNORE_ON_STACK | FileCheck %s --check-prefix=ASSERTION
// RUN: not check-model %s -DPUBLISH_BEFORE_REGISTERS | FileCheck %s --check-prefix=ASSERTION
// RUN: not check-model %s -DPUBLISH_BEFORE_WAITING | FileCheck %s --check-prefix=ASSERTION
// RUN: not check-model %s -DWAIT_ON_OWN_STACK | FileCheck %s --check-prefix=STUCK
// ASSERTION: pan:1: assertion violated
// STUCK: pan:1: invalid end state

#define NONE 2
#define OTHER (1 - self)

mtype = {Runnable, Running, Waiting};
mtype status[2] = Runnable;
bool isOnStack[2];
bool areRegistersSaved[2] = true;
// Any thread can take a goroutine from any run queue, so one set stands for all.
bool isQueued[2] = true;

// The semaphore that each goroutine waits for, under its lock.
bool hasSignal[2];
bool hasWaiter[2];

inline ready(g) {
  assert(status[g] == Waiting);
  status[g] = Runnable;
  atomic { assert(!isQueued[g]); isQueued[g] = true }
}

inline take(g) {
  if
  :: atomic { isQueued[0] -> isQueued[0] = false; g = 0 }
  :: atomic { isQueued[1] -> isQueued[1] = false; g = 1 }
  fi
}

inline enter(g) {
  status[g] = Running;
  isOnStack[g] = true;
  atomic { assert(areRegistersSaved[g]); areRegistersSaved[g] = false }
}

// The switch, and then finishSwitch.
inline leave(g) {
#ifdef PUBLISH_BEFORE_REGISTERS
  // What ARM64 and RISC-V may do unless the store of the flag releases.
  isOnStack[g] = false;
  areRegistersSaved[g] = true
#else
  areRegistersSaved[g] = true;
  isOnStack[g] = false
#endif
}

// A timer or the poller may end a few of the waits.
active [2] proctype interrupt() {
  if
  :: atomic { hasWaiter[0] -> hasWaiter[0] = false }; ready(0)
  :: atomic { hasWaiter[1] -> hasWaiter[1] = false }; ready(1)
  :: skip
  fi
}

active [2] proctype thread() {
  byte self, next;
  bool flag;

schedule:
  take(next);
execute:
#ifndef IGNORE_ON_STACK
  !isOnStack[next];
#endif
  enter(next);
  self = next;

work:
  atomic {
    flag = hasWaiter[OTHER];
    hasWaiter[OTHER] = false;
    hasSignal[OTHER] = !flag
  };
  if
  :: flag -> ready(OTHER)
  :: else
  fi;

  atomic {
    flag = hasSignal[self];
    hasSignal[self] = false;
    if
    :: flag
    :: else ->
#ifndef PUBLISH_BEFORE_WAITING
       status[self] = Waiting;
#endif
       hasWaiter[self] = true
    fi
  };
  if
  :: flag -> goto work
  :: else
  fi;
#ifdef PUBLISH_BEFORE_WAITING
  status[self] = Waiting;
#endif

  // chooseSuccessor, which finds nothing if the processor's own queue is empty.
  if
  :: take(next)
  :: leave(self); goto schedule
  fi;
  if
  :: next == self -> status[self] = Running; goto work
  :: else
  fi;
#ifdef WAIT_ON_OWN_STACK
  !isOnStack[next];
#else
  if
  :: isOnStack[next] -> leave(self); goto execute
  :: else
  fi;
#endif
  enter(next);
  leave(self);
  self = next;
  goto work
}
