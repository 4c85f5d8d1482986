package runtime

import "unsafe"

// entersyscall and exitsyscall bracket a system call that may block. Between
// them a goroutine must not allocate or write pointers.
func entersyscall()
func exitsyscall()

// These return what the kernel does: a result, or a negated errno.

//go:linkname rawSyscall gort_syscall
func rawSyscall(number, a, b, c, d, e, f uintptr) uintptr

//go:linkname fork gort_fork
func fork(number, a, b, c uintptr) uintptr

//go:linkname syscallOnAllThreads gort_syscall_on_all_threads
//go:noescape
func syscallOnAllThreads(words *[7]uintptr) uintptr

//go:nosplit
func splitResult(result uintptr) (value, errno uintptr) {
	const errnoLimit = 4096
	if result != 0 && -result < errnoLimit {
		return ^uintptr(0), -result
	}
	return result, 0
}

//go:linkname linux_Syscall6 internal/runtime/syscall/linux.Syscall6
//go:nosplit
func linux_Syscall6(number, a, b, c, d, e, f uintptr) (r1, r2, errno uintptr) {
	r1, errno = splitResult(rawSyscall(number, a, b, c, d, e, f))
	return r1, 0, errno
}

//go:linkname syscall_rawSyscallNoError syscall.rawSyscallNoError
//go:nosplit
func syscall_rawSyscallNoError(number, a, b, c uintptr) (r1, r2 uintptr) {
	return rawSyscall(number, a, b, c, 0, 0, 0), 0
}

//go:linkname syscall_rawVforkSyscall syscall.rawVforkSyscall
//go:nosplit
func syscall_rawVforkSyscall(number, a, b, c uintptr) (pid, errno uintptr) {
	return splitResult(fork(number, a, b, c))
}

//go:linkname syscall_doAllThreadsSyscall syscall.runtime_doAllThreadsSyscall
//go:uintptrescapes
func syscall_doAllThreadsSyscall(number, a, b, c, d, e, f uintptr) (r1, r2, errno uintptr) {
	r1, errno = splitResult(syscallOnAllThreads(&[...]uintptr{number, a, b, c, d, e, f}))
	return r1, 0, errno
}

//go:linkname fcntl
func fcntl(file, command, argument int32) (result, errno int32) {
	value, code := splitResult(rawSyscall(sysFcntl, uintptr(file), uintptr(command), uintptr(argument), 0, 0, 0))
	return int32(value), int32(code)
}

//go:linkname write
func write(file uintptr, data unsafe.Pointer, length int32) int32 {
	return int32(rawSyscall(sysWrite, file, uintptr(data), uintptr(length), 0, 0, 0))
}

// The caller falls back on the system call.
//
//go:linkname vgetrandom
func vgetrandom([]byte, uint32) (result int, isSupported bool) { return -1, false }

//go:linkname waitForDescriptor gort_poll_wait
func waitForDescriptor(descriptor uintptr, mode int) int

//go:linkname poll_wait internal/poll.runtime_pollWait
func poll_wait(descriptor uintptr, mode int) int { return waitForDescriptor(descriptor, mode) }

//go:linkname poll_waitCanceled internal/poll.runtime_pollWaitCanceled
func poll_waitCanceled(uintptr, int) { throw("only Windows cancels I/O") }

//go:linkname receiveSignal gort_signal_receive
func receiveSignal() uint32

//go:linkname signalsAreIdle gort_signal_is_idle
func signalsAreIdle() bool

//go:linkname signal_recv os/signal.signal_recv
func signal_recv() uint32 {
	entersyscall()
	signal := receiveSignal()
	exitsyscall()
	return signal
}

//go:linkname signal_waitUntilIdle os/signal.signalWaitUntilIdle
func signal_waitUntilIdle() {
	for !signalsAreIdle() {
		Gosched()
	}
}
