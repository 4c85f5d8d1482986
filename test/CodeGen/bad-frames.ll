; RUN: split-file %s %t
; RUN: not go-llc %t/dynamic.ll 2>&1 | FileCheck %s --check-prefix=DYNAMIC
; RUN: not go-llc %t/huge.ll 2>&1 | FileCheck %s --check-prefix=HUGE

; DYNAMIC: main.f: stack frame has no fixed size
; HUGE: main.f: stack frame too large

;--- dynamic.ll
declare void @use(ptr)
define void @main.f(i64 %size) {
  %buffer = alloca i8, i64 %size
  call void @use(ptr %buffer)
  ret void
}

;--- huge.ll
declare void @use(ptr)
define void @main.f() {
  %buffer = alloca [1100000000 x i8]
  call void @use(ptr %buffer)
  ret void
}
