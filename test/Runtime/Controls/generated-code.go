// Code that a program generates can call runtime.memmove in gc's convention.

// REQUIRES: run-amd64
// RUN: check-run --arch=amd64 %s

// Not vetted: it declares a function without a body.
package main

import (
	"syscall"
	"unsafe"
)

//go:linkname memmove runtime.memmove
func memmove(to, from unsafe.Pointer, size uintptr)

var code = []byte{
	0x53,             // push %rbx
	0x49, 0x89, 0xc8, // mov %rcx, %r8
	0x48, 0x89, 0xf8, // mov %rdi, %rax
	0x48, 0x89, 0xf3, // mov %rsi, %rbx
	0x48, 0x89, 0xd1, // mov %rdx, %rcx
	0x31, 0xd2, // xor %edx, %edx
	0x41, 0xff, 0xd0, // call *%r8
	0x5b, // pop %rbx
	0xc3, // ret
}

func main() {
	const protection = syscall.PROT_READ | syscall.PROT_WRITE | syscall.PROT_EXEC
	page, err := syscall.Mmap(-1, 0, len(code), protection, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		panic(err)
	}
	copy(page, code)
	entry := new(&page[0])
	generated := *(*func(to, from *byte, size int, callee uintptr))(unsafe.Pointer(&entry))

	callee := memmove
	text := []byte("abcdef")
	generated(&text[0], &text[3], 2, **(**uintptr)(unsafe.Pointer(&callee)))
	if string(text) != "decdef" {
		panic(string(text))
	}
}
