/*
RUN: check-model %s
RUN: not check-model %s -DNO_BARRIER
RUN: not check-model %s -DSAFEPOINT_AFTER_TEST
RUN: not check-model %s -DRUNS_UNSCANNED
RUN: not check-model %s -DBORN_UNMARKED
RUN: not check-model %s -DLOGS_IGNORED
RUN: not check-model %s -DWEAK_UNSHADED

One collection, as in runtime/Heap/Barrier.h, against two goroutines that move
pointers about in any way. When marking ends, all that they can reach is marked.

Each object has one pointer, and each goroutine's stack holds one. Object 1 is a
variable. The stores are sequentially consistent: Barrier.h says why that is no
loss.
*/

#define OBJECTS 5
#define NIL 0
#define VARIABLE 1
#define WEAK_TARGET 3
#define FRESH 4
#define STEPS 2

byte field[OBJECTS];
byte stack[2];
bit marked[OBJECTS], queued[OBJECTS], logged[OBJECTS];
bit isMarking, isAllocated, hasEnded;
bit isScanned[2];
/* Between two safepoints. The world stops only when neither is. */
bit isRunning[2];

inline shade(object) {
  if
  :: object != NIL && !marked[object] -> marked[object] = 1; queued[object] = 1
  :: else
  fi
}

inline scanStack(id) {
  if
  :: !isScanned[id] -> shade(stack[id]); isScanned[id] = 1
  :: else
  fi
}

inline leaveSafepoint() {
  atomic {
    isRunning[self] = 1;
#ifndef RUNS_UNSCANNED
    if
    :: isMarking -> scanStack(self)
    :: else
    fi
#endif
  }
}

inline store(object, value) {
  sawMarking = isMarking;
#ifdef SAFEPOINT_AFTER_TEST
  isRunning[self] = 0;
  leaveSafepoint();
#endif
#ifndef NO_BARRIER
  if
  :: atomic { sawMarking -> logged[field[object]] = 1; sawMarking = 0 }
  :: else
  fi;
#endif
  field[object] = value
}

proctype goroutine(bit self) {
  bit sawMarking;
  byte steps;
  do
  :: steps < STEPS && !hasEnded ->
     atomic { steps++; leaveSafepoint() };
     if
     :: stack[self] = field[VARIABLE]
     :: stack[self] = field[stack[self]]
     :: store(VARIABLE, stack[self])
     :: stack[self] != NIL -> store(stack[self], NIL)
     /* A channel's value goes straight to or from the stack of one that waits. */
     :: atomic {
          !isRunning[1 - self] ->
          logged[stack[1 - self]] = logged[stack[1 - self]] | isMarking;
          stack[1 - self] = stack[self]
        }
     :: atomic { !isRunning[1 - self] -> stack[self] = stack[1 - self] }
     /* A new object, which is initialised without a barrier. */
     :: atomic {
          !isAllocated -> isAllocated = 1;
#ifndef BORN_UNMARKED
          marked[FRESH] = isMarking;
#endif
          field[FRESH] = stack[self]; stack[self] = FRESH
        }
     :: atomic {
          stack[self] = WEAK_TARGET;
#ifndef WEAK_UNSHADED
          logged[WEAK_TARGET] = logged[WEAK_TARGET] | isMarking
#endif
        }
     fi;
     isRunning[self] = 0
  :: else -> break
  od
}

#define IS_STOPPED (!isRunning[0] && !isRunning[1])
#define HAS_JOBS (queued[1] || queued[2] || queued[3] || queued[4])
#define IS_SAFE(object) (object == NIL || marked[object])

inline scanObject(object) {
  atomic { queued[object] -> queued[object] = 0; shade(field[object]) }
}

init {
  byte i;
  atomic {
    field[VARIABLE] = 2;
    field[2] = WEAK_TARGET;
    run goroutine(0);
    run goroutine(1)
  }
  atomic { IS_STOPPED -> isMarking = 1; shade(VARIABLE) }
  do
  :: scanObject(1)
  :: scanObject(2)
  :: scanObject(3)
  :: scanObject(4)
  :: atomic { !isScanned[0] -> scanStack(0) }
  :: atomic { !isScanned[1] -> scanStack(1) }
  :: atomic {
       IS_STOPPED && !HAS_JOBS && isScanned[0] && isScanned[1] ->
#ifndef LOGS_IGNORED
       for (i : 1 .. OBJECTS - 1) {
         if
         :: logged[i] -> logged[i] = 0; shade(i)
         :: else
         fi
       }
#endif
       if
       :: HAS_JOBS -> i = 0
       :: else ->
          assert(IS_SAFE(stack[0]) && IS_SAFE(stack[1]));
          for (i : 1 .. OBJECTS - 1) {
            assert(!marked[i] || IS_SAFE(field[i]))
          }
          hasEnded = 1;
          break
       fi
     }
  od
}
