// The private functions of gc's runtime that modules link to behave as gc's do.

// RUN: check-run %s --env GOGC=1

// Not vetted: it declares functions without bodies.
package main

import (
	"runtime"
	"unsafe"
)

type pointer = unsafe.Pointer

type slice struct {
	array    pointer
	len, cap int
}

//go:linkname mallocgc runtime.mallocgc
func mallocgc(size uintptr, t pointer, needsZero bool) pointer

//go:linkname makeslice runtime.makeslice
func makeslice(t pointer, length, capacity int) pointer

//go:linkname growslice runtime.growslice
func growslice(old pointer, length, oldCapacity, added int, t pointer) slice

//go:linkname typedslicecopy runtime.typedslicecopy
func typedslicecopy(t, to pointer, toLength int, from pointer, fromLength int) int

//go:linkname typedmemclr runtime.typedmemclr
func typedmemclr(t, p pointer)

//go:linkname memmove runtime.memmove
func memmove(to, from pointer, size uintptr)

//go:linkname memequal runtime.memequal
func memequal(a, b pointer, size uintptr) bool

//go:linkname memclrNoHeapPointers runtime.memclrNoHeapPointers
func memclrNoHeapPointers(p pointer, size uintptr)

//go:linkname memclrHasPointers runtime.memclrHasPointers
func memclrHasPointers(p pointer, size uintptr)

//go:linkname add runtime.add
func add(p pointer, offset uintptr) pointer

//go:linkname noescape runtime.noescape
func noescape(p pointer) pointer

//go:linkname convT64 runtime.convT64
func convT64(uint64) *uint64

//go:linkname convTstring runtime.convTstring
func convTstring(string) *string

//go:linkname convTslice runtime.convTslice
func convTslice([]byte) *[]byte

//go:linkname getitab runtime.getitab
func getitab(inter, t pointer, mayFail bool) pointer

//go:linkname memhash runtime.memhash
func memhash(p pointer, seed, size uintptr) uintptr

//go:linkname stringHash runtime.stringHash
func stringHash(string, uintptr) uintptr

//go:linkname bytesHash runtime.bytesHash
func bytesHash([]byte, uintptr) uintptr

//go:linkname callers runtime.callers
func callers(skip int, counters []uintptr) int

//go:linkname nanotime runtime.nanotime
func nanotime() int64

//go:linkname nanotime1 runtime.nanotime1
func nanotime1() int64

//go:linkname walltime runtime.walltime
func walltime() (int64, int32)

//go:linkname fastrandn runtime.fastrandn
func fastrandn(uint32) uint32

//go:linkname procPin runtime.procPin
func procPin() int

//go:linkname procUnpin runtime.procUnpin
func procUnpin()

//go:linkname procyield runtime.procyield
func procyield(uint32)

//go:linkname osyield runtime.osyield
func osyield()

//go:linkname goyield runtime.goyield
func goyield()

func typeOf(value any) pointer { return *(*pointer)(pointer(&value)) }

func check(what string, holds bool) {
	if !holds {
		panic(what)
	}
}

type failure struct{ text string }

func (f *failure) Error() string { return f.text }

func checkMemory() {
	t := typeOf((*int)(nil))
	table := (*[100]*int)(mallocgc(800, t, true))
	for i := range table {
		table[i] = new(i)
	}
	grown := growslice(pointer(table), 101, 100, 1, t)
	copied := makeslice(t, 0, 50)
	check("typedslicecopy", typedslicecopy(t, copied, 50, grown.array, grown.len) == 50)
	typedmemclr(t, pointer(&table[1]))
	memclrHasPointers(pointer(&table[2]), 16)
	for range 3 {
		runtime.GC()
		for range 1000 {
			convT64(1 << 40)
		}
	}
	check("mallocgc", *table[99] == 99)
	check("clear", table[1] == nil && table[3] == nil && table[4] != nil)
	check("growslice", grown.cap > 100 && *(*[100]*int)(grown.array)[2] == 2)
	check("makeslice", **(**int)(add(copied, 8)) == 1)

	bytes := (*[6]byte)(mallocgc(6, nil, true))
	copy(bytes[:], "abcdef")
	memmove(pointer(&bytes[2]), pointer(bytes), 4)
	check("memequal", memequal(pointer(bytes), pointer(&bytes[2]), 2) && !memequal(pointer(bytes), pointer(&bytes[4]), 2))
	memclrNoHeapPointers(noescape(pointer(bytes)), 1)
	check("memmove", string(bytes[:]) == "\x00babcd")
}

func checkValues() {
	check("convT", *convT64(1 << 40) == 1<<40 && *convTstring("a") == "a" && len(*convTslice([]byte("ab"))) == 2)
	// The element follows the 48 bytes that all descriptors share.
	errorType := *(*pointer)(add(typeOf((*error)(nil)), 48))
	words := [2]pointer{getitab(errorType, typeOf(&failure{}), false), pointer(&failure{"made"})}
	check("getitab", (*(*error)(pointer(&words))).Error() == "made" && getitab(errorType, typeOf(1), true) == nil)
	key := []byte("key")
	hash := memhash(pointer(&key[0]), 1, 3)
	check("hash", stringHash("key", 1) == hash && bytesHash(key, 1) == hash && stringHash("other", 1) != hash)
}

func main() {
	start := nanotime()
	checkMemory()
	checkValues()

	counters := make([]uintptr, 1)
	frame, _ := runtime.CallersFrames(counters[:callers(0, counters)]).Next()
	check("callers", frame.Function == "main.main")
	check("procPin", procPin() < 1<<10)
	procUnpin()
	procyield(1)
	osyield()
	goyield()
	seconds, _ := walltime()
	check("time", nanotime1() > start && seconds > 1e9)
	check("fastrandn", fastrandn(3) < 3)
}
