package runtime

import "unsafe"

// Names that the files from GOROOT mention only in code that never runs here.

const (
	raceenabled = false
	msanenabled = false
	asanenabled = false
)

func racereadpc(unsafe.Pointer, uintptr, uintptr)
func racewritepc(unsafe.Pointer, uintptr, uintptr)
func raceReadObjectPC(*_type, unsafe.Pointer, uintptr, uintptr)

func findfunc(pc uintptr) *Func           { return FuncForPC(pc) }
func funcname(f *Func) string             { return f.Name() }
func funcNameForPrint(name string) string { return name }
