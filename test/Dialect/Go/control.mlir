// The text below is exactly what the printer gives.
// RUN: go-opt %s --verify-roundtrip --mlir-print-debuginfo=false | diff -B - <(tail -n +3 %s)

module {
  go.func @branches(%arg0: bool, %arg1: int8) -> int8 attributes {structured} {
    %0 = go.if %arg0 -> int8 {
      go.yield %arg1 : int8
    } else {
      go.unreachable
    }
    %1 = go.block "b" -> int8 {
      go.break "b" with %0 : int8
    }
    go.switch "s" %arg1 : int8
    case 1, -2 {
      go.fallthrough
    }
    default {
      go.break "s"
    }
    go.return %1 : int8
  }
  go.func @loops(%arg0: bool) attributes {structured} {
    go.for "l" while {
      go.condition %arg0
    } do {
      go.continue "l"
    } post {
      go.yield
    }
    go.labeled {
      go.yield
    } label "again" {
      go.goto "again"
    }
    go.return
  }
  go.func @scope(%arg0: *int8) attributes {structured} {
    %frame = go.defer.frame
    go.defer.scope "return" %frame keeps %arg0 : *int8 {
      go.break "return"
    }
    go.return
  }
}
