package runtime

import (
	"internal/goarch"
	"unsafe"
)

// The arguments, the environment and the auxiliary vector.

// A process holds arrays that end with zero.
type process struct{ arguments, environment, auxv unsafe.Pointer }

//go:linkname getProcess gort_process
func getProcess() *process

// What the kernel passed to the process.
var (
	arguments   []string
	environment []string
	auxv        []uintptr
)

func loadProcess() {
	p := getProcess()
	arguments, environment = loadStrings(p.arguments), loadStrings(p.environment)
	words := 0
	for *(*uintptr)(unsafe.Add(p.auxv, words*goarch.PtrSize)) != 0 {
		words += 2
	}
	auxv = unsafe.Slice((*uintptr)(p.auxv), words)
}

// loadStrings copies a null-terminated array of C strings.
func loadStrings(array unsafe.Pointer) (list []string) {
	for {
		text := *(**byte)(array)
		array = unsafe.Add(array, goarch.PtrSize)
		if text == nil {
			return list
		}
		list = append(list, gostring(text))
	}
}

//go:linkname stringLength strlen
//go:noescape
func stringLength(text *byte) int

//go:linkname gostring
func gostring(text *byte) string {
	if text == nil {
		return ""
	}
	return string(unsafe.Slice(text, stringLength(text)))
}

//go:linkname os_arguments os.runtime_args
func os_arguments() []string { return append([]string{}, arguments...) }

//go:linkname syscall_environment syscall.runtime_envs
func syscall_environment() []string { return append([]string{}, environment...) }

// gogetenv reads the environment that the process started with.
func gogetenv(name string) string {
	for _, entry := range environment {
		if len(entry) > len(name) && entry[len(name)] == '=' && entry[:len(name)] == name {
			return entry[len(name)+1:]
		}
	}
	return ""
}

//go:linkname getAuxv
func getAuxv() []uintptr { return auxv }

func auxiliaryValue(tag uintptr) uintptr {
	for i := 0; i < len(auxv); i += 2 {
		if auxv[i] == tag {
			return auxv[i+1]
		}
	}
	return 0
}

//go:linkname syscall_Getpagesize syscall.Getpagesize
func syscall_Getpagesize() int {
	const atPageSize = 6
	return int(auxiliaryValue(atPageSize))
}
