// The passes on the go dialect. Each runs on a whole package, so that it can
// keep one table of symbols and one of layouts. See docs/passes.md.

include "mlir/Pass/PassBase.td"

class Go_Pass<string name> : Pass<name, "::mlir::ModuleOp">;

def Flatten : Go_Pass<"go-flatten"> {
  let summary = "Turn structured statements into blocks and branches";
  let description = [{
    `go.defer.scope` becomes `go.defer.enter` and `go.defer.run`. Blocks that
    cannot be reached are dropped.
  }];
}

def WrapCalls : Go_Pass<"go-wrap-calls"> {
  let summary = "Make go and defer statements call a plain func()";
  let description = [{
    The callee and the arguments become the captures of a `wrapper` function.
    Afterwards the callee of a `go.defer` is never nil.
  }];
}

def Promote : Go_Pass<"go-promote"> {
  let summary = "Turn variables into SSA values";
  let description = [{
    Does the work of `sroa` and `mem2reg`, but in one walk for all variables of
    a function, where those walk it once for each.
  }];
}

def Simplify : Go_Pass<"go-simplify"> {
  let summary = "Fold, and remove dead code and repeated nil checks";
  let description = [{
    Unlike `canonicalize` it takes linear time.
  }];
}

def Devirtualize : Go_Pass<"go-devirtualize"> {
  let summary = "Resolve calls and type assertions on values of known origin";
  let description = [{
    The origin is a `go.closure` or a `go.iface.make` in the same function.
  }];
}

def Inline : Go_Pass<"go-inline"> {
  let summary = "Inline functions, closures and functions of other packages";
  let description = [{
    Works from callees to callers. After each round in a function it
    devirtualises, simplifies and promotes, which may reveal further callees.
    A function that is too large or recursive, and keeps calling an argument
    that the caller knows, is copied for that argument instead. Where no
    deferred call recovers, `go.defer.enter` becomes `go.defer.link`, which lets
    the function be inlined.
  }];
  let options = [
    Option<"budget", "budget", "unsigned", "64",
           "The highest cost of a callee at an ordinary call">,
    Option<"devirtualizes", "devirtualize", "bool", "true",
           "Whether to devirtualise between rounds">,
    Option<"simplifies", "simplify", "bool", "true",
           "Whether to simplify between rounds">,
    Option<"promotes", "promote", "bool", "true",
           "Whether to promote between rounds">,
    Option<"explains", "explain", "bool", "false",
           "Whether to remark on each call that is inlined">];
}

def RemoveUnused : Go_Pass<"go-remove-unused"> {
  let summary = "Remove what no other package can need, and imported bodies";
  let description = [{
    Removes what `symbol-dce` would, and the bodies with `imported` linkage.
  }];
}

def EscapeAnalysis : Go_Pass<"go-escape-analysis"> {
  let summary = "Decide what can live on the stack";
  let description = [{
    Sets `stack` and `borrowed` on ops, and `leaks` on functions.
  }];
  let options = [
    Option<"explains", "explain", "bool", "false",
           "Whether to remark on where each piece of storage goes, and why">];
}
