// The text below is exactly what the printer gives.
// RUN: go-opt %s --verify-roundtrip --mlir-print-debuginfo=false | diff -B - <(tail -n +3 %s)

module {
  go.type @Sizer as "p.Sizer" in "p" = interface{Size: func(int8) int64}
  go.func @size(*int8, int8) -> int64
  go.func @literal(int8) captures(*int8) -> int64
  go.func @calls(%arg0: *int8, %arg1: int8) -> int64 {
    %0 = go.call @size(%arg0, %arg1) : (*int8, int8) -> int64
    %1 = go.closure stack @literal(%arg0 : *int8) : func(int8) int64
    %2 = go.call_indirect %1(%arg1) : func(int8) int64
    %3 = go.code_address @size
    go.go %1(%arg1) : func(int8) int64
    go.return %2 : int64
  }
  go.func @interfaces(%arg0: *int8, %arg1: int8) {
    %0 = go.iface.make %arg0 [@size] : *int8 to @Sizer
    %1 = go.iface.call %0[Size](%arg1) : @Sizer
    %2 = go.iface.convert %0 : @Sizer to any
    %3 = go.iface.assert %2 : any to int8
    %4 = go.iface.is %2 : any is int8
    %5 = go.iface.value %2 : any to int8
    go.panic %2 : any
  }
  go.func @defers(%arg0: func(int8), %arg1: int8, %arg2: *int8) {
    %frame = go.defer.frame
    go.defer.enter %frame keeps %arg2 : *int8 body ^bb1 recovered ^bb2
  ^bb1:  // pred: ^bb0
    go.defer stack %frame, %arg0(%arg1) : func(int8)
    cf.br ^bb2
  ^bb2:  // 2 preds: ^bb0, ^bb1
    go.defer.run %frame
    go.return
  }
  go.func @links() {
    %frame = go.defer.frame
    go.defer.link %frame
    go.defer.run %frame
    go.return
  }
  go.func @panics(%arg0: bool, %arg1: int, %arg2: string) {
    %0 = go.recover : any
    cf.cond_br %arg0, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    go.panic.range %arg1
  ^bb2:  // pred: ^bb0
    go.panic.nil_receiver %arg2
  }
  go.func @channels(%arg0: int, %arg1: int8) {
    %0 = go.chan.make %arg0 : int -> chan int8
    go.chan.send %0, %arg1 : chan int8
    %value, %ok = go.chan.recv %0 : chan int8
    %index, %ok_0, %received = go.select
      case send %0, %arg1 : chan int8
      case recv %0 : chan int8
      default
    %index_1, %ok_2 = go.select
    go.chan.close %0 : chan int8
    go.return
  }
}
