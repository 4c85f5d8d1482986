package runtime

import "unsafe"

// A Func is a function of the running program. It points into the table of
// runtime/Trace/Table.h.
type Func struct {
	opaque struct{}
}

// A Frame describes one call in a stack.
type Frame struct {
	// PC identifies the call, and differs between inlined frames.
	PC uintptr
	// Func is nil for a function that was inlined.
	Func     *Func
	Function string
	File     string
	Line     int

	startLine int

	// Entry is that of the function which holds the machine code.
	Entry uintptr
}

// Frames turns the results of Callers into frames.
type Frames struct {
	// The first of these, if any, is in the program.
	callers []uintptr
}

// A frameInfo mirrors rt::FrameInfo.
type frameInfo struct {
	function  *Func
	file      string
	line      int
	startLine int
	entry     uintptr
	inlined   bool
}

//go:linkname collectCallers gort_callers
//go:noescape
func collectCallers(skip int, counters *uintptr, capacity int) int

//go:linkname describeFrame gort_describe_frame
//go:noescape
func describeFrame(pc uintptr, info *frameInfo) bool

//go:linkname isInText gort_is_in_text
func isInText(pc uintptr) bool

//go:linkname nativeName gort_native_name
func nativeName(pc uintptr) string

//go:linkname inliningCaller gort_inlining_caller
func inliningCaller(counter uintptr) uintptr

//go:linkname functionName gort_function_name
func functionName(f *Func) string

//go:linkname functionEntry gort_function_entry
func functionEntry(f *Func) uintptr

//go:linkname formatStacks gort_format_stacks
//go:noescape
func formatStacks(buffer *byte, size int, all bool) int

//go:linkname breakpoint gort_breakpoint
func breakpoint()

// Caller describes a call on the goroutine's stack. Skipping no frames gives the
// call of Caller itself.
//
//go:noinline
func Caller(skip int) (pc uintptr, file string, line int, ok bool) {
	var info frameInfo
	if collectCallers(skip+1, &pc, 1) == 0 || !describeFrame(pc-1, &info) {
		return 0, "", 0, false
	}
	return pc - 1, info.file, info.line, true
}

// Callers fills pc with the goroutine's calls, newest first, and returns how
// many it stored. Skipping no frames starts in Callers itself.
func Callers(skip int, pc []uintptr) int {
	return collectCallers(skip, unsafe.SliceData(pc), len(pc))
}

// CallersFrames prepares to describe callers, which must not change meanwhile.
func CallersFrames(callers []uintptr) *Frames {
	return &Frames{skipForeign(callers)}
}

func skipForeign(callers []uintptr) []uintptr {
	for len(callers) > 0 && !isInText(callers[0]-1) && FuncForPC(callers[0]-1) == nil {
		callers = callers[1:]
	}
	return callers
}

// Next returns the next frame, and whether another follows it.
func (f *Frames) Next() (frame Frame, more bool) {
	if len(f.callers) == 0 {
		return Frame{}, false
	}
	pc := f.callers[0] - 1
	f.callers = skipForeign(f.callers[1:])

	var info frameInfo
	if !describeFrame(pc, &info) {
		// Only CPU profiles hold such frames. Package pprof takes one without a
		// line for a failure of the whole program's symbols.
		return Frame{PC: pc, Function: nativeName(pc), File: "<native>", Line: 1}, len(f.callers) > 0
	}
	frame = Frame{
		PC:        pc,
		Function:  info.function.Name(),
		File:      info.file,
		Line:      info.line,
		startLine: info.startLine,
		Entry:     info.entry,
	}
	if !info.inlined {
		frame.Func = info.function
	}
	return frame, len(f.callers) > 0
}

// FuncForPC returns the innermost function at pc, or nil.
func FuncForPC(pc uintptr) *Func {
	var info frameInfo
	describeFrame(pc, &info)
	return info.function
}

// Name returns the function's name, with its package's path.
func (f *Func) Name() string {
	if f == nil {
		return ""
	}
	return functionName(f)
}

// Entry returns the address of the machine code that holds the function.
func (f *Func) Entry() uintptr {
	_ = *f
	return functionEntry(f)
}

// FileLine returns the position of pc, which lies in the function.
func (f *Func) FileLine(pc uintptr) (file string, line int) {
	info := frameInfo{file: "?"}
	describeFrame(pc, &info)
	return info.file, info.line
}

// Stack writes the traceback of the calling goroutine, and with all those of the
// others, into buf. It returns the number of bytes written.
//
//go:noinline
func Stack(buf []byte, all bool) int {
	return formatStacks(unsafe.SliceData(buf), len(buf), all)
}

// Breakpoint raises SIGTRAP.
func Breakpoint() { breakpoint() }

//go:linkname frameStartLine runtime/pprof.runtime_FrameStartLine
func frameStartLine(f *Frame) int { return f.startLine }

//go:linkname frameSymbolName runtime/pprof.runtime_FrameSymbolName
func frameSymbolName(f *Frame) string { return f.Function }

// A stack that was cut short must still end with a whole machine frame.
//
//go:linkname expandFinalInlineFrame runtime/pprof.runtime_expandFinalInlineFrame
func expandFinalInlineFrame(stack []uintptr) []uintptr {
	stack = stack[:len(stack):len(stack)]
	for len(stack) > 0 {
		caller := inliningCaller(stack[len(stack)-1])
		if caller == 0 {
			break
		}
		stack = append(stack, caller)
	}
	return stack
}
