// Waking idle threads, as in runtime/Sched/{Idle,Search}.cpp. Work appears in
// the global queue, from a thread without a processor, and in the `runNext` of
// a processor whose goroutine then never yields. Two more processors, each with
// a thread, must find all of it, although they sleep whenever they see none.
//
// An atomic block is a section under the idle lists' lock, or one instruction.
// Other accesses are sequentially consistent, as in the code. The variants
// whose names begin with DELAY let a store pass the loads after it, as any of
// the targets would with a weaker ordering.

// RUN: check-model %s
// RUN: not check-model %s -DSKIP_LAST_LOOK | FileCheck %s
// RUN: not check-model %s -DSKIP_SUCCESSOR | FileCheck %s
// RUN: not check-model %s -DSKIP_WATCHERS_LOOK | FileCheck %s
// RUN: not check-model %s -DDELAY_GLOBAL_SIZE | FileCheck %s
// RUN: not check-model %s -DDELAY_RUN_NEXT | FileCheck %s
// CHECK: pan:1: assertion violated

byte idleProcessors = 2;
byte spinningThreads;
bool hasWatcher;
bool globalQueue;
bool globalQueueSize;
bool runNext;
// Processors that were granted to sleeping threads, which are to spin.
byte grants;

inline wakeProcessor() {
  if
  :: idleProcessors == 0
  :: else ->
     atomic { won = spinningThreads == 0; spinningThreads = spinningThreads + won };
     atomic {
       if
       :: won && idleProcessors > 0 -> idleProcessors--; grants++
       :: won && idleProcessors == 0 -> spinningThreads--
       :: else
       fi;
       won = false
     }
  fi
}

inline startSpinning() {
  atomic { spinningThreads = spinningThreads + !isSpinning; isSpinning = true }
}

inline stopSpinning() {
  atomic { spinningThreads = spinningThreads - isSpinning; isSpinning = false }
}

inline tryResumeSpinning() {
  atomic {
    if
    :: !hasProcessor && idleProcessors > 0 -> idleProcessors--; hasProcessor = true
    :: else
    fi
  };
  if
  :: hasProcessor -> startSpinning()
  :: else
  fi
}

active proctype pushGlobal() {
  bool won;
#ifdef DELAY_GLOBAL_SIZE
  globalQueue = true;
  wakeProcessor();
  globalQueueSize = globalQueue
#else
  atomic { globalQueue = true; globalQueueSize = true };
  wakeProcessor()
#endif
}

active proctype queueNext() {
  bool won;
#ifndef DELAY_RUN_NEXT
  runNext = true;
#endif
  if
  :: hasWatcher
  :: else -> wakeProcessor()
  fi;
#ifdef DELAY_RUN_NEXT
  runNext = true
#endif
}

active [2] proctype thread() {
  bool hasProcessor, isSpinning, watches, won;

end_sleep:
  atomic { grants > 0 -> grants--; hasProcessor = true; isSpinning = true };

search:
  atomic {
    if
    :: globalQueueSize && globalQueue ->
       globalQueue = false; globalQueueSize = false; goto found
    :: else
    fi
  };
  // A thread need not spin if enough others do.
  if
  :: !isSpinning && spinningThreads > 0
  :: startSpinning();
     atomic {
       if
       :: runNext -> runNext = false; goto found
       :: else
       fi
     }
  fi;
  // tryReleaseProcessor
  atomic {
    if
    :: globalQueue -> globalQueueSize = true; goto search
    :: else -> idleProcessors++; hasProcessor = false
    fi
  };

  // rest
  if
  :: atomic { watches = !hasWatcher; hasWatcher = true }
  :: watches = false
  fi;
  stopSpinning();
#ifndef SKIP_LAST_LOOK
  if
  :: spinningThreads > 0
  :: else ->
     if
     :: globalQueueSize -> tryResumeSpinning()
     :: else ->
        if
        :: hasWatcher
        :: else ->
           if
           :: runNext -> tryResumeSpinning()
           :: else
           fi
        fi
     fi
  fi;
#endif
  if
  :: watches ->
     // The nap ends with a grant, or by itself.
     if
     :: atomic { !hasProcessor && grants > 0 -> grants--; hasProcessor = true; isSpinning = true }
     :: skip
     fi;
     hasWatcher = false;
#ifndef SKIP_WATCHERS_LOOK
     tryResumeSpinning()
#endif
  :: else
  fi;
  if
  :: hasProcessor -> goto search
  :: else -> goto end_sleep
  fi;

found:
  // The last thread to stop looking has a successor look for the rest.
  atomic { watches = isSpinning; stopSpinning() };
#ifndef SKIP_SUCCESSOR
  if
  :: watches || globalQueueSize -> wakeProcessor()
  :: else
  fi;
#endif
  // The goroutine may run for ever, or block.
  if
  :: skip
  :: goto search
  fi
}

// Once nothing can move, no work is left.
active proctype observer() {
  timeout -> assert(!globalQueue && !runNext)
}
