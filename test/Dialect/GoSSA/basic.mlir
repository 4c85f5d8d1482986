// Each op prints as it is written here, and again after bytecode.
// RUN: go-opt %s --mlir-print-debuginfo=false | FileCheck %s
// RUN: go-opt %s --emit-bytecode | go-opt --mlir-print-debuginfo=false | FileCheck %s

// CHECK: gossa.global private @elsewhere size 8 align 8{{$}}
gossa.global private @elsewhere size 8 align 8
// CHECK: gossa.global @itab size 8 align 8 = "" with [#gossa.reloc<0, 8, @elsewhere + 0 for "Len:1f">]
gossa.global @itab size 8 align 8 = "" with [#gossa.reloc<0, 8, @elsewhere + 0 for "Len:1f">]
// CHECK: gossa.global shared @table size 16 align 8 = "ab" with [#gossa.reloc<8, 8, @elsewhere + 4>] {constant}
gossa.global shared @table size 16 align 8 = "ab" with [#gossa.reloc<8, 8, @elsewhere + 4>] {constant}

// CHECK: gossa.func private @callee(i64) -> (i1, f64)
gossa.func private @callee(i64) -> (i1, f64)

// CHECK-LABEL: gossa.func internal @calls(
// CHECK-SAME: -> f64 attributes {closure}
gossa.func internal @calls(%n: i64, %self: !gossa.ptr) -> f64 attributes {closure} {
  // CHECK: gossa.call @callee(%{{.*}}) : (i64) -> (i1, f64)
  %ok, %x = gossa.call @callee(%n) : (i64) -> (i1, f64)
  // CHECK: gossa.address_of @callee
  %code = gossa.address_of @callee
  // CHECK: gossa.call_indirect closure %{{.*}}(%{{.*}}) : (!gossa.ptr) -> ()
  gossa.call_indirect closure %code(%self) : (!gossa.ptr) -> ()
  // CHECK: gossa.catch %{{.*}} body ^bb1 recovered ^bb2(%{{.*}} : f64)
  gossa.catch %self body ^body recovered ^done(%x : f64)
^body:
  // CHECK: gossa.unreachable
  gossa.unreachable
^done(%result: f64):
  // CHECK: gossa.return %{{.*}} : f64
  gossa.return %result : f64
}

// CHECK-LABEL: @checks(
gossa.func @checks(%p: !gossa.ptr, %i: i64, %small: i8) {
  // CHECK: gossa.check_nil %
  gossa.check_nil %p
  // CHECK: gossa.check_divisor %{{.*}} : i8
  gossa.check_divisor %small : i8
  // CHECK: gossa.check_shift %{{.*}} : i64
  gossa.check_shift %i : i64
  // CHECK: gossa.check_bounds low_to_high unsigned %{{.*}}, %
  gossa.check_bounds low_to_high unsigned %i, %i
  gossa.return
}

// CHECK-LABEL: @memory(
gossa.func @memory(%i: i64) {
  // CHECK: gossa.slot size 32 align 8
  %slot = gossa.slot size 32 align 8
  // CHECK: gossa.release %
  gossa.release %slot
  // CHECK: gossa.zeros 32
  %zeros = gossa.zeros 32
  // CHECK: gossa.offset unsafe %{{.*}}[%{{.*}} * 4]
  %element = gossa.offset unsafe %slot[%i * 4]
  // CHECK: gossa.field %{{.*}} + 8
  %field = gossa.field %slot + 8
  // CHECK: gossa.load invariant %{{.*}} : f32
  %x = gossa.load invariant %element : f32
  // CHECK: gossa.store %{{.*}}, %{{.*}} : f32
  gossa.store %x, %field : f32
  // CHECK: gossa.copy pointers %{{.*}}, %{{.*}}, %
  gossa.copy pointers %slot, %zeros, %i
  // CHECK: gossa.clear %{{.*}}, %
  gossa.clear %slot, %i
  // CHECK: gossa.bytes_equal %{{.*}}, %{{.*}}, %
  %equal = gossa.bytes_equal %slot, %zeros, %i
  // CHECK: gossa.keep_alive %
  gossa.keep_alive %slot
  // CHECK: gossa.atomic_load %{{.*}} : i32
  %a = gossa.atomic_load %slot : i32
  // CHECK: gossa.atomic_store %{{.*}}, %{{.*}} : i32
  gossa.atomic_store %a, %slot : i32
  // CHECK: gossa.atomic_update add %{{.*}}, %{{.*}} : i32
  %old = gossa.atomic_update add %slot, %a : i32
  // CHECK: gossa.atomic_cas %{{.*}}, %{{.*}}, %{{.*}} : i32
  %swapped = gossa.atomic_cas %slot, %old, %a : i32
  gossa.return
}

// CHECK-LABEL: @values(
gossa.func @values(%x: f64) {
  // CHECK: gossa.null
  %nil = gossa.null
  // CHECK: gossa.ptr_to_int %
  %word = gossa.ptr_to_int %nil
  // CHECK: gossa.int_to_ptr %
  %p = gossa.int_to_ptr %word
  // CHECK: gossa.same %{{.*}}, %
  %same = gossa.same %p, %nil
  // CHECK: gossa.float_to_int unsigned %{{.*}} : f64 to i64
  %n = gossa.float_to_int unsigned %x : f64 to i64
  gossa.return
}

// CHECK-LABEL: @bridges(
go.func @bridges(%n: int64) {
  %p = gossa.null
  // CHECK: gossa.join %{{.*}}, %{{.*}} : (!gossa.ptr, i64) -> !go.string
  %s = gossa.join %p, %n : (!gossa.ptr, i64) -> !go.string
  // CHECK: gossa.split %{{.*}} : (!go.string) -> (!gossa.ptr, i64)
  %data, %length = gossa.split %s : (!go.string) -> (!gossa.ptr, i64)
  go.return
}

// CHECK-LABEL: gossa.func @described(
gossa.func @described(%n: i64, %p: !gossa.ptr) {
  // CHECK-NEXT: gossa.debug <"s" in "f" parameter 1> of #di_null_type offset 8 size 8 = %arg0 : i64
  gossa.debug <"s" in "f" parameter 1> of #llvm.di_null_type offset 8 size 8 = %n : i64
  // CHECK-NEXT: gossa.debug indirect address <"t" in "f"> of #di_null_type = %arg1 : !gossa.ptr
  gossa.debug indirect address <"t" in "f"> of #llvm.di_null_type = %p : !gossa.ptr
  // CHECK-NEXT: gossa.debug <"gone" in "f"> of #di_null_type{{$}}
  gossa.debug <"gone" in "f"> of #llvm.di_null_type
  gossa.return
}
