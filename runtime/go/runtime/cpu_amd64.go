package runtime

import _ "unsafe" // for go:linkname

// The numbers of the system calls that this package makes.
const (
	sysWrite      = 1
	sysSchedYield = 24
	sysFcntl      = 72
)

func describeHardware() {}

//go:linkname cpuid gort_cpuid
//go:noescape
func cpuid(leaf, subleaf uint32, registers *[4]uint32)

//go:linkname xgetbv gort_xgetbv
func xgetbv() uint64

//go:linkname cpu_cpuid internal/cpu.cpuid
func cpu_cpuid(leaf, subleaf uint32) (eax, ebx, ecx, edx uint32) {
	var registers [4]uint32
	cpuid(leaf, subleaf, &registers)
	return registers[0], registers[1], registers[2], registers[3]
}

//go:linkname cpu_xgetbv internal/cpu.xgetbv
func cpu_xgetbv() (eax, edx uint32) {
	value := xgetbv()
	return uint32(value), uint32(value >> 32)
}

// The level only says which features GODEBUG may switch off. Compiled code
// never consults them, so all may be.
//
//go:linkname cpu_level internal/cpu.getGOAMD64level
func cpu_level() int32 { return 1 }

//go:linkname syscall_gettimeofday syscall.gettimeofday
func syscall_gettimeofday(result *[2]int64) uintptr {
	now := wallTime()
	*result = [2]int64{now / 1e9, now % 1e9 / 1e3}
	return 0
}
