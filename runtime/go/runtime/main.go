// Package runtime is gomlir's counterpart of gc's package of that name. Most of
// it is written in C++, behind the declarations that have no body.
package runtime

import (
	"internal/cpu"
	"internal/goarch"
	"internal/goos"
	"internal/runtime/exithook"
	"unsafe"
)

const (
	// GOOS is the operating system of the running program.
	GOOS string = goos.GOOS
	// GOARCH is its architecture.
	GOARCH string = goarch.GOARCH
	// Compiler names the toolchain whose conventions the program follows.
	Compiler = "gc"
)

//go:linkname buildGOROOT go_build_goroot
var buildGOROOT string

//go:linkname buildVersion go_build_version
var buildVersion string

//go:linkname buildInfo go_build_modinfo
var buildInfo string

// GOROOT returns the root of the Go tree: the environment's, or else the one
// that the program was built with.
//
// Deprecated: ask "go env GOROOT".
func GOROOT() string {
	if root := gogetenv("GOROOT"); root != "" {
		return root
	}
	return buildGOROOT
}

// Version returns the version of the standard library.
func Version() string { return buildVersion }

//go:linkname debug_modinfo runtime/debug.modinfo
func debug_modinfo() string { return buildInfo }

//go:linkname initializePackages gort_initialize_packages
func initializePackages()

//go:linkname isLibrary gort_is_library
func isLibrary() bool

//go:linkname main_main main.main
func main_main()

//go:linkname finishProgram gort_finish_program
func finishProgram()

//go:linkname exit gort_exit
func exit(status int32)

// main is the body of the first goroutine.
func main() {
	initializePackages()
	if isLibrary() {
		return
	}
	main_main()
	// A goroutine that is running the deferred calls of a panic gets a chance
	// to report it.
	for range 1000 {
		if !isAnyPanicking() {
			break
		}
		Gosched()
	}
	os_beforeExit(0)
	finishProgram()
}

// traceInitialization initialises a package under GODEBUG=inittrace=1.
//
//go:linkname traceInitialization
func traceInitialization(task func(), programStart int64) {
	var before, after MemStats
	ReadMemStats(&before)
	start := nanotime()
	task()
	elapsed := nanotime() - start
	ReadMemStats(&after)

	name := FuncForPC(**(**uintptr)(unsafe.Pointer(&task))).Name()
	print("init ", name[:max(len(name)-len(".init"), 0)], " @", float64((start-programStart)/1e3)/1e3, " ms, ",
		float64(elapsed/1e3)/1e3, " ms clock, ", after.TotalAlloc-before.TotalAlloc, " bytes, ",
		after.Mallocs-before.Mallocs, " allocs\n")
}

func init() {
	loadProcess()
	publishGODEBUG()
	checksCgo = findSetting("cgocheck") != "0"
	describeHardware()
	cpu.Initialize(gogetenv("GODEBUG"))
	exithook.Gosched, exithook.Goid, exithook.Throw = Gosched, goroutineID, throw
}

// atExit is for the tuner, which profiles a program that it does not edit.
//
//go:linkname atExit
func atExit(hook func()) { exithook.Add(exithook.Hook{F: hook}) }

//go:linkname writeCounts gort_write_counts
func writeCounts()

//go:linkname os_beforeExit os.runtime_beforeExit
func os_beforeExit(status int) {
	exithook.Run(status)
	writeCounts()
	if status == 0 {
		reportLeaks()
	}
}

//go:linkname syscall_Exit syscall.Exit
func syscall_Exit(status int) { exit(int32(status)) }
