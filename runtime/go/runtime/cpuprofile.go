package runtime

import "unsafe"

// cpuLogCapacity is rt::profile::logCapacity.
const cpuLogCapacity = 1 << 16

//go:linkname setCPURate gort_set_cpu_rate
func setCPURate(hertz int)

//go:linkname takeCPUSamples gort_take_cpu_samples
//go:noescape
func takeCPUSamples(room *[cpuLogCapacity]uint64) (length int, lost uint64)

var cpuProfile struct {
	lock  mutex
	hertz int
	// room is allocated from the start of a profile until all of it was read.
	room *[cpuLogCapacity]uint64
	// header is the first record, until it has been read.
	header []uint64
}

// SetCPUProfileRate takes hz samples for each second of processor time, or stops
// if hz is not positive. Most programs should use package runtime/pprof.
func SetCPUProfileRate(hz int) {
	hz = min(max(hz, 0), 1_000_000)
	lock(&cpuProfile.lock)
	defer unlock(&cpuProfile.lock)
	if hz > 0 {
		if cpuProfile.room != nil {
			print("runtime: cannot set cpu profile rate until previous profile has finished.\n")
			return
		}
		cpuProfile.room = new([cpuLogCapacity]uint64)
		cpuProfile.header = []uint64{3, 0, uint64(hz)}
	}
	cpuProfile.hertz = hz
	setCPURate(hz)
}

// CPUProfile panics.
//
// Deprecated: use package runtime/pprof.
func CPUProfile() []byte { panic("CPUProfile no longer available") }

// The reader has finished with one result when it asks for the next.
//
//go:linkname pprof_readProfile runtime/pprof.readProfile
func pprof_readProfile() (data []uint64, labels []unsafe.Pointer, isLast bool) {
	const readInterval = 20e6
	sleep(readInterval)
	lock(&cpuProfile.lock)
	defer unlock(&cpuProfile.lock)
	if cpuProfile.header != nil {
		data, cpuProfile.header = cpuProfile.header, nil
		return data, []unsafe.Pointer{nil}, false
	}
	if cpuProfile.room == nil {
		return nil, nil, true
	}

	procPin()
	length, lost := takeCPUSamples(cpuProfile.room)
	data = cpuProfile.room[:length]
	for i := 0; i < length; i += int(data[i]) {
		labels = append(labels, *(*unsafe.Pointer)(unsafe.Pointer(&data[i+1])))
	}
	procUnpin()

	if lost != 0 {
		data, labels = append(data, 4, 0, 0, lost), append(labels, nil)
	}
	if cpuProfile.hertz == 0 {
		cpuProfile.room = nil
	}
	return data, labels, cpuProfile.room == nil
}
