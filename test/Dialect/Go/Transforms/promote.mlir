// RUN: go-opt %s --go-promote --go-simplify --mlir-print-debuginfo=false | FileCheck %s --check-prefixes=CHECK,OURS
// RUN: go-opt %s --sroa --mem2reg --go-simplify --mlir-print-debuginfo=false | FileCheck %s

go.type @Pair as "p.Pair" in "p" = struct{A: int8, B: int8}
go.func @take(*int8)

// CHECK-LABEL: @counter(
// CHECK-SAME:    %[[N:.*]]: int8)
// CHECK-NEXT:    cf.br ^[[LOOP:.*]](%[[N]] : i8)
// CHECK-NEXT:  ^[[LOOP]](%[[OLD:.*]]: i8):
// CHECK-NEXT:    %[[NEW:.*]] = go.add %[[OLD]], %[[N]]
// CHECK-NEXT:    go.cmp
// CHECK-NEXT:    cf.cond_br %{{.*}}, ^[[LOOP]](%[[NEW]] : i8), ^
// CHECK:         go.return %[[NEW]]
go.func @counter(%n: int8) -> int8 {
  %i = go.alloc "i" : *int8
  go.store %n, %i : *int8
  cf.br ^loop
^loop:
  %old = go.load %i : *int8
  %new = go.add %old, %n : int8
  go.store %new, %i : *int8
  %more = go.cmp lt %new, %n : int8
  cf.cond_br %more, ^loop, ^exit
^exit:
  %last = go.load %i : *int8
  go.return %last : int8
}

// CHECK-LABEL: @fields(
// CHECK-SAME:    %[[PAIR:.*]]: @Pair, %[[N:.*]]: int8)
// CHECK-NEXT:    %[[A:.*]] = go.field %[[PAIR]][A]
// CHECK-NEXT:    %[[RESULT:.*]] = go.struct(%[[A]], %[[N]])
// CHECK-NEXT:    go.return %[[RESULT]]
go.func @fields(%pair: @Pair, %n: int8) -> @Pair {
  %v = go.alloc : *@Pair
  go.store %pair, %v : *@Pair
  %b = go.field_addr %v[1] : *@Pair
  go.store %n, %b : *int8
  %0 = go.load %v : *@Pair
  go.return %0 : @Pair
}

// CHECK-LABEL: @through_pointer(
// OURS-SAME:     %[[N:.*]]: int8)
// OURS-NEXT:     go.return %[[N]]
go.func @through_pointer(%n: int8) -> int8 {
  %x = go.alloc : *int8
  go.store %n, %x : *int8
  %p = go.alloc : **int8
  go.store %x, %p : **int8
  %0 = go.load %p : **int8
  go.nil_check %0 : *int8
  %1 = go.load %0 : *int8
  go.return %1 : int8
}

// CHECK-LABEL: @address_of_field_is_taken(
// CHECK-NEXT:    go.alloc : *@Pair
go.func @address_of_field_is_taken(%pair: @Pair) {
  %v = go.alloc : *@Pair
  go.store %pair, %v : *@Pair
  %b = go.field_addr %v[1] : *@Pair
  go.call @take(%b) : (*int8)
  go.return
}

// CHECK-LABEL: @kept_result(
// CHECK:         go.defer.run
// CHECK-NEXT:    go.load
go.func @kept_result(%n: int8) -> int8 {
  %result = go.alloc : *int8
  go.store %n, %result : *int8
  %frame = go.defer.frame
  go.defer.enter %frame keeps %result : *int8 body ^body recovered ^done
^body:
  cf.br ^done
^done:
  go.defer.run %frame
  %0 = go.load %result : *int8
  go.return %0 : int8
}
