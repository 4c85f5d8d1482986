// RUN: go-opt %s --go-simplify --mlir-print-debuginfo=false | FileCheck %s

go.func @use(int8)

// CHECK-LABEL: @constant_branches(
// CHECK-SAME:    %[[A:.*]]: int8, %{{.*}}: int8)
// CHECK-NEXT:    go.return %[[A]]
go.func @constant_branches(%a: int8, %b: int8) -> int8 {
  %two = go.constant 2 : int64
  cf.switch %two : i64, [default: ^join(%b : i8), 1: ^join(%b : i8), 2: ^test]
^test:
  %no = go.cmp ne %a, %a : int8
  cf.cond_br %no, ^dead, ^join(%a : i8)
^dead:
  go.call @use(%b) : (int8)
  cf.br ^join(%b : i8)
^join(%result: i8):
  go.return %result : int8
}

// The sum goes, but the loop may not end, and so stays.
// CHECK-LABEL: @unused_sum(
// CHECK-NEXT:    cf.br ^[[LOOP:.*]]
// CHECK-NEXT:  ^[[LOOP]]:
// CHECK-NEXT:    cf.br ^[[LOOP]]
go.func @unused_sum(%n: int8) {
  cf.br ^loop(%n : i8)
^loop(%sum: i8):
  %next = go.add %sum, %n : int8
  cf.br ^loop(%next : i8)
}

// CHECK-LABEL: @nil_checks(
// CHECK-SAME:    %[[P:.*]]: *int8, %[[Q:.*]]: *int8,
// CHECK-NEXT:    go.nil_check %[[P]]
// CHECK-NEXT:    cf.cond_br
// CHECK-NEXT:  ^{{.*}}:
// CHECK-NEXT:    go.nil_check %[[Q]]
// CHECK-NEXT:    cf.br
// CHECK-NEXT:  ^{{.*}}:
// CHECK-NEXT:    go.nil_check %[[Q]]
// CHECK-NEXT:    go.return
go.func @nil_checks(%p: *int8, %q: *int8, %c: bool) {
  go.nil_check %p : *int8
  cf.cond_br %c, ^then, ^join
^then:
  go.nil_check %p : *int8
  go.nil_check %q : *int8
  cf.br ^join
^join:
  go.nil_check %q : *int8
  %fresh = go.alloc : *int8
  go.nil_check %fresh : *int8
  go.return
}
