package runtime

import (
	"internal/chacha8rand"
	"unsafe"
)

// A randomState belongs to a processor.
type randomState struct {
	generator chacha8rand.State
	isSeeded  bool
}

// It must fit rt::Processor::randomState.
var _ [40*8 - unsafe.Sizeof(randomState{})]byte

//go:linkname pinRandomState gort_pin_random_state
func pinRandomState() *randomState

// bootstrapRand asks the kernel.
//
//go:linkname bootstrapRand gort_random_seed
func bootstrapRand() uint64

// cheaprand64 is fast but predictable.
//
//go:linkname cheaprand64 gort_cheap_random
func cheaprand64() uint64

// rand is ChaCha8, which math/rand/v2 promises. It works before this package
// has been initialised.
//
//go:linkname rand
func rand() uint64 {
	state := pinRandomState()
	value, ok := state.generator.Next()
	if !ok {
		state.refill()
		value, _ = state.generator.Next()
	}
	procUnpin()
	return value
}

func (state *randomState) refill() {
	if state.isSeeded {
		state.generator.Refill()
		return
	}
	state.generator.Init64([4]uint64{bootstrapRand(), bootstrapRand(), bootstrapRand(), bootstrapRand()})
	state.isSeeded = true
}

//go:linkname cheaprand
func cheaprand() uint32 { return uint32(cheaprand64()) }

//go:linkname cheaprandn
func cheaprandn(bound uint32) uint32 { return uint32(uint64(cheaprand()) * uint64(bound) >> 32) }

//go:linkname randn
func randn(bound uint32) uint32 { return cheaprandn(bound) }

//go:linkname maps_rand internal/runtime/maps.rand
func maps_rand() uint64 { return cheaprand64() }

// Widely used modules link to these three.

//go:linkname fastrand
func fastrand() uint32 { return uint32(rand()) }

//go:linkname fastrand64
func fastrand64() uint64 { return rand() }

//go:linkname fastrandn
func fastrandn(bound uint32) uint32 { return uint32(uint64(fastrand()) * uint64(bound) >> 32) }
