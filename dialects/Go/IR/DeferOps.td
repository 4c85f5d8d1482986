// Defer, panic and recover.

def Go_DeferScopeOp : Go_Op<"defer.scope", [NoRegionArguments]> {
  let summary = "Run a region, and then the calls deferred on a frame";
  let description = [{
    The region is the body of a function that defers calls; `go.break` to
    `label` leaves it. Control goes on after the op when the deferred calls have
    run, also if one of them recovered from a panic. `kept` are the variables
    that are read after that: the function's results.

    ```mlir
    %frame = go.defer.frame
    go.defer.scope "function" %frame keeps %err.addr : *@error {
      go.defer %frame, %cleanup() : func()
      go.break "function"
    }
    ```
  }];
  let arguments = (ins StrAttr:$label, Go_FrameType:$frame,
                       Variadic<Go_Pointer>:$kept);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = [{
    $label $frame (`keeps` $kept^ `:` custom<GoTypes>(type($kept)))? $body
    attr-dict-with-keyword
  }];
  let hasVerifier = 1;
}

def Go_DeferFrameOp : Go_Op<"defer.frame", [Go_NamesResults]> {
  let summary = "Make the frame for a function's deferred calls";
  let description = "The body of a range-over-func loop may capture it.";
  let results = (outs Res<Go_FrameType, "", [MemAlloc]>:$frame);
  let assemblyFormat = "attr-dict";
}

def Go_DeferEnterOp : Go_Op<"defer.enter", [
    AttrSizedOperandSegments, DeclareOpInterfaceMethods<BranchOpInterface>,
    Terminator]> {
  let summary = "The start of `go.defer.scope`, as a branch";
  let description = [{
    Control goes to `body`. It arrives at `recovered`, from wherever it was,
    when a call deferred on the frame recovers. `recovered` begins with
    `go.defer.run`, and is the body's normal exit too.
  }];
  let arguments = (ins Go_FrameType:$frame, Variadic<Go_Pointer>:$kept,
                       Variadic<AnyType>:$bodyArgs,
                       Variadic<AnyType>:$recoveredArgs);
  let successors = (successor AnySuccessor:$body, AnySuccessor:$recovered);
  let assemblyFormat = [{
    $frame (`keeps` $kept^ `:` custom<GoTypes>(type($kept)))? `body` $body (`(`
    $bodyArgs^ `:` custom<GoTypes>(type($bodyArgs)) `)`)? `recovered` $recovered
    (`(` $recoveredArgs^ `:` custom<GoTypes>(type($recoveredArgs)) `)`)?
    attr-dict
  }];
}

def Go_DeferLinkOp : Go_Op<"defer.link"> {
  let summary = "The start of a scope in which no deferred call recovers";
  let description = [{
    It stands for `go.defer.enter`. A panic runs the frame's deferred calls and
    never comes back, so the scope needs no function of its own.
  }];
  let arguments = (ins Go_FrameType:$frame);
  let assemblyFormat = "$frame attr-dict";
}

def Go_DeferRunOp : Go_Op<"defer.run"> {
  let summary = "The end of `go.defer.scope`: run the deferred calls";
  let arguments = (ins Go_FrameType:$frame);
  let assemblyFormat = "$frame attr-dict";
}

def Go_DeferOp : Go_Op<"defer"> {
  let summary = "Defer a call of a function value";
  let description = [{
    With `stack`, the op runs at most once for a frame, which is its own
    function's.
  }];
  let arguments = !con((ins Go_FrameType:$frame, Go_Func:$callee,
                            Variadic<Go_Value>:$args), Go_Storage);
  let assemblyFormat = [{
    (`stack` $stack^)? $frame `,` $callee `(` $args `)` attr-dict `:`
    custom<Callee>(type($callee), type($args))
  }];
  let hasVerifier = 1;
}

def Go_PanicOp : Go_Op<"panic", [Terminator]> {
  let summary = "`panic`, with an empty interface";
  let arguments = (ins Go_Interface:$value);
  let assemblyFormat = "$value attr-dict `:` custom<GoType>(type($value))";
  let hasVerifier = 1;
}

def Go_PanicRangeOp : Go_Op<"panic.range", [Terminator]> {
  let summary = "Panic because a range function misused its loop body";
  let description = "`state` is an `RF_State` of internal/abi.";
  let arguments = (ins Go_IntType:$state);
  let assemblyFormat = "$state attr-dict";
}

def Go_PanicNilReceiverOp : Go_Op<"panic.nil_receiver", [Terminator]> {
  let summary = "Panic, with a text, on a value method of a nil pointer";
  let arguments = (ins Go_StringType:$text);
  let assemblyFormat = "$text attr-dict";
}

def Go_RecoverOp : Go_Op<"recover"> {
  let summary = "`recover`, giving an empty interface";
  let results = (outs Go_Interface:$result);
  let assemblyFormat = "attr-dict `:` custom<GoType>(type($result))";
  let hasVerifier = 1;
}
