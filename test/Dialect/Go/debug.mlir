// The text below is exactly what the printer gives.
// RUN: go-opt %s --verify-roundtrip --mlir-print-debuginfo=false | diff -B - <(tail -n +3 %s)

module attributes {go.debug_types = [!go<[]int>]} {
  go.type @p.T = struct{A: int8, B: string}
  go.func @p.f(%arg0: string, %arg1: *@p.T) {
    go.debug <"s" in "p.f" parameter 1> : string = %arg0 : string
    go.debug pinned address <"t" in "p.f" scope [3, 9, 7, 1]> : @p.T = %arg1 : *@p.T
    go.debug <"u" in "p.f"> fields [1] : @p.T = %arg0 : string
    go.debug <"gone" in "p.f"> : func()
    go.return
  }
}
