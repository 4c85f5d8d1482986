// Statements as regions, in a `structured` function. Each region is one block,
// and an exit names the enclosing op that it leaves, at any depth. The ops
// declare no effects, since they may loop for ever or leave early. Flattening
// replaces them all with `cf` branches.

def Go_IfOp : Go_Op<"if", [Go_NamesResults, NoRegionArguments]> {
  let summary = "`if`, `&&` or `||`";
  let arguments = (ins I1:$condition);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$thenRegion,
                        MaxSizedRegion<1>:$elseRegion);
  let assemblyFormat = [{
    $condition (`->` custom<GoTypes>(type($results))^)? $thenRegion (`else`
    $elseRegion^)? attr-dict-with-keyword
  }];
  let hasVerifier = 1;
}

def Go_ForOp : Go_Op<"for", [NoRegionArguments]> {
  let summary = "`for`";
  let description = [{
    Runs `condition`, `body` and `post` in turn. `condition` ends in
    `go.condition`; it and `post` may be empty.

    ```mlir
    go.for "loop" while {
      go.condition %more
    } do {
      go.continue "loop"
    } post {
      go.yield
    }
    ```
  }];
  let arguments = (ins StrAttr:$label);
  let regions = (region MaxSizedRegion<1>:$condition, SizedRegion<1>:$body,
                        MaxSizedRegion<1>:$post);
  let assemblyFormat = [{
    $label (`while` $condition^)? `do` $body (`post` $post^)?
    attr-dict-with-keyword
  }];
  let hasVerifier = 1;
}

def Go_SwitchOp : Go_Op<"switch", [NoRegionArguments]> {
  let summary = "Run the clause that lists an integer";
  let description = [{
    `cases` has an array of distinct values, sign- or zero-extended as the
    selector's type says, for each clause. The empty one, if any, is the
    default.

    ```mlir
    go.switch "kind" %n : int
    case 1, 2 {
      go.fallthrough
    }
    default {
      go.yield
    }
    ```
  }];
  let arguments = (ins StrAttr:$label, Go_Integer:$selector,
      TypedArrayAttrBase<DenseI64ArrayAttr, "lists of values">:$cases);
  let regions = (region VariadicRegion<SizedRegion<1>>:$clauses);
  let assemblyFormat = [{
    $label $selector `:` custom<GoType>(type($selector)) ``
    custom<Clauses>(ref(type($selector)), $cases, $clauses)
    attr-dict-with-keyword
  }];
  let hasVerifier = 1;
}

def Go_BlockOp : Go_Op<"block", [Go_NamesResults, NoRegionArguments]> {
  let summary = "A region that `go.break` can leave, with values";
  let arguments = (ins StrAttr:$label);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = [{
    $label (`->` custom<GoTypes>(type($results))^)? $body attr-dict-with-keyword
  }];
  let hasVerifier = 1;
}

def Go_LabeledOp : Go_Op<"labeled", [NoRegionArguments]> {
  let summary = "A list of statements, cut at the targets of `goto`";
  let description = [{
    Runs its parts in order. `labels` names each; the first may be empty.

    ```mlir
    go.labeled {
      go.yield
    } label "again" {
      go.goto "again"
    }
    ```
  }];
  let arguments = (ins StrArrayAttr:$labels);
  let regions = (region VariadicRegion<SizedRegion<1>>:$parts);
  let assemblyFormat = "custom<Parts>($labels, $parts) attr-dict-with-keyword";
  let hasVerifier = 1;
}

def Go_YieldOp : Go_Op<"yield", [Terminator]> {
  let summary = "Reach the end of a region";
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = [{
    attr-dict ($values^ `:` custom<GoTypes>(type($values)))?
  }];
  let hasVerifier = 1;
}

def Go_ConditionOp : Go_Op<"condition", [Terminator, HasParent<"ForOp">]> {
  let summary = "Run a loop's body, or leave the loop";
  let arguments = (ins I1:$condition);
  let assemblyFormat = "$condition attr-dict";
  let hasVerifier = 1;
}

def Go_BreakOp : Go_Op<"break", [Terminator]> {
  let summary = "Leave a loop, a switch, a block or a defer scope";
  let arguments = (ins StrAttr:$label, Variadic<AnyType>:$values);
  let assemblyFormat = [{
    $label attr-dict (`with` $values^ `:` custom<GoTypes>(type($values)))?
  }];
  let hasVerifier = 1;
}

class Go_JumpOp<string mnemonic, string text> : Go_Op<mnemonic, [Terminator]> {
  let summary = text;
  let arguments = (ins StrAttr:$label);
  let assemblyFormat = "$label attr-dict";
  let hasVerifier = 1;
}

def Go_ContinueOp : Go_JumpOp<"continue", "Go to the `post` region of a loop">;
def Go_GotoOp : Go_JumpOp<"goto", "Go to a part of an enclosing `go.labeled`">;

def Go_FallthroughOp : Go_Op<"fallthrough", [Terminator]> {
  let summary = "Go to the next clause of the nearest switch";
  let assemblyFormat = "attr-dict";
  let hasVerifier = 1;
}

def Go_UnreachableOp : Go_Op<"unreachable", [Terminator]> {
  let summary = "End a block that control cannot leave this way";
  let assemblyFormat = "attr-dict";
}
