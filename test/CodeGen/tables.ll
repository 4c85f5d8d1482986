; RUN: go-llc %s -emit=llvm | FileCheck %s --implicit-check-not=type:unused

@"type:used" = linkonce_odr constant i64 1
@"type:unused" = linkonce_odr constant i64 2
@used.link = internal constant ptr @"type:used", section "go_typelinks"
@unused.link = internal constant ptr @"type:unused", section "go_typelinks"
@main.v = global ptr @"type:used"
@root = internal constant { ptr, ptr } { ptr @main.v, ptr null }, section "go_roots"

; CHECK-DAG: @"type:used" = linkonce_odr dso_local constant i64 1, comdat
; CHECK-DAG: @root = private constant {{.*}} section "go_roots", !associated ![[VARIABLE:[0-9]+]]
; CHECK-DAG: constant ptr @"type:used", section "go_typelinks", comdat($"type:used"), !associated ![[TYPE:[0-9]+]]
; CHECK-DAG: ![[VARIABLE]] = !{ptr @main.v}
; CHECK-DAG: ![[TYPE]] = !{ptr @"type:used"}
