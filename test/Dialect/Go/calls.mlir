// The text below is exactly what the printer gives.
// RUN: go-opt %s --verify-roundtrip --mlir-print-debuginfo=false | diff -B - <(tail -n +3 %s)

module {
  go.type @Sizer as "p.Sizer" in "p" = !go.interface<Size: !go.func<(i8) -> i64>>
  go.func @size(!go.ptr<i8>, i8) -> i64
  go.func @literal(i8, !go.ptr<i8>) -> i64 attributes {captures = 1 : i32}
  go.func @calls(%arg0: !go.ptr<i8>, %arg1: i8) -> i64 {
    %0 = go.call @size(%arg0, %arg1) : (!go.ptr<i8>, i8) -> i64
    %1 = go.closure stack @literal(%arg0 : !go.ptr<i8>) : !go.func<(i8) -> i64>
    %2 = go.call_indirect %1(%arg1) : !go.func<(i8) -> i64>, (i8) -> i64
    %3 = go.code_address @size
    go.go %1(%arg1) : !go.func<(i8) -> i64>, i8
    go.return %2 : i64
  }
  go.func @interfaces(%arg0: !go.ptr<i8>, %arg1: i8) {
    %0 = go.iface.make %arg0 [@size] : !go.ptr<i8> to !go.named<@Sizer>
    %1 = go.iface.call %0[0] (%arg1) : !go.named<@Sizer>, (i8) -> i64
    %2 = go.iface.convert %0 : !go.named<@Sizer> to !go.interface<>
    %3 = go.iface.assert %2 : !go.interface<> to i8
    %4 = go.iface.is %2 : !go.interface<> is i8
    %5 = go.iface.value %2 : !go.interface<> to i8
    go.panic %2 : !go.interface<>
  }
  go.func @defers(%arg0: !go.func<(i8)>, %arg1: i8, %arg2: !go.ptr<i8>) {
    %0 = go.defer.frame
    go.defer.enter %0 keeps %arg2 : !go.ptr<i8> body ^bb1 recovered ^bb2
  ^bb1:  // pred: ^bb0
    go.defer stack %0, %arg0(%arg1) : !go.func<(i8)>, i8
    cf.br ^bb2
  ^bb2:  // 2 preds: ^bb0, ^bb1
    go.defer.run %0
    go.return
  }
  go.func @panics(%arg0: i1, %arg1: !go.int, %arg2: !go.string) {
    %0 = go.recover : !go.interface<>
    cf.cond_br %arg0, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    go.panic.range %arg1
  ^bb2:  // pred: ^bb0
    go.panic.nil_receiver %arg2
  }
  go.func @channels(%arg0: !go.int, %arg1: i8) {
    %0 = go.chan.make %arg0 : !go.int -> !go.chan<i8>
    go.chan.send %0, %arg1 : !go.chan<i8>
    %value, %ok = go.chan.recv %0 : !go.chan<i8>
    %index, %ok_0, %received = go.select [true, false](%0, %0) (%arg1) default : (!go.chan<i8>, !go.chan<i8>) (i8) -> (i8)
    %index_1, %ok_2 = go.select []() () : () () -> ()
    go.chan.close %0 : !go.chan<i8>
    go.return
  }
}
