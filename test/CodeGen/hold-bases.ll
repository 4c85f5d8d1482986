; RUN: go-llc %s -goarch=amd64 | FileCheck %s

declare void @wait()

; The address may lie outside the object, so the pointer outlives the call.
; CHECK-LABEL: stray:
; CHECK:       movq %rdi, %r{{bx|14|15}}
; CHECK:       callq wait
; CHECK:       #APP
; CHECK:       retq
define i8 @stray(ptr %s, i64 %k, i64 %i) {
  %shifted = getelementptr i8, ptr %s, i64 %k
  call void @wait()
  %element = getelementptr i8, ptr %shifted, i64 %i
  %value = load i8, ptr %element
  ret i8 %value
}

; The address of an element keeps its array by itself.
; CHECK-LABEL: within:
; CHECK:       callq wait
; CHECK-NOT:   #APP
; CHECK:       retq
define i8 @within(ptr %s, i64 %i) {
  %element = getelementptr inbounds nuw i8, ptr %s, i64 %i
  call void @wait()
  %value = load i8, ptr %element
  ret i8 %value
}

; Nothing is held after its last use.
; CHECK-LABEL: used:
; CHECK:       callq wait
; CHECK-NOT:   #APP
; CHECK:       retq
define i8 @used(ptr %s, i64 %k) {
  %shifted = getelementptr i8, ptr %s, i64 %k
  %value = load i8, ptr %shifted
  call void @wait()
  ret i8 %value
}
