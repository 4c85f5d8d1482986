package abi

import "internal/goarch"

// The parts of gomlir's calling convention that follow from types alone. The
// compiler applies the same rules; docs/abi.md states them.

const (
	maxLeaves       = 8
	maxFloatResults = 2
	maxIntResults   = 3*goarch.IsAmd64 + 8*goarch.IsArm64 + 2*goarch.IsRiscv64
	maxResults      = maxIntResults + maxFloatResults*(1-goarch.IsRiscv64)
)

// A Leaf is one of the scalars that a value flattens to.
type Leaf struct {
	Offset uintptr
	Size   uint8
	// Kind is Bool, Float32, Float64, or Uint for any other scalar.
	Kind Kind
}

// IsFloat reports whether the leaf belongs in a floating-point register.
func (l Leaf) IsFloat() bool { return l.Kind == Float32 || l.Kind == Float64 }

// Flatten returns the leaves of a value of type t that lies at offset, or false
// if such a value lives in memory.
func (t *Type) Flatten(offset uintptr) ([]Leaf, bool) {
	leaves, ok := appendLeaves(nil, t, offset)
	return leaves, ok && len(leaves) <= maxLeaves
}

func appendLeaves(leaves []Leaf, t *Type, offset uintptr) ([]Leaf, bool) {
	if t.Size_ == 0 {
		return leaves, true
	}
	kind, size := Uint, min(t.Size_, goarch.PtrSize)
	switch t.Kind() {
	case Array:
		if t.Len() != 1 {
			return nil, false
		}
		return appendLeaves(leaves, t.Elem(), offset)
	case Struct:
		for _, field := range t.StructType().Fields {
			var ok bool
			if leaves, ok = appendLeaves(leaves, field.Typ, offset+field.Offset); !ok {
				return nil, false
			}
		}
		return leaves, true
	case Bool, Float32, Float64:
		kind = t.Kind()
	case Complex64:
		kind, size = Float32, 4
	case Complex128:
		kind = Float64
	}
	for part := uintptr(0); part < t.Size_; part += size {
		leaves = append(leaves, Leaf{offset + part, uint8(size), kind})
	}
	return leaves, true
}

// FlattenResults lays the results of t out as a struct, and returns its size.
// If they fit registers it returns their leaves too.
func (t *FuncType) FlattenResults() (leaves []Leaf, size uintptr, fit bool) {
	fit = true
	for _, result := range t.OutSlice() {
		align := uintptr(result.Align_)
		size = (size + align - 1) &^ (align - 1)
		more, ok := result.Flatten(size)
		leaves, fit = append(leaves, more...), fit && ok
		size += result.Size_
	}
	floats := 0
	for _, leaf := range leaves {
		if leaf.IsFloat() {
			floats++
		}
	}
	if !fit || floats > maxFloatResults || len(leaves)-floats > maxIntResults || len(leaves) > maxResults {
		return nil, size, false
	}
	return leaves, size, true
}
