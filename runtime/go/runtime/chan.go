package runtime

import (
	"internal/abi"
	"unsafe"
)

// The channel hooks of package reflect, over the compiler's entry points.

// A selectCase is an rt::SelectCase.
type selectCase struct {
	channel, element unsafe.Pointer
	isSend           uintptr
	_                [9]uintptr
}

//go:linkname makeChannel gort_chan_make
func makeChannel(element *abi.Type, capacity int) unsafe.Pointer

//go:linkname sendOnChannel gort_chan_send
//go:noescape
func sendOnChannel(channel, element unsafe.Pointer)

//go:linkname receiveFromChannel gort_chan_recv
//go:noescape
func receiveFromChannel(channel, element unsafe.Pointer) bool

//go:linkname closeChannel gort_chan_close
func closeChannel(channel unsafe.Pointer)

//go:linkname channelLength gort_chan_len
func channelLength(channel unsafe.Pointer) int

//go:linkname channelCapacity gort_chan_cap
func channelCapacity(channel unsafe.Pointer) int

//go:linkname selectAmong gort_select
//go:noescape
func selectAmong(cases *selectCase, count int, blocks bool) (index, ok int)

//go:linkname reflect_makechan reflect.makechan
func reflect_makechan(t *abi.ChanType, capacity int) unsafe.Pointer {
	return makeChannel(t.Elem, capacity)
}

//go:linkname reflect_chansend reflect.chansend0
func reflect_chansend(channel, element unsafe.Pointer, onlyTries bool) bool {
	if !onlyTries {
		sendOnChannel(channel, element)
		return true
	}
	index, _ := selectAmong(&selectCase{channel: channel, element: element, isSend: 1}, 1, false)
	return index == 0
}

//go:linkname reflect_chanrecv reflect.chanrecv
func reflect_chanrecv(channel unsafe.Pointer, onlyTries bool, element unsafe.Pointer) (selected, received bool) {
	if !onlyTries {
		return true, receiveFromChannel(channel, element)
	}
	index, ok := selectAmong(&selectCase{channel: channel, element: element}, 1, false)
	return index == 0, ok != 0
}

//go:linkname reflect_chanclose reflect.chanclose
func reflect_chanclose(channel unsafe.Pointer) { closeChannel(channel) }

//go:linkname reflect_chanlen reflect.chanlen
func reflect_chanlen(channel unsafe.Pointer) int { return channelLength(channel) }

//go:linkname reflectlite_chanlen internal/reflectlite.chanlen
func reflectlite_chanlen(channel unsafe.Pointer) int { return channelLength(channel) }

//go:linkname reflect_chancap reflect.chancap
func reflect_chancap(channel unsafe.Pointer) int { return channelCapacity(channel) }

// A reflectedCase is a reflect.runtimeSelect.
type reflectedCase struct {
	direction        int
	_                *abi.Type
	channel, element unsafe.Pointer
}

//go:linkname reflect_rselect reflect.rselect
func reflect_rselect(reflected []reflectedCase) (chosen int, received bool) {
	const send, receive, fallback = 1, 2, 3
	var few [4]selectCase
	cases := few[:]
	if len(reflected) > len(few) {
		cases = make([]selectCase, len(reflected))
	}
	// The default stays in the list as a nil channel, which keeps the indices.
	defaultIndex := -1
	for i, c := range reflected {
		cases[i].channel, cases[i].element = c.channel, c.element
		switch c.direction {
		case send:
			cases[i].isSend = 1
		case fallback:
			defaultIndex = i
		}
	}
	chosen, ok := selectAmong(&cases[0], len(reflected), defaultIndex < 0)
	if chosen < 0 {
		return defaultIndex, false
	}
	return chosen, ok != 0 && reflected[chosen].direction == receive
}
