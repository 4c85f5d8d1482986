package runtime

import (
	"internal/abi"
	"internal/runtime/maps"
	"unsafe"
)

// Hashing and comparing values whose type is known only at run time. All the
// functions that apply to a key agree on its hash.

//go:linkname memhash
func memhash(p unsafe.Pointer, seed, size uintptr) uintptr {
	return maps.HashBytes(p, seed, size)
}

//go:linkname memhash32
func memhash32(p unsafe.Pointer, seed uintptr) uintptr {
	return maps.HashBytes(p, seed, 4)
}

//go:linkname memhash64
func memhash64(p unsafe.Pointer, seed uintptr) uintptr {
	return maps.HashBytes(p, seed, 8)
}

//go:linkname strhash
func strhash(p unsafe.Pointer, seed uintptr) uintptr {
	return maps.HashString(*(*string)(p), seed)
}

// hashFloat gives both zeros one hash. A NaN equals nothing, so random hashes
// keep many of them from piling up in one place.
func hashFloat(f float64, seed uintptr) uintptr {
	var word uint64
	if f != f {
		word = rand()
	} else if f != 0 {
		word = float64bits(f)
	}
	return maps.HashWord(word, seed, 8)
}

// hashDynamic hashes an interface of dynamic type t, given its data word.
func hashDynamic(t *_type, data *unsafe.Pointer, seed uintptr) uintptr {
	if t == nil {
		return seed
	}
	if t.Equal == nil {
		panic(errorString("hash of unhashable type " + toRType(t).string()))
	}
	if t.IsDirectIface() {
		return typehash(t, unsafe.Pointer(data), seed+uintptr(t.Hash))
	}
	return typehash(t, *data, seed+uintptr(t.Hash))
}

//go:linkname nilinterhash
func nilinterhash(p unsafe.Pointer, seed uintptr) uintptr {
	value := (*eface)(p)
	return hashDynamic(value._type, &value.data, seed)
}

//go:linkname interhash
func interhash(p unsafe.Pointer, seed uintptr) uintptr {
	value := (*iface)(p)
	return hashDynamic(value.dynamicType(), &value.data, seed)
}

//go:linkname typehash
func typehash(t *_type, p unsafe.Pointer, seed uintptr) uintptr {
	if t.TFlag&abi.TFlagRegularMemory != 0 {
		return maps.HashBytes(p, seed, t.Size_)
	}
	switch t.Kind() {
	case abi.String:
		return strhash(p, seed)
	case abi.Float32:
		return hashFloat(float64(*(*float32)(p)), seed)
	case abi.Float64:
		return hashFloat(*(*float64)(p), seed)
	case abi.Complex64:
		c := complex128(*(*complex64)(p))
		return hashFloat(imag(c), hashFloat(real(c), seed))
	case abi.Complex128:
		c := *(*complex128)(p)
		return hashFloat(imag(c), hashFloat(real(c), seed))
	case abi.Interface:
		if t.InterfaceType().NumMethod() == 0 {
			return nilinterhash(p, seed)
		}
		return interhash(p, seed)
	case abi.Array:
		array := t.ArrayType()
		for i := range array.Len {
			seed = typehash(array.Elem, unsafe.Add(p, i*array.Elem.Size_), seed)
		}
		return seed
	case abi.Struct:
		for _, field := range t.StructType().Fields {
			if !field.Name.IsBlank() {
				seed = typehash(field.Typ, unsafe.Add(p, field.Offset), seed)
			}
		}
		return seed
	}
	panic(errorString("hash of unhashable type " + toRType(t).string()))
}

// efaceeq compares the data words of two interfaces of dynamic type t.
//
//go:linkname efaceeq
func efaceeq(t *_type, x, y unsafe.Pointer) bool {
	switch {
	case t == nil:
		return true
	case t.Equal == nil:
		panic(errorString("comparing uncomparable type " + toRType(t).string()))
	case t.IsDirectIface():
		return x == y
	}
	return t.Equal(x, y)
}
