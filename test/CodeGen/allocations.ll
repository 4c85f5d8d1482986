; RUN: go-llc %s -emit=llvm | FileCheck %s
; RUN: go-llc %s -goarch=riscv64 -emit=llvm | FileCheck %s

@descriptor = external constant i8
@"go:shape.24.8.05" = external constant i8
@"go:shape.1.1." = external constant i8
declare ptr @gort_new(i64, ptr) nounwind

; The mask repeats for each element: 0b101101.
; CHECK-LABEL: @small_array(
; CHECK:       %[[NEXT:.*]] = load i64, ptr %[[CURSOR:[^,]*]]
; CHECK:       icmp eq i64 %[[NEXT]], 0
; CHECK:       call ptr @gort_new(i64 48,
; CHECK:       store i8 45, ptr
; CHECK:       store i64 %{{.*}}, ptr %[[CURSOR]]
; CHECK:       getelementptr [48 x i8], ptr %{{.*}}, i64 %[[NEXT]]
define ptr @small_array() {
  %p = call ptr @gort_new(i64 48, ptr @"go:shape.24.8.05")
  ret ptr %p
}

; CHECK-LABEL: @tagged_with_shape(
; CHECK:       store ptr @"go:shape.24.8.05", ptr
; CHECK:       getelementptr [640 x i8]
define ptr @tagged_with_shape() {
  %p = call ptr @gort_new(i64 600, ptr @"go:shape.24.8.05")
  ret ptr %p
}

; CHECK-LABEL: @no_pointers(
; CHECK-NOT:   store i8
; CHECK:       getelementptr [24 x i8]
define ptr @no_pointers() {
  %p = call ptr @gort_new(i64 17, ptr @"go:shape.1.1.")
  ret ptr %p
}

; CHECK-LABEL: @left_alone(
; CHECK-NOT:   phi
; CHECK:       ret void
define void @left_alone(i64 %size) {
  call ptr @gort_new(i64 %size, ptr @"go:shape.1.1.")
  call ptr @gort_new(i64 0, ptr @"go:shape.1.1.")
  call ptr @gort_new(i64 40000, ptr @"go:shape.1.1.")
  call ptr @gort_new(i64 8, ptr @descriptor)
  ret void
}
