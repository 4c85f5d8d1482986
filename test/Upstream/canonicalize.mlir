// RUN: go-opt %s --canonicalize --mlir-print-debuginfo=false | go-opt --mlir-print-debuginfo=false | FileCheck %s

go.func @use(int)
go.func @pair() -> (int, int)

// CHECK-LABEL: @folds_in_statements(
// CHECK:         %[[SIX:.*]] = go.constant 6 : int
// CHECK-NEXT:    go.if %c {
// CHECK-NEXT:      go.call @use(%[[SIX]])
// CHECK-NEXT:      go.call @use(%n)
go.func @folds_in_statements(%c: bool, %n: int) attributes {structured} {
  go.if %c {
    %three = go.constant 3 : int
    %six = go.add %three, %three : int
    go.call @use(%six) : (int)
    %record = go.struct(%n) : struct{N: int}
    %same = go.field %record[N] : struct{N: int}
    go.call @use(%same) : (int)
    go.yield
  }
  go.return
}

// CHECK-LABEL: @calls_stay_apart(
// CHECK-COUNT-2: go.call @use
go.func @calls_stay_apart(%c: bool, %n: int) {
  cf.cond_br %c, ^first, ^second
^first:
  go.call @use(%n) : (int)
  go.return
^second:
  go.call @use(%n) : (int)
  go.return
}

// CHECK-LABEL: @unsigned_choice(
// CHECK-NEXT:    go.convert %c : bool to uint8
go.func @unsigned_choice(%c: bool) -> uint8 {
  %one = go.constant 1 : uint8
  %zero = go.zero : uint8
  cf.cond_br %c, ^join(%one : ui8), ^join(%zero : ui8)
^join(%n: ui8):
  go.return %n : uint8
}

// CHECK-LABEL: @second_result_on_default_edge(
// CHECK:         %[[FIRST:.*]], %[[SECOND:.*]] = go.call @pair
// CHECK:           default: ^{{.*}}(%[[SECOND]] : !go.int)
go.func @second_result_on_default_edge(%n: int64) -> int {
  %both:2 = go.call @pair() : () -> (int, int)
  cf.switch %n : i64, [default: ^otherwise, 1: ^join(%both#0 : !go.int)]
^otherwise:
  cf.br ^join(%both#1 : !go.int)
^join(%chosen: !go.int):
  go.return %chosen : int
}
