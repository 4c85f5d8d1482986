// Goroutines and channels. See "Go statements", "Send statements", "Receive
// operator" and "Select statements" in the Go specification.

def Go_GoOp : Go_Op<"go"> {
  let summary = "Call a function value in a new goroutine";
  let description = [{
    ```mlir
    %work = go.closure @main.work : func(chan int)
    go.go %work(%jobs) : func(chan int)
    ```
  }];
  let arguments = (ins Go_Func:$callee, Variadic<Go_Value>:$args);
  let assemblyFormat = [{
    $callee `(` $args `)` attr-dict `:`
    custom<Callee>(type($callee), type($args))
  }];
  let hasVerifier = 1;
}

def Go_ChanMakeOp : Go_Op<"chan.make", [Go_MayPanic]> {
  let summary = "`make` of a channel; panics on a bad capacity";
  let arguments = (ins Go_Integer:$capacity);
  let results = (outs Go_Chan:$result);
  let assemblyFormat = [{
    $capacity attr-dict `:` custom<GoType>(type($capacity)) `->`
    custom<GoType>(type($result))
  }];
}

def Go_ChanSendOp : Go_Op<"chan.send", [Go_ElementOf<"chan", "value">]> {
  let summary = "Send a value on a channel";
  let description = [{
    Waits for a receiver or for room (for ever, on a nil channel), and panics if
    the channel is closed.
  }];
  let arguments = (ins Go_Chan:$chan, Go_Value:$value);
  let assemblyFormat = [{
    $chan `,` $value attr-dict `:` custom<GoType>(type($chan))
  }];
  let hasVerifier = 1;
}

def Go_ChanRecvOp : Go_Op<"chan.recv", [Go_ElementOf<"chan", "value">]> {
  let summary = "`value, ok = <-chan`";
  let arguments = (ins Go_Chan:$chan);
  let results = (outs Go_Value:$value, I1:$ok);
  let assemblyFormat = "$chan attr-dict `:` custom<GoType>(type($chan))";
  let hasVerifier = 1;
}

def Go_ChanCloseOp : Go_Op<"chan.close"> {
  let summary = "`close`; panics if the channel is nil or closed";
  let arguments = (ins Go_Chan:$chan);
  let assemblyFormat = "$chan attr-dict `:` custom<GoType>(type($chan))";
  let hasVerifier = 1;
}

def Go_SelectOp : Go_Op<"select", [Go_NamesResults, AttrSizedOperandSegments]> {
  let summary = "Perform one of several sends and receives";
  let description = [{
    Case `i` is on `chans[i]`. If `sends[i]` it sends the next of `values`, and
    otherwise it receives into the next of `received`. `index` is the case
    chosen, or -1 for the default; a `go.switch` on it runs the clause. Only the
    chosen case's value, and `ok`, may then be used.

    ```mlir
    %index, %ok, %received = go.select
      case recv %in : chan int
      case send %out, %text : send chan string
      default
    ```
  }];
  let arguments = (ins Variadic<Go_Chan>:$chans, Variadic<Go_Value>:$values,
                       DenseBoolArrayAttr:$sends, UnitAttr:$has_default);
  let results = (outs Go_IntType:$index, I1:$ok, Variadic<Go_Value>:$received);
  let assemblyFormat = [{
    `` custom<Cases>($sends, $chans, type($chans), $values, type($values),
    type($received), $has_default) attr-dict
  }];
  let hasVerifier = 1;
}
