package runtime

import (
	"internal/abi"
	"unsafe"
)

// Type descriptors and interfaces, under the names that the files from GOROOT
// and third parties' linknames know them by.

type (
	_type = abi.Type
	itab  = abi.ITab
)

type eface struct {
	_type *_type
	data  unsafe.Pointer
}

type iface struct {
	tab  *itab
	data unsafe.Pointer
}

type slice struct {
	array    unsafe.Pointer
	len, cap int
}

func efaceOf(value *any) *eface { return (*eface)(unsafe.Pointer(value)) }

// dynamicType returns nil for a nil interface.
func (i *iface) dynamicType() *_type {
	if i.tab == nil {
		return nil
	}
	return i.tab.Type
}

// resolveOffset decodes a name, type or text offset of the descriptor base.
//
//go:linkname resolveOffset gort_resolve_offset
func resolveOffset(base *_type, offset int32) unsafe.Pointer

//go:linkname findItab gort_find_itab
func findItab(inter, t *_type) *itab

// missingMethod returns the name of the first method of inter that t lacks.
//
//go:linkname missingMethod gort_missing_method
func missingMethod(inter, t *_type) string

type rtype struct{ *abi.Type }

func toRType(t *abi.Type) rtype { return rtype{t} }

func (t rtype) nameAt(offset abi.NameOff) string {
	return abi.Name{Bytes: (*byte)(resolveOffset(t.Type, int32(offset)))}.Name()
}

func (t rtype) string() string {
	if t.TFlag&abi.TFlagExtraStar != 0 {
		return t.nameAt(t.Str)[1:]
	}
	return t.nameAt(t.Str)
}

// pkgpath returns the package that declares t, or else its unexported members.
func (t rtype) pkgpath() string {
	switch {
	case t.Uncommon() != nil:
		return t.nameAt(t.Uncommon().PkgPath)
	case t.Kind() == abi.Struct:
		return t.StructType().PkgPath.Name()
	case t.Kind() == abi.Interface:
		return t.InterfaceType().PkgPath.Name()
	}
	return ""
}
