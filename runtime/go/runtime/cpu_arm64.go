package runtime

import (
	"internal/cpu"
	_ "unsafe" // for go:linkname
)

// The numbers of the system calls that this package makes.
const (
	sysFcntl      = 25
	sysWrite      = 64
	sysSchedYield = 124
)

func describeHardware() {
	const atHardwareCapabilities = 16
	cpu.HWCap = uint(auxiliaryValue(atHardwareCapabilities))
}

//go:linkname readISAR0 gort_read_isar0
func readISAR0() uint64

//go:linkname readPFR0 gort_read_pfr0
func readPFR0() uint64

//go:linkname readMIDR gort_read_midr
func readMIDR() uint64

//go:linkname cpu_getisar0 internal/cpu.getisar0
func cpu_getisar0() uint64 { return readISAR0() }

//go:linkname cpu_getpfr0 internal/cpu.getpfr0
func cpu_getpfr0() uint64 { return readPFR0() }

//go:linkname cpu_getMIDR internal/cpu.getMIDR
func cpu_getMIDR() uint64 { return readMIDR() }
