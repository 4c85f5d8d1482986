package maps

import (
	"internal/byteorder"
	"internal/runtime/math"
	"unsafe"
)

// The hash of plain bytes. It lives here so that lookups can inline it. Like
// wyhash, it folds 128-bit products, under keys that differ in every process.

var hashKeys = [4]uint64{rand(), rand(), rand(), rand()}

func fold(a, b uint64) uint64 {
	high, low := math.Mul64(a, b)
	return high ^ low
}

func load32(p unsafe.Pointer, offset uintptr) uint64 {
	return uint64(byteorder.LEUint32((*[4]byte)(unsafe.Add(p, offset))[:]))
}

func load64(p unsafe.Pointer, offset uintptr) uint64 {
	return byteorder.LEUint64((*[8]byte)(unsafe.Add(p, offset))[:])
}

// finishHash hashes the last 16 bytes. The second product spreads every input
// bit over the result, whose two ends a map uses.
func finishHash(a, b uint64, seed, size uintptr) uintptr {
	const goldenRatio = 0x9e3779b97f4a7c15
	return uintptr(fold(fold(a^hashKeys[0], b^hashKeys[1]^uint64(seed)), goldenRatio^uint64(size)))
}

// HashWord is HashBytes for the 4 or 8 bytes of word.
func HashWord(word uint64, seed, size uintptr) uintptr {
	return finishHash(word, word, seed, size)
}

// HashBytes hashes the size bytes at p.
func HashBytes(p unsafe.Pointer, seed, size uintptr) uintptr {
	var a, b uint64
	switch {
	case size > 16:
		return hashLong(p, seed, size)
	case size >= 8:
		a, b = load64(p, 0), load64(p, size-8)
	case size >= 4:
		a, b = load32(p, 0), load32(p, size-4)
	case size > 0:
		a = uint64(*(*byte)(p)) | uint64(*(*byte)(unsafe.Add(p, size/2)))<<8
		b = uint64(*(*byte)(unsafe.Add(p, size-1)))
	}
	return finishHash(a, b, seed, size)
}

// HashString is HashBytes for the bytes of s.
func HashString(s string, seed uintptr) uintptr {
	return HashBytes(unsafe.Pointer(unsafe.StringData(s)), seed, uintptr(len(s)))
}

//go:noinline
func hashLong(p unsafe.Pointer, seed, size uintptr) uintptr {
	state := uint64(seed) ^ hashKeys[1]
	offset := uintptr(0)
	if size > 64 {
		// Independent lanes keep the multiplier busy.
		lane1, lane2, lane3 := state, state, state
		for ; size-offset > 64; offset += 64 {
			state = fold(load64(p, offset)^hashKeys[0], load64(p, offset+8)^state)
			lane1 = fold(load64(p, offset+16)^hashKeys[1], load64(p, offset+24)^lane1)
			lane2 = fold(load64(p, offset+32)^hashKeys[2], load64(p, offset+40)^lane2)
			lane3 = fold(load64(p, offset+48)^hashKeys[3], load64(p, offset+56)^lane3)
		}
		state ^= lane1 ^ lane2 ^ lane3
	}
	for ; size-offset > 16; offset += 16 {
		state = fold(load64(p, offset)^hashKeys[2], load64(p, offset+8)^state)
	}
	return finishHash(load64(p, size-16), load64(p, size-8), uintptr(state), size)
}
