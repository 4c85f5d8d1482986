// Offsets and sizes shared by the runtime's C++, its assembly and the code
// generator. They are macros for the assembler's sake.

#ifndef GOMLIR_RUNTIME_STACK_LAYOUT_H
#define GOMLIR_RUNTIME_STACK_LAYOUT_H

// rt::ThreadState
#define GORT_THREAD_LIMIT 0
#define GORT_THREAD_PREEMPT 8
#define GORT_THREAD_CONTEXT 16
#define GORT_THREAD_SYSTEM_SP 24
#define GORT_THREAD_ALLOCATOR 32

// rt::Context
#define GORT_CONTEXT_SP 0
#define GORT_CONTEXT_SEGMENT 8
#define GORT_CONTEXT_FRAME 16
#define GORT_CONTEXT_CAPTURE 32

// rt::Segment
#define GORT_SEGMENT_LIMIT 0
#define GORT_SEGMENT_PREVIOUS 8
#define GORT_SEGMENT_NEXT 16
#define GORT_SEGMENT_PREVIOUS_SP 24

// rt::Frame
#define GORT_FRAME_HEAD 0
#define GORT_FRAME_LINK 8

// rt::heap::Cache::log, which is a count and then the words. It is emptied once
// it has GORT_LOG_CAPACITY of them.
#define GORT_CACHE_LOG 4352
#define GORT_LOG_CAPACITY 496
// The most words that one write barrier logs.
#define GORT_BARRIER_WORDS 16

// The bytes of a segment that lie below its limit.
#define GORT_STACK_SLACK 1152
// A frame of at most this size may lie in the slack.
#define GORT_SMALL_FRAME 128

// A failed stack check describes its function in one word. The high half is the
// size of the frame and the stack arguments together. The low half is the size
// of those arguments, a multiple of 16, plus this flag.
#define GORT_NO_PREEMPTION 1

#endif // GOMLIR_RUNTIME_STACK_LAYOUT_H
