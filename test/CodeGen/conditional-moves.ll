; RUN: go-llc %s -O1 | FileCheck %s
; RUN: go-llc %s -O1 -x86-cmov-converter | not FileCheck %s

; The selection stays a conditional move, although the loop depends on it.
; CHECK: cmov
define i64 @choose(ptr %values, i64 %length) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %best = phi i64 [3, %entry], [%better, %loop]
  %element = getelementptr i64, ptr %values, i64 %i
  %value = load i64, ptr %element
  %less = icmp slt i64 %i, %best
  %better = select i1 %less, i64 %value, i64 %best
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %length
  br i1 %done, label %exit, label %loop
exit:
  ret i64 %better
}
