// The text below is exactly what the printer gives.
// RUN: go-opt %s --verify-roundtrip --mlir-print-debuginfo=false | diff -B - <(tail -n +3 %s)

module {
  go.func @branches(%arg0: i1, %arg1: i8) -> i8 attributes {structured} {
    %0 = go.if %arg0 -> i8 {
      go.yield %arg1 : i8
    } else {
      go.unreachable
    }
    %1 = go.block "b" -> i8 {
      go.break "b" with %0 : i8
    }
    go.switch "s" %arg1 : i8 [array<i64: 1, 2>, array<i64>] {
      go.fallthrough
    }, {
      go.break "s"
    }
    go.return %1 : i8
  }
  go.func @loops(%arg0: i1) attributes {structured} {
    go.for "l" while {
      go.condition %arg0
    } do {
      go.continue "l"
    } post {
      go.yield
    }
    go.labeled ["", "again"] {
      go.yield
    }, {
      go.goto "again"
    }
    go.return
  }
  go.func @scope(%arg0: !go.ptr<i8>) attributes {structured} {
    %0 = go.defer.frame
    go.defer.scope "return" %0 keeps %arg0 : !go.ptr<i8> {
      go.break "return"
    }
    go.return
  }
}
