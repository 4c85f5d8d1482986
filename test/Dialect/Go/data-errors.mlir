// RUN: go-opt %s --split-input-file --verify-diagnostics

go.func @f() {
  // expected-error @below {{has no such variable}}
  %0 = go.address_of @g : *int8
  go.return
}

// -----

go.global @g : int16
go.func @f() {
  // expected-error @below {{needs variable type 'i16'}}
  %0 = go.address_of @g : *int8
  go.return
}

// -----

go.func @f(%p: *struct{A: int8}) {
  // expected-error @below {{has no such field}}
  %0 = "go.field_addr"(%p) <{index = 1 : i32}> : (!go<*struct{A: int8}>) -> !go<*int8>
  go.return
}

// -----

go.func @f(%v: struct{A: int8}) {
  // expected-error @below {{needs field type 'i8'}}
  %0 = "go.field"(%v) <{index = 0 : i32}> : (!go<struct{A: int8}>) -> i16
  go.return
}

// -----

go.func @f() {
  // expected-error @below {{needs a value for each field}}
  %0 = "go.struct"() : () -> !go<struct{A: int8}>
  go.return
}

// -----

go.func @f(%p: *float32, %x: float32) {
  // expected-error @below {{needs an integer or a pointer}}
  %0 = go.atomic.load %p : *float32
  go.return
}

// -----

go.func @f(%p: *float32, %x: float32) {
  // expected-error @below {{needs an integer or a pointer}}
  go.atomic.store %x, %p : *float32
  go.return
}

// -----

go.func @f(%p: *float32, %x: float32) {
  // expected-error @below {{needs an integer, not}}
  %0 = go.atomic.update add %p, %x : *float32
  go.return
}

// -----

go.func @f(%p: *float32, %x: float32) {
  // expected-error @below {{needs an integer or a pointer}}
  %0 = go.atomic.cas %p, %x, %x : *float32
  go.return
}

// -----

go.func @f(%p: *int8, %n: int8) {
  // expected-error @below {{has no such element}}
  %0 = "go.index_addr"(%p, %n) : (!go<*int8>, i8) -> !go<*int8>
  go.return
}

// -----

go.func @f(%s: []int8) {
  // expected-error @below {{gives a string exactly if it slices one}}
  %0 = go.slice %s[:] : []int8 -> string
  go.return
}

// -----

go.func @f(%s: []int8, %n: int8) {
  // expected-error @below {{with max needs high}}
  %0 = go.slice %s[::%n] : []int8, int8 -> []int8
  go.return
}

// -----

go.func @f(%s: []int8) {
  // expected-error @below {{needs one or more elements}}
  %0 = "go.append"(%s) : (!go<[]int8>) -> !go<[]int8>
  go.return
}

// -----

go.func @f(%s: []int8, %x: float32) {
  // expected-error @below {{needs element type 'i8'}}
  %0 = "go.append"(%s, %x) : (!go<[]int8>, f32) -> !go<[]int8>
  go.return
}

// -----

go.func @f(%s: []int8, %t: string) {
  // expected-error @below {{needs element type 'i8'}}
  %0 = go.append_all %s, %t : []int8, string
  go.return
}

// -----

go.func @f(%s: []int8, %t: string) {
  // expected-error @below {{needs element type 'i8'}}
  %0 = go.copy %s, %t : []int8, string
  go.return
}

// -----

go.func @f(%s: []int8) {
  // expected-error @below {{has no such element}}
  %0 = go.slice.to_array %s : []int8 to *int8
  go.return
}

// -----

go.func @f(%p: *int8, %n: int8) {
  // expected-error @below {{needs element type 'ui8'}}
  %0 = go.unsafe.slice %p, %n : *int8, int8 -> string
  go.return
}

// -----

go.func @f(%s: []int8) {
  // expected-error @below {{needs element type 'i8'}}
  %0 = go.unsafe.data %s : []int8 -> *float32
  go.return
}

// -----

go.func @f(%t: string) {
  // expected-error @below {{needs two or more parts}}
  %0 = go.string.concat %t : string
  go.return
}

// -----

go.func @f(%s: []int8) {
  // expected-error @below {{needs bytes or runes}}
  %0 = go.string.from %s : []int8 to string
  go.return
}

// -----

go.func @f(%t: string) {
  // expected-error @below {{can borrow only bytes}}
  %0 = go.string.to_slice %t {borrowed} : string to []int32
  go.return
}

// -----

go.func @f(%m: map[int8]int8) {
  // expected-error @below {{needs iterator type}}
  %0 = "go.map.range"(%m) : (!go<map[int8]int8>) -> !go<map_iter[int8]float32>
  go.return
}

// -----

go.func @f(%p: *int16) {
  // expected-error @below {{cannot access 16 bits}}
  %0 = go.atomic.load %p : *int16
  go.return
}

// -----

go.func @f(%p: *struct{A: int}) {
  // expected-error @below {{the type has no such member}}
  %0 = go.field_addr %p[B] : *struct{A: int}
  go.return
}

// -----

go.func @f(%p: *int, %n: int) {
  // expected-error @below {{cannot index}}
  %0 = go.index_addr %p[%n] : *int, int
  go.return
}
