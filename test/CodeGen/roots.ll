; RUN: go-llc %s -goarch=riscv64 | FileCheck %s
; RUN: go-llc %s -goarch=arm64 -O3 | FileCheck %s

; These back ends merge variables that are used together.
; CHECK: .section go_roots,"ao",@progbits,main.a
; CHECK: .section go_roots,"ao",@progbits,main.b

@main.a = global ptr null
@main.b = global ptr null
@a.root = internal constant { ptr, ptr } { ptr @main.a, ptr null }, section "go_roots"
@b.root = internal constant { ptr, ptr } { ptr @main.b, ptr null }, section "go_roots"

define void @set(ptr %p) {
  store ptr %p, ptr @main.a
  store ptr %p, ptr @main.b
  ret void
}
