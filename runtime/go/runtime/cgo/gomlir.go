// Package cgo supports the code that `go tool cgo` generates.
package cgo

import (
	"internal/runtime/sys"
	"unsafe"
)

// Incomplete stands for a type of C's whose size is unknown.
type Incomplete struct{ _ sys.NotInHeap }

// Only libc knows all the threads that must change their credentials together,
// so package syscall is told to call it.
func init() {
	setegid = unsafe.Pointer(&libcSetegid)
	seteuid = unsafe.Pointer(&libcSeteuid)
	setgid = unsafe.Pointer(&libcSetgid)
	setgroups = unsafe.Pointer(&libcSetgroups)
	setregid = unsafe.Pointer(&libcSetregid)
	setresgid = unsafe.Pointer(&libcSetresgid)
	setresuid = unsafe.Pointer(&libcSetresuid)
	setreuid = unsafe.Pointer(&libcSetreuid)
	setuid = unsafe.Pointer(&libcSetuid)
}

//go:linkname setegid syscall.cgo_libc_setegid
var setegid unsafe.Pointer

//go:linkname libcSetegid setegid
var libcSetegid byte

//go:linkname seteuid syscall.cgo_libc_seteuid
var seteuid unsafe.Pointer

//go:linkname libcSeteuid seteuid
var libcSeteuid byte

//go:linkname setgid syscall.cgo_libc_setgid
var setgid unsafe.Pointer

//go:linkname libcSetgid setgid
var libcSetgid byte

//go:linkname setgroups syscall.cgo_libc_setgroups
var setgroups unsafe.Pointer

//go:linkname libcSetgroups setgroups
var libcSetgroups byte

//go:linkname setregid syscall.cgo_libc_setregid
var setregid unsafe.Pointer

//go:linkname libcSetregid setregid
var libcSetregid byte

//go:linkname setresgid syscall.cgo_libc_setresgid
var setresgid unsafe.Pointer

//go:linkname libcSetresgid setresgid
var libcSetresgid byte

//go:linkname setresuid syscall.cgo_libc_setresuid
var setresuid unsafe.Pointer

//go:linkname libcSetresuid setresuid
var libcSetresuid byte

//go:linkname setreuid syscall.cgo_libc_setreuid
var setreuid unsafe.Pointer

//go:linkname libcSetreuid setreuid
var libcSetreuid byte

//go:linkname setuid syscall.cgo_libc_setuid
var setuid unsafe.Pointer

//go:linkname libcSetuid setuid
var libcSetuid byte
