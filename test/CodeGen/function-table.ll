; RUN: go-llc %s -goarch=amd64 | FileCheck %s --implicit-check-not=.debug_
; RUN: go-llc %s -goarch=arm64 | FileCheck %s
; RUN: go-llc %s -goarch=riscv64 -O0 | FileCheck %s
; RUN: go-llc %s -g | FileCheck %s --check-prefix=DWARF

declare void @callee()

define void @main.outer() !dbg !4 {
  call void @callee(), !dbg !6
  ret void
}

; CHECK:      .section go_functions,"ao",@progbits,main.outer
; CHECK:      [[WORD:.long|.word]] main.outer-.Ltmp
; CHECK-NEXT: [[WORD]] .Lfunc_end0-main.outer
; One call, one inlined call and two sources:
; CHECK-NEXT: [[WORD]] 1
; CHECK-NEXT: [[HALF:.short|.hword|.half]] 1
; CHECK-NEXT: [[HALF]] 2
; The call is at line 21 of the second source, within the inlined call:
; CHECK-NEXT: [[WORD]] .Ltmp{{[0-9]+}}-main.outer
; CHECK-NEXT: [[WORD]] 21
; CHECK-NEXT: [[HALF]] 1
; CHECK-NEXT: [[HALF]] 1
; That is at line 11 of the function itself:
; CHECK-NEXT: [[WORD]] 11
; CHECK-NEXT: [[HALF]] 0
; CHECK-NEXT: [[HALF]] 0
; CHECK:      .asciz "main.outer"
; CHECK:      .asciz "/src/main.go"
; CHECK:      .asciz "main.inner"

; DWARF: .debug_line

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_Go, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "main.go", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "main.outer", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "main.inner", file: !1, line: 20, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DILocation(line: 21, scope: !5, inlinedAt: !DILocation(line: 11, scope: !4))
