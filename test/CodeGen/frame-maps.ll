; RUN: go-llc %s -goarch=amd64 | FileCheck %s

declare void @wait()
declare void @use(ptr)
declare ptr @make()

; During the first call both words of the variable are dead, and during the
; second nothing is, so that call has no entry.
; CHECK-LABEL: unborn:
; CHECK:       callq wait
; CHECK:       .section go_frames
; CHECK-NEXT:  .p2align
; CHECK-NEXT:  .Ltmp{{[0-9]+}}:
; CHECK-NEXT:  .long .Ltmp
; CHECK-NEXT:  .Ltmp{{[0-9]+}}:
; CHECK-NEXT:  .long [[UNBORN:.Ltmp[0-9]+]]
; CHECK-NEXT:  .section
define void @unborn() {
  %variable = alloca [2 x ptr]
  call void @wait()
  call void @use(ptr %variable)
  ret void
}

; The pointer waits in rbx, which is dead during the first call and the last.
; CHECK-LABEL: saved:
; CHECK:       .section go_frames
; CHECK-NEXT:  .p2align
; CHECK-NEXT:  .Ltmp{{[0-9]+}}:
; CHECK-NEXT:  .long .Ltmp
; CHECK-NEXT:  .Ltmp{{[0-9]+}}:
; CHECK-NEXT:  .long [[DEAD:.Ltmp[0-9]+]]
; CHECK-NEXT:  .Ltmp{{[0-9]+}}:
; CHECK-NEXT:  .long .Ltmp
; CHECK-NEXT:  .Ltmp{{[0-9]+}}:
; CHECK-NEXT:  .long [[LIVE:.Ltmp[0-9]+]]
; CHECK-NEXT:  .Ltmp{{[0-9]+}}:
; CHECK-NEXT:  .long .Ltmp
; CHECK-NEXT:  .Ltmp{{[0-9]+}}:
; CHECK-NEXT:  .long [[DEAD]]
define void @saved() {
  %pointer = call ptr @make()
  call void @wait()
  call void @use(ptr %pointer)
  ret void
}

; CHECK:      .section .rodata.go_frames
; CHECK:      [[UNBORN]]:
; CHECK-NEXT: .long 0
; CHECK-NEXT: .long 1
; CHECK-NEXT: .short 2
; CHECK-NEXT: .short 4
; CHECK:      [[LIVE]]:
; CHECK-NEXT: .long 0
; CHECK:      [[DEAD]]:
; CHECK-NEXT: .long 8
