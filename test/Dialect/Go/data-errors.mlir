// RUN: go-opt %s --split-input-file --verify-diagnostics

go.func @f() {
  // expected-error @below {{has no such variable}}
  %0 = go.address_of @g : !go.ptr<i8>
  go.return
}

// -----

go.global @g : i16
go.func @f() {
  // expected-error @below {{needs variable type 'i16'}}
  %0 = go.address_of @g : !go.ptr<i8>
  go.return
}

// -----

go.func @f(%p: !go.ptr<!go.struct<A: i8>>) {
  // expected-error @below {{has no such field}}
  %0 = go.field_addr %p[1] : !go.ptr<!go.struct<A: i8>> -> !go.ptr<i8>
  go.return
}

// -----

go.func @f(%v: !go.struct<A: i8>) {
  // expected-error @below {{needs field type 'i8'}}
  %0 = go.field %v[0] : !go.struct<A: i8> -> i16
  go.return
}

// -----

go.func @f() {
  // expected-error @below {{needs a value for each field}}
  %0 = go.struct () : () -> !go.struct<A: i8>
  go.return
}

// -----

go.func @f(%p: !go.ptr<f32>, %x: f32) {
  // expected-error @below {{needs an integer or a pointer}}
  %0 = go.atomic.load %p : !go.ptr<f32>
  go.return
}

// -----

go.func @f(%p: !go.ptr<f32>, %x: f32) {
  // expected-error @below {{needs an integer or a pointer}}
  go.atomic.store %x, %p : !go.ptr<f32>
  go.return
}

// -----

go.func @f(%p: !go.ptr<f32>, %x: f32) {
  // expected-error @below {{needs an integer, not}}
  %0 = go.atomic.update add %p, %x : !go.ptr<f32>
  go.return
}

// -----

go.func @f(%p: !go.ptr<f32>, %x: f32) {
  // expected-error @below {{needs an integer or a pointer}}
  %0 = go.atomic.cas %p, %x, %x : !go.ptr<f32>
  go.return
}

// -----

go.func @f(%p: !go.ptr<i8>, %n: i8) {
  // expected-error @below {{has no such element}}
  %0 = go.index_addr %p[%n] : !go.ptr<i8>, i8 -> !go.ptr<i8>
  go.return
}

// -----

go.func @f(%s: !go.slice<i8>) {
  // expected-error @below {{gives a string exactly if it slices one}}
  %0 = go.slice %s from !go.slice<i8> -> !go.string
  go.return
}

// -----

go.func @f(%s: !go.slice<i8>, %n: i8) {
  // expected-error @below {{with max needs high}}
  %0 = go.slice %s max %n : i8 from !go.slice<i8> -> !go.slice<i8>
  go.return
}

// -----

go.func @f(%s: !go.slice<i8>) {
  // expected-error @below {{needs one or more elements}}
  %0 = "go.append"(%s) : (!go.slice<i8>) -> !go.slice<i8>
  go.return
}

// -----

go.func @f(%s: !go.slice<i8>, %x: f32) {
  // expected-error @below {{needs element type 'i8'}}
  %0 = go.append %s, %x : !go.slice<i8>, f32
  go.return
}

// -----

go.func @f(%s: !go.slice<i8>, %t: !go.string) {
  // expected-error @below {{needs element type 'i8'}}
  %0 = go.append_all %s, %t : !go.slice<i8>, !go.string
  go.return
}

// -----

go.func @f(%s: !go.slice<i8>, %t: !go.string) {
  // expected-error @below {{needs element type 'i8'}}
  %0 = go.copy %s, %t : !go.slice<i8>, !go.string
  go.return
}

// -----

go.func @f(%s: !go.slice<i8>) {
  // expected-error @below {{has no such element}}
  %0 = go.slice.to_array %s : !go.slice<i8> to !go.ptr<i8>
  go.return
}

// -----

go.func @f(%p: !go.ptr<i8>, %n: i8) {
  // expected-error @below {{needs element type 'ui8'}}
  %0 = go.unsafe.slice %p, %n : (!go.ptr<i8>, i8) -> !go.string
  go.return
}

// -----

go.func @f(%s: !go.slice<i8>) {
  // expected-error @below {{needs element type 'i8'}}
  %0 = go.unsafe.data %s : !go.slice<i8> -> !go.ptr<f32>
  go.return
}

// -----

go.func @f(%t: !go.string) {
  // expected-error @below {{needs two or more parts}}
  %0 = go.string.concat %t : !go.string
  go.return
}

// -----

go.func @f(%s: !go.slice<i8>) {
  // expected-error @below {{needs bytes or runes}}
  %0 = go.string.from %s : !go.slice<i8> to !go.string
  go.return
}

// -----

go.func @f(%t: !go.string) {
  // expected-error @below {{can borrow only bytes}}
  %0 = go.string.to_slice %t {borrowed} : !go.string to !go.slice<i32>
  go.return
}

// -----

go.func @f(%m: !go.map<i8, i8>) {
  // expected-error @below {{needs iterator type}}
  %0 = go.map.range %m : !go.map<i8, i8> -> !go.map_iter<i8, f32>
  go.return
}
