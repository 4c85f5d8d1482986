; RUN: go-llc %s | FileCheck %s --check-prefix=V1
; RUN: go-llc %s -level=v2 | FileCheck %s --check-prefix=V2
; RUN: go-llc %s -goarch=arm64 | FileCheck %s --check-prefix=V80
; RUN: go-llc %s -goarch=arm64 -level=v8.0,lse | FileCheck %s --check-prefix=LSE
; RUN: go-llc %s -goarch=arm64 -level=v9.0 | FileCheck %s --check-prefix=LSE
; RUN: go-llc %s -goarch=riscv64 | FileCheck %s --check-prefix=RVA20
; RUN: go-llc %s -goarch=riscv64 -level=rva22u64 | FileCheck %s --check-prefix=RVA22
; RUN: not go-llc %s -level=v5 2>&1 | FileCheck %s --check-prefix=BAD -DNAME=GOAMD64
; RUN: not go-llc %s -goarch=arm64 -level=v9.6 2>&1 | FileCheck %s --check-prefix=BAD -DNAME=GOARM64
; RUN: not go-llc %s -goarch=riscv64 -level=v1 2>&1 | FileCheck %s --check-prefix=BAD -DNAME=GORISCV64
; RUN: not go-llc %s -goarch=mips 2>&1 | FileCheck %s --check-prefix=BAD -DNAME=GOARCH

; V1-NOT:    popcnt
; V2:        popcntq
; V80:       ldaxr
; LSE:       ldaddal
; RVA20-NOT: cpop
; RVA22:     cpop
; BAD:       [[NAME]] "{{.*}}": must be

define i64 @add_bits(ptr %total, i64 %x) {
  %count = call i64 @llvm.ctpop.i64(i64 %x)
  %old = atomicrmw add ptr %total, i64 %count seq_cst
  ret i64 %old
}
