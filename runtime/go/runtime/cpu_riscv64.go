package runtime

import "unsafe"

// The numbers of the system calls that this package makes.
const (
	sysFcntl         = 25
	sysWrite         = 64
	sysSchedYield    = 124
	sysHardwareProbe = 258
)

func describeHardware() {}

//go:linkname cpu_probe internal/cpu.riscvHWProbe
func cpu_probe(pairs [][2]uint64, flags uint) bool {
	first := uintptr(unsafe.Pointer(unsafe.SliceData(pairs)))
	return rawSyscall(sysHardwareProbe, first, uintptr(len(pairs)), 0, 0, uintptr(flags), 0) == 0
}
