; RUN: go-llc -pic %s | FileCheck %s --implicit-check-not=@TPOFF

; Go's symbols are reached directly, and C's through the tables of the loader.
; CHECK:       .hidden main.spin
; CHECK-LABEL: main.spin:
; CHECK:       movq gort_thread@GOTTPOFF(%rip), %rax
; CHECK-NEXT:  cmpq %fs:(%rax), %rsp
; CHECK:       leaq .Ltmp{{[0-9]+}}(%rip), %r11
; CHECK:       leaq other.count(%rip)
; CHECK:       movq optind@GOTPCREL(%rip)
; CHECK:       callq other.use{{$}}
; CHECK:       movq gort_thread@GOTTPOFF(%rip), %r11
; CHECK-NEXT:  cmpq %rsp, %fs:8(%r11)

@other.count = external global i64
@optind = external global i32

declare void @other.use(ptr, ptr)

define void @main.spin() {
entry:
  call void @other.use(ptr @other.count, ptr @optind)
  br label %loop
loop:
  br label %loop
}
