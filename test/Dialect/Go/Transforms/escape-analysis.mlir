// RUN: go-opt %s --go-escape-analysis --mlir-print-debuginfo=false | FileCheck %s

!P = !go<*int8>
!PP = !go<**int8>
!Bytes = !go<[]uint8>
go.global @sink : !P
go.func @unknown(!P)
go.func @fill(!Bytes) attributes {noescape}

// CHECK-LABEL: @leaks(
// CHECK-SAME:    leaks = [array<i8: 1>, array<i8: -1, 0>, array<i8: -1, -1, 0>, array<i8>]
go.func @leaks(%content: !PP, %written: !P, %returned: !P, %read: !P) -> !P {
  %0 = go.load %content : !PP
  go.call @unknown(%0) : (!P)
  %1 = go.load %read : !P
  go.store %1, %written : !P
  go.return %returned : !P
}

// CHECK-LABEL: @uses_leaks(
// CHECK-NEXT:    go.alloc "content" :
// CHECK-NEXT:    go.alloc "holder" stack
// CHECK-NEXT:    go.alloc "local" stack
// CHECK-NEXT:    go.alloc "returned" :
go.func @uses_leaks() -> !P {
  %content = go.alloc "content" : !P
  %holder = go.alloc "holder" : !PP
  %local = go.alloc "local" : !P
  %returned = go.alloc "returned" : !P
  go.store %content, %holder : !PP
  %0 = go.call @leaks(%holder, %local, %returned, %local) : (!PP, !P, !P, !P) -> !P
  go.return %0 : !P
}

// The second parameter leaks only by way of the recursion.
// CHECK-LABEL: @swaps(
// CHECK-SAME:    leaks = [array<i8: 0>, array<i8: 0>, array<i8>]
go.func @swaps(%a: !P, %b: !P, %same: !P) {
  go.call @swaps(%b, %a, %same) : (!P, !P, !P)
  %sink = go.address_of @sink : !PP
  go.store %a, %sink : !PP
  go.return
}

// CHECK-LABEL: @loop(
// CHECK:         go.alloc "outside" stack
// CHECK:         go.alloc "holder" stack
// CHECK-NEXT:    go.alloc "each" stack
// CHECK-NEXT:    go.alloc "stored" :
// CHECK-NEXT:    go.alloc "carried" :
// CHECK:         go.alloc "after" stack
go.func @loop(%c: bool, %first: !P) {
  %outside = go.alloc "outside" : !PP
  cf.br ^loop(%first : !P)
^loop(%previous: !P):
  %holder = go.alloc "holder" : !PP
  %each = go.alloc "each" : !P
  %stored = go.alloc "stored" : !P
  %carried = go.alloc "carried" : !P
  go.store %each, %holder : !PP
  go.store %stored, %outside : !PP
  cf.cond_br %c, ^exit, ^loop(%carried : !P)
^exit:
  %after = go.alloc "after" : !P
  go.store %after, %outside : !PP
  go.return
}

// CHECK-LABEL: @loop_with_two_entries(
// CHECK:         go.alloc "carried" :
go.func @loop_with_two_entries(%c: bool, %first: !P) {
  cf.cond_br %c, ^a(%first : !P), ^b(%first : !P)
^a(%x: !P):
  %carried = go.alloc "carried" : !P
  cf.br ^b(%carried : !P)
^b(%y: !P):
  cf.br ^a(%y : !P)
}

// CHECK-LABEL: @sizes(
// CHECK-NEXT:    go.alloc "declared" stack
// CHECK-NEXT:    go.alloc :
// CHECK:         go.slice.make %
// CHECK-NEXT:    go.slice.make stack
go.func @sizes(%n: int) {
  %0 = go.alloc "declared" : *[100000]int8
  %1 = go.alloc : *[100000]int8
  %large = go.constant 100000 : int
  %2 = go.slice.make %large, %large : int, int -> !Bytes
  %3 = go.slice.make %n, %n : int, int -> !Bytes
  go.return
}

// CHECK-LABEL: @self_assignment(
// CHECK-SAME:    leaks = [array<i8: -1, 0>, array<i8>]
// CHECK:         go.append %
go.func @self_assignment(%p: *!Bytes, %b: uint8) {
  %0 = go.load %p : *!Bytes
  %1 = go.append %0, %b : !Bytes
  go.store %1, %p : *!Bytes
  go.return
}

// CHECK-LABEL: @arithmetic(
// CHECK-SAME:    leaks = [array<i8: -1, 0, 0>, array<i8: -1, 0>, array<i8>]
go.func @arithmetic(%p: unsafe.Pointer, %hidden: unsafe.Pointer, %n: uintptr) -> (unsafe.Pointer, unsafe.Pointer) {
  %0 = go.convert %p : unsafe.Pointer to uintptr
  %1 = go.add %0, %n : uintptr
  %2 = go.convert %1 : uintptr to unsafe.Pointer
  %zero = go.constant 0 : uintptr
  %3 = go.convert %hidden : unsafe.Pointer to uintptr
  %4 = go.xor %3, %zero : uintptr
  %5 = go.convert %4 : uintptr to unsafe.Pointer
  go.return %2, %5 : unsafe.Pointer, unsafe.Pointer
}

go.func internal @literal() captures(%p: !P) {
  go.return
}

// CHECK-LABEL: @statements(
// CHECK-NEXT:    go.alloc "deferred" stack
// CHECK-NEXT:    go.alloc "shared" :
// CHECK:         go.closure stack @literal
// CHECK-NEXT:    go.defer stack
// CHECK-NEXT:    go.closure @literal
// CHECK-NEXT:    go.go
// CHECK:         go.closure @literal
// CHECK-NEXT:    go.defer %
go.func @statements() {
  %deferred = go.alloc "deferred" : !P
  %shared = go.alloc "shared" : !P
  %frame = go.defer.frame
  %0 = go.closure @literal(%deferred : !P) : func()
  go.defer %frame, %0() : func()
  %1 = go.closure @literal(%shared : !P) : func()
  go.go %1() : func()
  cf.br ^loop
^loop:
  %2 = go.closure @literal(%deferred : !P) : func()
  go.defer %frame, %2() : func()
  cf.br ^loop
}

// CHECK-LABEL: @conversions(
// CHECK-NEXT:    go.string.to_slice %s {borrowed}
// CHECK-NEXT:    go.string.to_slice stack %s :
// CHECK-NEXT:    go.string.from stack %{{.*}} :
// CHECK-NEXT:    go.call @fill
// CHECK-NEXT:    go.string.from %{{.*}} {borrowed}
go.func @conversions(%s: string) -> bool {
  %read = go.string.to_slice %s : string to !Bytes
  %written = go.string.to_slice %s : string to !Bytes
  %before = go.string.from %written : !Bytes to string
  go.call @fill(%written) : (!Bytes)
  %after = go.string.from %written : !Bytes to string
  %0 = go.cmp eq %before, %after : string
  go.return %0 : bool
}
