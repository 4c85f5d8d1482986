// RUN: go-opt %s --go-promote --go-simplify --mlir-print-debuginfo=false | FileCheck %s --check-prefixes=CHECK,OURS
// RUN: go-opt %s --sroa --mem2reg --go-simplify --mlir-print-debuginfo=false | FileCheck %s

go.type @Pair as "p.Pair" in "p" = !go.struct<A: i8, B: i8>
go.func @take(!go.ptr<i8>)

// CHECK-LABEL: @counter(
// CHECK-SAME:    %[[N:.*]]: i8)
// CHECK-NEXT:    cf.br ^[[LOOP:.*]](%[[N]] : i8)
// CHECK-NEXT:  ^[[LOOP]](%[[OLD:.*]]: i8):
// CHECK-NEXT:    %[[NEW:.*]] = go.add %[[OLD]], %[[N]]
// CHECK-NEXT:    go.cmp
// CHECK-NEXT:    cf.cond_br %{{.*}}, ^[[LOOP]](%[[NEW]] : i8), ^
// CHECK:         go.return %[[NEW]]
go.func @counter(%n: i8) -> i8 {
  %i = go.alloc "i" : !go.ptr<i8>
  go.store %n, %i : !go.ptr<i8>
  cf.br ^loop
^loop:
  %old = go.load %i : !go.ptr<i8>
  %new = go.add %old, %n : i8
  go.store %new, %i : !go.ptr<i8>
  %more = go.cmp lt %new, %n : i8
  cf.cond_br %more, ^loop, ^exit
^exit:
  %last = go.load %i : !go.ptr<i8>
  go.return %last : i8
}

// CHECK-LABEL: @fields(
// CHECK-SAME:    %[[PAIR:.*]]: !go.named<@Pair>, %[[N:.*]]: i8)
// CHECK-NEXT:    %[[A:.*]] = go.field %[[PAIR]][0]
// CHECK-NEXT:    %[[RESULT:.*]] = go.struct(%[[A]], %[[N]])
// CHECK-NEXT:    go.return %[[RESULT]]
go.func @fields(%pair: !go.named<@Pair>, %n: i8) -> !go.named<@Pair> {
  %v = go.alloc : !go.ptr<!go.named<@Pair>>
  go.store %pair, %v : !go.ptr<!go.named<@Pair>>
  %b = go.field_addr %v[1] : !go.ptr<!go.named<@Pair>> -> !go.ptr<i8>
  go.store %n, %b : !go.ptr<i8>
  %0 = go.load %v : !go.ptr<!go.named<@Pair>>
  go.return %0 : !go.named<@Pair>
}

// CHECK-LABEL: @through_pointer(
// OURS-SAME:     %[[N:.*]]: i8)
// OURS-NEXT:     go.return %[[N]]
go.func @through_pointer(%n: i8) -> i8 {
  %x = go.alloc : !go.ptr<i8>
  go.store %n, %x : !go.ptr<i8>
  %p = go.alloc : !go.ptr<!go.ptr<i8>>
  go.store %x, %p : !go.ptr<!go.ptr<i8>>
  %0 = go.load %p : !go.ptr<!go.ptr<i8>>
  go.nil_check %0 : !go.ptr<i8>
  %1 = go.load %0 : !go.ptr<i8>
  go.return %1 : i8
}

// CHECK-LABEL: @address_of_field_is_taken(
// CHECK-NEXT:    go.alloc : !go.ptr<!go.named<@Pair>>
go.func @address_of_field_is_taken(%pair: !go.named<@Pair>) {
  %v = go.alloc : !go.ptr<!go.named<@Pair>>
  go.store %pair, %v : !go.ptr<!go.named<@Pair>>
  %b = go.field_addr %v[1] : !go.ptr<!go.named<@Pair>> -> !go.ptr<i8>
  go.call @take(%b) : (!go.ptr<i8>) -> ()
  go.return
}

// CHECK-LABEL: @kept_result(
// CHECK:         go.defer.run
// CHECK-NEXT:    go.load
go.func @kept_result(%n: i8) -> i8 {
  %result = go.alloc : !go.ptr<i8>
  go.store %n, %result : !go.ptr<i8>
  %frame = go.defer.frame
  go.defer.enter %frame keeps %result : !go.ptr<i8> body ^body recovered ^done
^body:
  cf.br ^done
^done:
  go.defer.run %frame
  %0 = go.load %result : !go.ptr<i8>
  go.return %0 : i8
}
